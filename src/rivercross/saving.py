"""Writes a file so that one already there is replaced only once the new one is whole."""

from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory


def save(path: str | PathLike[str], text: str) -> None:
    if Path(path).exists() and not Path(path).is_file():  # a device or a pipe must never be replaced
        Path(path).write_text(text, encoding="utf-8")
        return
    target = Path(path).resolve()
    try:
        with TemporaryDirectory(dir=target.parent) as folder:
            Path(folder, "draft").write_text(text, encoding="utf-8")
            Path(folder, "draft").replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
