"""The IMAP mailbox that replies go to."""

import os
import shutil
import signal
from email.utils import formatdate, make_msgid

from tests.harness.dovecot import Dovecot
from tests.harness.incoming_mail import mail

ADDRESS = "play@example.org"


class Mailbox(Dovecot):
    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.home)

    def stall(self, stalled):
        os.killpg(self._process.pid, signal.SIGSTOP if stalled else signal.SIGCONT)

    def deliver(self, sender, question, typed):
        """Straight into the Maildir, as a provider takes mail while its IMAP server is down."""
        message_id = make_msgid(domain="example.org")
        headers = {"Message_ID": message_id, "Date": formatdate(), "Subject": "Re: Your move"}
        part = self.home / "mail" / "tmp" / message_id.strip("<>")
        part.write_bytes(mail(typed, From=sender, To=question.reply_to, **headers))
        owner = self.home.stat()
        os.chown(part, owner.st_uid, owner.st_gid)
        part.rename(self.home / "mail" / "new" / part.name)
