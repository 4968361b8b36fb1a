import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image

from calibration import pictures
from calibration.errors import PictureError, PictureFlaw
from calibration.pictures import load_picture, photos_in


def flaw_of(function, path):
    with pytest.raises(PictureError) as raised:
        function(path)
    assert raised.value.path == path
    return raised.value.flaw


def red_corner(size=(64, 32)):
    photo = Image.new("RGB", size, "blue")
    photo.paste("red", (0, 0, 16, 16))
    return photo


def test_photos_come_in_natural_order_without_the_clutter(tmp_path):
    for name in (
        "IMG_10.jpeg",
        "img_9.JPG",
        "IMG_100.png",
        "Thumbs.db",
        ".DS_Store",
        "._IMG_10.jpeg",
        "notes.txt",
    ):
        (tmp_path / name).touch()
    assert [path.name for path in photos_in(tmp_path)] == ["img_9.JPG", "IMG_10.jpeg", "IMG_100.png"]


def test_empty_missing_and_overfull_folders_are_told_apart(tmp_path):
    assert flaw_of(photos_in, tmp_path) is PictureFlaw.NO_PHOTOS
    assert flaw_of(photos_in, tmp_path / "gone") is PictureFlaw.MISSING
    for number in range(2_000):
        (tmp_path / f"{number}.jpg").touch()
    assert len(photos_in(tmp_path)) == 2_000
    (tmp_path / "one more.jpg").touch()
    assert flaw_of(photos_in, tmp_path) is PictureFlaw.TOO_MANY


@pytest.mark.parametrize("name", ["été.jpg", "été.png"])
@pytest.mark.parametrize(
    ("orientation", "red"),
    list(enumerate([(4, 4), (4, -4), (-4, -4), (-4, 4)] * 2, 1)),
)
def test_exif_orientation_is_applied(tmp_path, name, orientation, red):
    exif = Image.Exif()
    exif[0x0112] = orientation
    red_corner().save(tmp_path / name, exif=exif)
    picture = load_picture(tmp_path / name)
    assert picture.shape == ((64, 32, 3) if orientation > 4 else (32, 64, 3))
    assert picture[red].argmax() == 2


@pytest.mark.parametrize(
    ("name", "mode"), [("a.png", "RGBA"), ("a.png", "P"), ("a.jpg", "CMYK"), ("a.webp", "RGB")]
)
def test_other_formats_give_the_same_colours(tmp_path, name, mode):
    red_corner().convert(mode).save(tmp_path / name)
    assert np.allclose(load_picture(tmp_path / name)[[4, 28], 4], [(0, 0, 255), (255, 0, 0)], atol=12)


@pytest.mark.parametrize("name", ["a.jpg", "a.png"])
@pytest.mark.parametrize(("detail", "shape"), [(900, (600, 850)), (200, (150, 213)), (52, (38, 54))])
def test_a_large_photo_shrinks_but_keeps_the_detail_asked_for(tmp_path, name, detail, shape):
    red_corner((850, 600)).save(tmp_path / name)
    assert load_picture(tmp_path / name, detail).shape == (*shape, 3)


@pytest.mark.parametrize("name", ["a.jpg", "a.png"])
def test_a_truncated_photo_is_not_read_as_half_grey(tmp_path, name):
    path = tmp_path / name
    Image.effect_noise((300, 300), 50).save(path)
    path.write_bytes(path.read_bytes()[:9_000])
    assert flaw_of(load_picture, path) is PictureFlaw.TRUNCATED


@pytest.mark.parametrize("content", [b"", b"shopping list"])
def test_a_file_that_is_no_picture(tmp_path, content):
    (tmp_path / "a.jpg").write_bytes(content)
    assert flaw_of(load_picture, tmp_path / "a.jpg") is PictureFlaw.NOT_A_PICTURE


def test_a_huge_picture_is_refused_from_its_header(tmp_path):
    path = tmp_path / "a.png"
    red_corner().save(path)
    data = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", 10_001, 10_000) + data[24:29]
    path.write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    assert flaw_of(load_picture, path) is PictureFlaw.TOO_LARGE


def test_heic_is_read_with_the_extra_and_explained_without(tmp_path, monkeypatch):
    path = tmp_path / "IMG_1.HEIC"
    pillow_heif.from_pillow(red_corner()).save(path)
    assert load_picture(path)[4, 4].argmax() == 2
    monkeypatch.setattr(pictures, "find_spec", lambda name: None)
    assert flaw_of(load_picture, path) is PictureFlaw.NEEDS_HEIC
