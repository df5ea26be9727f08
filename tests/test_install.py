import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

import rivercross


def test_the_wheel_works_outside_the_checkout(tmp_path):
    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True)

    (wheel,) = WheelBuilder(str(Path(__file__).parent.parent)).build(
        directory=str(tmp_path), versions=["standard"]
    )
    with ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    assert (tmp_path / "site/rivercross/py.typed").exists()
    assert run("-c", "import rivercross; print(rivercross.__file__)").startswith(str(tmp_path))
    (tmp_path / "mine.toml").write_text(rivercross.load().to_toml())
    for puzzle in ("farmer", "mine.toml"):
        assert run("-m", "rivercross", "solve", puzzle, "--format", "compact") == "HS H HW HS HV H HS\n"
    run("-m", "rivercross", "export", "farmer", "-o", "game.html")
    assert "importmap" in (tmp_path / "game.html").read_text()


def test_every_public_name_is_there():
    assert all(callable(getattr(rivercross, name)) for name in rivercross.__all__)
    assert "solve" in dir(rivercross) and not hasattr(rivercross, "nothing")
