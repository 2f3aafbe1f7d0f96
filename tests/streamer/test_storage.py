import os
from pathlib import Path
from unittest.mock import DEFAULT, patch

import pytest

from streamer.storage import locate, staged


def test_a_name_is_in_the_home_and_a_path_is_itself(home):
    assert locate("voices", "ana") == home / "voices" / "ana"
    assert locate("voices", "./ana") == Path("ana")
    assert locate("voices", "..") == Path("..")


def write_half(target):
    with staged(target) as draft:
        draft.write_text("half")
        raise OSError(28, "No space left on device")


def test_a_failed_write_leaves_everything_as_it_was(tmp_path):
    (tmp_path / "old").write_text("whole")
    for target in (tmp_path / "old", tmp_path / "new" / "file"):
        with pytest.raises(OSError, match="No space") as failure:
            write_half(target)
        assert failure.value.filename == str(target)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("old", "whole")]


def write_folder(target, name):
    with staged(target) as draft:
        draft.mkdir()
        (draft / name).touch()


def test_a_folder_with_content_is_never_replaced(tmp_path):
    write_folder(tmp_path / "packs" / "tsl", "first")
    with pytest.raises(OSError, match="tsl"):
        write_folder(tmp_path / "packs" / "tsl", "second")
    assert [path.name for path in (tmp_path / "packs").rglob("*")] == ["tsl", "first"]


def test_a_file_that_windows_holds_open_is_waited_for_but_not_for_ever(tmp_path, monkeypatch):
    def write(text, refusals):
        outcomes = [PermissionError(13, "Access is denied")] * refusals + [DEFAULT]
        with patch("os.replace", wraps=os.replace, side_effect=outcomes), staged(target) as draft:
            draft.write_text(text)

    monkeypatch.setattr("renderer.durable._MOVE_PAUSES_SECONDS", (0, 0))
    target = tmp_path / "rooms.json"
    write("first", refusals=1)
    with pytest.raises(PermissionError):
        write("second", refusals=3)
    assert target.read_text() == "first"
