import cv2
import numpy as np
import pytest

from calibration.errors import PictureError, PictureFlaw
from calibration.pictures import encode_jpeg
from companion.inputs.sources.device import Outage, SourceError
from companion.inputs.sources.file_devices import PhotoFolder, VideoFile


def photo(level):
    return encode_jpeg(np.random.default_rng(0).integers(level - 9, level + 10, (120, 160, 3), np.uint8))


def level_of(image):
    return round(image.mean(), -1)


@pytest.fixture
def film(tmp_path):
    """Four seconds, each 50 grey levels brighter than the last."""
    path = tmp_path / "game.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 5, (64, 48))
    for frame in range(20):
        writer.write(np.full((48, 64, 3), 50 * (1 + frame // 5), np.uint8))
    writer.release()
    return path


def test_a_video_plays_at_its_own_pace_and_only_while_the_game_is_watched(film):
    clock = [100.0]
    video = VideoFile(film, lambda: clock[0])

    def after(seconds):
        clock[0] += seconds
        return level_of(video.read())

    video.open()
    assert after(30) == 50
    video.rolling = True
    assert [after(0.3), after(0), after(2)] == [50, 50, 150]
    video.close()
    clock[0] += 60
    video.open()
    assert [after(0), after(1)] == [150, 200]
    with pytest.raises(SourceError) as end:
        after(1)
    assert end.value.outage is Outage.ENDED


def test_a_file_that_is_no_video_is_named(tmp_path):
    (path := tmp_path / "notes.mp4").write_text("eggs")
    with pytest.raises(PictureError) as error:
        VideoFile(path).open()
    assert (error.value.path, error.value.flaw) == (path, PictureFlaw.NOT_A_VIDEO)


def test_a_folder_shows_its_last_photo_and_waits_for_one_that_is_half_written(tmp_path, run, eventually):
    def flaw():
        return getattr(feed.fault, "flaw", None)

    def shows(level):
        return (frame := feed.frame) and level_of(frame.image) == level

    folder = PhotoFolder(tmp_path)
    folder.rest = 0.01
    feed = run(folder)
    eventually(lambda: flaw() is PictureFlaw.NO_PHOTOS)
    (tmp_path / "Thumbs.db").write_text("")
    (tmp_path / "IMG_9.JPG").write_bytes(photo(50))
    eventually(lambda: shows(50))
    (tmp_path / "IMG_10.jpeg").write_bytes(photo(150)[:2000])
    eventually(lambda: flaw() is PictureFlaw.TRUNCATED)
    assert (feed.frame, feed.fault.path.name) == (None, "IMG_10.jpeg")
    (tmp_path / "IMG_10.jpeg").write_bytes(photo(150))
    eventually(lambda: shows(150))
