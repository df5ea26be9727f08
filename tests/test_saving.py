import os
from threading import Thread

import pytest

from rivercross.saving import save


def test_a_failed_write_keeps_the_old_file(tmp_path):
    (file := tmp_path / "out").write_text("old")
    with pytest.raises(UnicodeError):
        save(file, "\ud800")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    Thread(target=save, args=(pipe, "text"), daemon=True).start()
    assert pipe.read_text() == "text" and pipe.is_fifo()
