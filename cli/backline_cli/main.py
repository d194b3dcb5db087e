"""The `backline` command, and how its failures reach the terminal."""

import gc
from importlib import import_module
from typing import Any

import click
from redis import RedisError

from backline_cli.local import CannotRunError
from backline_games import catalog
from backline_schemas.errors import Refusal, SettingsError
from backline_schemas.records.format import UnreadableError

# Each is imported only when it is used, from the module of its name unless `_MODULES` has one.
COMMANDS = (
    *("up", "new", "play", "verify", "content", "simulate"),
    *("serve", "worker", "doctor", "status", "retry", "backup", "restore"),
    *("matches", "player", "mail-log", "action-log"),
    "talk",
)
_MODULES = {
    "backup": "backups",
    "restore": "backups",
    "mail_log": "logs",
    "action_log": "logs",
    "retry": "status",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        name = cmd_name.replace("-", "_")
        # Importing makes little garbage, and searching for it took a quarter of a start.
        gc.disable()
        try:
            module = import_module(f"backline_cli.commands.{_MODULES.get(name, name)}")
        finally:
            gc.enable()
        command: click.Command = getattr(module, name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            place = f"{refusal.field}: " if refusal.field else ""
            raise click.ClickException(place + refusal.detail) from None
        except (CannotRunError, SettingsError, UnreadableError) as error:
            raise click.ClickException(str(error)) from None
        except RedisError as error:
            raise click.ClickException(f"Redis failed (see BACKLINE_REDIS_URL): {error}") from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="backline")
@click.pass_context
def main(context: click.Context) -> None:
    """Board games by mail."""
    faults = catalog.PLUGIN_FAULTS
    # Art is slow to import, and only these commands draw.
    if context.invoked_subcommand in ("up", "serve", "worker"):
        faults += import_module("backline_art.registry").PLUGIN_FAULTS
    for fault in faults:
        click.echo(f"Warning: {fault}", err=True)
