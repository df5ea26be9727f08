from pathlib import Path

import click

from rivercross.cli.common import echo, echo_json, format_option, lang_option
from rivercross.errors import RivercrossError
from rivercross.saving import save
from rivercross.tasks import grade

EXAMPLES = """\b
Examples:
  rivercross grade tasks.jsonl replies.jsonl
  rivercross grade tasks.jsonl replies.jsonl --format json --details verdicts.jsonl
"""


@click.command("grade", epilog=EXAMPLES)
@click.argument("tasks", type=click.Path(path_type=Path))
@click.argument("replies", type=click.Path(path_type=Path))
@click.option(
    "--details",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the verdict on each reply here, as JSON Lines.",
)
@format_option("text", "json")
@lang_option
def command(tasks: Path, replies: Path, details: Path | None, format: str, lang: str) -> None:
    """Score REPLIES, a file of {"id", "reply"} lines, against the task set TASKS.

    A best plan or a true "impossible" scores 1, a longer win scores best / actual, and anything else 0.
    """
    if details and details.exists() and (details.samefile(tasks) or details.samefile(replies)):
        raise RivercrossError("tasks.details_is_input", file=details)
    report = grade(tasks, replies)
    if details:
        save(details, report.details(lang))
    if format == "json":
        echo_json(report.to_dict())
    else:
        echo(report.text(lang))
