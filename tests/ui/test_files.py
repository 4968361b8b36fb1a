"""Choosing and saving files on a computer."""

import errno
from pathlib import Path

from companion.ui.saving import ask_where
from companion.ui.screens.files import FileKind, FilesScreen


def test_other_drives_are_listed_at_the_top_of_this_one(finger, tmp_path):
    """On Windows a drive's root is its own parent: see `PurePath.parent`."""
    (card := tmp_path / "card" / "DCIM").mkdir(parents=True)
    root, chosen = Path(tmp_path.anchor), []
    finger.bench.drives = lambda: [root, card.parent]
    finger.shell.open(FilesScreen(finger.shell, "Files", FileKind.FOLDER, chosen.append))
    finger.page.go(tmp_path / "data")
    finger.finish_work()
    assert str(card.parent) not in finger.text()
    finger.page.go(root)
    for label in ("Up", str(card.parent), "DCIM", "Save here"):
        finger.tap(label)
        finger.finish_work()
    assert chosen == [card]


def target_in(finger, folder):
    targets = []
    ask_where(finger.shell, "game", ".txt", targets.append)
    finger.page.go(folder)
    finger.tap("Save here")
    return targets[0]


def test_a_file_that_appears_meanwhile_is_not_overwritten(finger, tmp_path):
    target = target_in(finger, tmp_path)
    (tmp_path / "game.txt").write_bytes(b"theirs")
    target.save(b"ours")
    finger.finish_work()
    assert [(tmp_path / name).read_bytes() for name in ("game.txt", "game-2.txt")] == [b"theirs", b"ours"]
    assert "game-2.txt" in finger.text()


def test_a_save_that_fails_names_the_folder_and_leaves_nothing(finger, tmp_path):
    def fill_the_disk(file):
        file.write(b"half")
        yield 0.5
        raise OSError(errno.ENOSPC, "No space left on device")

    (folder := tmp_path / "card").mkdir()
    target_in(finger, folder).save_in_steps("Saving", fill_the_disk)
    finger.finish_work()
    assert f"No space left on device\n{folder}" in finger.text()
    assert not list(folder.iterdir())
