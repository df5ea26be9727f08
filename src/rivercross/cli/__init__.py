"""The command. Each subcommand is the `command` of a module here, imported only when it is run."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from rivercross import __version__
from rivercross.cli.common import echo, language
from rivercross.errors import GaveUp, RivercrossError, nearest
from rivercross.text.catalog import say
from rivercross.text.terminal import one_line

COMMANDS = (
    "solve",
    "list",
    "show",
    "play",
    "export",
    "check",
    "analyze",
    "trace",
    "graph",
    "generate",
    "grade",
)


class Commands(click.Group):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """As a process of its own. Collecting garbage at start and exit would be a tenth of a small solve."""
        sys.stdout = sys.stdout or io.TextIOWrapper(io.BytesIO())  # None if it was closed
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        return super().__call__(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = import_module(f"rivercross.cli.{cmd_name}").command
            return command
        if not ctx.resilient_parsing and (word := nearest(cmd_name, COMMANDS)):
            cause = say(language(), "help.no_such_command", word=cmd_name)
            ctx.fail(say(language(), "errors.did_you_mean", cause=cause, word=word))
        return None

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write(say(language(), "help.main"))

    def invoke(self, ctx: click.Context) -> Any:
        """Every way for a command to fail. Status 1 is a verdict here, so none of them may end with it."""
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(130)
        except BrokenPipeError:
            _drop_output()
            ctx.exit(141)
        except click.ClickException as error:
            error.message, error.exit_code = one_line(error.message), 2
            raise
        except RivercrossError as error:
            message, status = error.message(language()), 3 if isinstance(error, GaveUp) else 2
        except MemoryError:
            message, status = say(language(), "errors.no_memory"), 3
        except OSError as error:
            _drop_output()
            message, status = f"{error.filename or 'rivercross'}: {error.strerror or error}", 2
        echo(one_line(message), err=True)
        raise click.exceptions.Exit(status)


def _drop_output() -> None:
    """Python flushes standard output once more as it exits, and would report the same failure again."""
    if sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, message="rivercross %(version)s")
def main() -> None:
    """Solve, check, explain, generate and play river-crossing puzzles."""
