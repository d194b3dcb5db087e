def set_hook(match, seat, url, revision=None):
    return match._revised("webhook", "webhook-v1", seat, revision, [url], {"url": url})


def hook_of(match, seat):
    return match.get("/webhook", seat).json["webhook"]
