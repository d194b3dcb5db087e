"""A mail as Mailgun, SendGrid and Postmark post it, by route."""

import json
from urllib.parse import urlencode


def urlencoded(fields):
    return {"data": urlencode(fields), "content_type": "application/x-www-form-urlencoded"}


def multipart(fields):
    body = b"".join(
        b'--xYzZY\r\nContent-Disposition: form-data; name="%b"\r\n\r\n%b\r\n'
        % (name.encode(), value if isinstance(value, bytes) else value.encode())
        for name, value in fields.items()
    )
    return {"data": body + b"--xYzZY--\r\n", "content_type": "multipart/form-data; boundary=xYzZY"}


def mailgun(encode):
    return lambda raw, to, by: encode({"recipient": to, "sender": by, "body-mime": raw})


def sendgrid(raw, to, by):
    return multipart({"envelope": json.dumps({"to": [to], "from": by}), "email": raw})


def postmark(raw, to, by):
    headers = [
        {"Name": "Return-Path", "Value": f"<{by}>"},
        {"Name": "X-Spam-Status", "Value": "No"},
    ]
    fields = {"OriginalRecipient": to, "Headers": headers, "RawEmail": raw.decode()}
    fields["Attachments"] = [{"Content": raw.decode().partition("base64\n\n")[2].replace("\n", "")}]
    return {"data": json.dumps(fields), "content_type": "application/json"}


FORMS = [
    ("mailgun-mime", mailgun(urlencoded)),
    ("mailgun-mime", mailgun(multipart)),
    ("sendgrid", sendgrid),
]
EVERY = [*FORMS, ("postmark", postmark)]
