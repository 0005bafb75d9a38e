"""The `rlprob` command. Each subcommand's module is imported only when it runs."""

import io
import keyword
import os
import pkgutil
import sys

import click

from rlprob import __version__
from rlprob.errors import RlprobError, held_elsewhere
from rlprob.imports import hash_without_openssl

COMMANDS = (
    *("run", "demo", "watch", "play", "odds", "setup", "doctor"),
    *("history", "model", "train", "review", "report", "rating", "import", "export"),
    "rescue",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = f"{cmd_name}_" if keyword.iskeyword(cmd_name) else cmd_name
        command: click.Command = pkgutil.resolve_name(f"rlprob.cli.{module}:command")
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["run", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except RlprobError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            if held := held_elsewhere(error):
                raise click.ClickException(str(held)) from error
            where = f" ({os.fsdecode(error.filename)})" if error.filename else ""
            raise click.ClickException(
                f"{error.strerror or error}{where}. Check the path, its permissions and the disk."
            ) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="rlprob")
def cli() -> None:
    """Your chance of winning a Rocket League match, live. With no command, runs the overlay."""


def travel_light() -> None:
    """Call it before numpy or anything that hashes is imported."""
    # One thread is enough for our small arrays, and idle BLAS threads would spin beside the game.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    hash_without_openssl()


def main() -> None:
    travel_light()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    cli(prog_name="rlprob")
