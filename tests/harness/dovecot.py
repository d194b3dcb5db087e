"""A Dovecot of our own on loopback, with one user and a certificate for localhost."""

import getpass
import grp
import imaplib
import os
import pwd
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import trustme

from tests.harness.processes import eventually, is_listening
from tests.harness.smtp import free_port

PROGRAM = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin:/opt/homebrew/sbin")
PASSWORD = "pass word"

_SHARED = """
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
protocols = imap
listen = 127.0.0.1
auth_failure_delay = 0
first_valid_uid = 1
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
imap_fetch_failure = {fetch_failure}
namespace inbox {{
  inbox = yes
  mailbox Quarantäne {{
    auto = create
    special_use = \\Junk
  }}
  mailbox Spam {{
    auto = create
  }}
  mailbox Archive {{
    auto = create
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {plain_port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""
_BEFORE_2_4 = """
mail_location = maildir:{home}/mail
ssl_cert = <{home}/server.pem
ssl_key = <{home}/server.pem
passdb {{
  driver = passwd-file
  args = {home}/users
}}
userdb {{
  driver = passwd-file
  args = {home}/users
}}
"""
_FROM_2_4 = """dovecot_config_version = 2.4.0
dovecot_storage_version = 2.4.0
mail_driver = maildir
mail_path = {home}/mail
ssl_server_cert_file = {home}/server.pem
ssl_server_key_file = {home}/server.pem
passdb passwd-file {{
  passwd_file_path = {home}/users
}}
userdb passwd-file {{
  passwd_file_path = {home}/users
}}
"""


class Dovecot:
    def __init__(self, fetch_failure="disconnect-immediately"):
        """At a mail that it can't read, it hangs up, or with "no-after" it answers NO."""
        self.fetch_failure = fetch_failure
        # Not under pytest's directory, which the user that Dovecot becomes may not enter.
        self.home = Path(tempfile.mkdtemp(prefix="dovecot"))
        self.plain_port, self.tls_port = free_port(), free_port()
        self.authority = self.home / "authority.pem"
        self._process = None

        user = pwd.getpwnam("nobody" if os.getuid() == 0 else getpass.getuser())
        os.chown(self.home, user.pw_uid, user.pw_gid)
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.authority)
        issued = authority.issue_cert("localhost")
        issued.private_key_and_cert_chain_pem.write_to_path(self.home / "server.pem")
        account = f"play@example.org:{{PLAIN}}{PASSWORD}:{user.pw_uid}:{user.pw_gid}::{self.home}"
        (self.home / "users").write_text(account + "\n")
        old = subprocess.check_output([PROGRAM, "--version"], text=True).startswith("2.3")
        config = ((_BEFORE_2_4 if old else _FROM_2_4) + _SHARED).format(
            user=user.pw_name, group=grp.getgrgid(user.pw_gid).gr_name, **vars(self)
        )
        (self.home / "dovecot.conf").write_text(config)

    def url(self, scheme="imaps", host="localhost", password="pass%20word", folder=""):
        port = self.tls_port if scheme == "imaps" else self.plain_port
        return f"{scheme}://play%40example.org:{password}@{host}:{port}/{folder}"

    def start(self):
        command = [PROGRAM, "-F", "-c", self.home / "dovecot.conf"]
        self._process = subprocess.Popen(command, process_group=0)
        eventually(self._is_ready)

    def stop(self):
        """Kill the whole process group, and return once its ports are closed."""
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, 9)
        self._process.wait()
        # Its children hold the ports until they die, which can be after the master is reaped.
        eventually(lambda: not (is_listening(self.plain_port) or is_listening(self.tls_port)))
        (self.home / "run" / "master.pid").unlink(missing_ok=True)

    def mail_files(self):
        """The inbox's, oldest first."""
        files = [*self.home.glob("mail/cur/*"), *self.home.glob("mail/new/*")]
        return sorted(files, key=lambda path: path.stat().st_mtime)

    @contextmanager
    def inbox(self):
        with imaplib.IMAP4("127.0.0.1", self.plain_port, timeout=30) as client:
            client.login("play@example.org", PASSWORD)
            client.select()
            yield client

    def _is_ready(self):
        """An open port is not enough: Dovecot binds it before it can take a login."""
        assert self._process.poll() is None, "Dovecot did not start"
        with suppress(OSError, imaplib.IMAP4.error), self.inbox():
            return is_listening(self.tls_port)
        return False
