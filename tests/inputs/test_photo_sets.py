import io
import zipfile

import numpy as np
import pytest
from PIL import Image

from calibration.errors import PictureError, PictureFlaw
from calibration.pictures import load_picture
from companion.inputs import photo_sets
from companion.inputs.photo_sets import open_photos


def picture(seed, kind="JPEG", **how):
    file = io.BytesIO()
    Image.fromarray(np.random.default_rng(seed).integers(255, size=(24, 32, 3), dtype=np.uint8)).save(
        file, kind, **how
    )
    return file.getvalue()


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.fixture(params=["folder", "zip", "one by one"])
def handed_over(request, tmp_path):
    def sources(files):
        if request.param == "zip":
            return [
                zipped(tmp_path / "Partie.ZIP", {f"été/{name}": content for name, content in files.items()})
            ]
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        return [tmp_path] if request.param == "folder" else [tmp_path / name for name in files]

    return sources


def flaw_of(*sources):
    with pytest.raises(PictureError) as error, open_photos(sources):
        pass
    return error.value.flaw


def test_whatever_pillow_opens_is_a_photo_and_other_pictures_are_named(handed_over):
    photos = {
        "10.AVIF": picture(0, "AVIF"),
        "2.gif": picture(1, "GIF"),
        "3": picture(2),
        "4.ppm": picture(3, "PPM"),
    }
    others = {
        "5.dng": picture(4, "TIFF"),
        "6.svg": b"<svg/>",
        "7.eps": picture(5, "EPS"),
        "notes.txt": b"eggs",
        "._2.gif": b"\0",
    }
    with open_photos(handed_over(photos | others)) as found:
        assert [photo.name for photo in found.photos] == ["2.gif", "3", "4.ppm", "10.AVIF"]
        assert {load_picture(photo.path).shape for photo in found.photos} == {(24, 32, 3)}
        assert [warning.source for warning in found.warnings] == ["5.dng", "6.svg", "7.eps"]


def test_a_copy_is_passed_over_wherever_its_name_sorts(handed_over):
    files = {
        "IMG_1.jpg": picture(1),
        "IMG_2.jpg": picture(2),
        "Copie de IMG_2.jpg": picture(2),
        "IMG_3.jpg": b"",
        "IMG_4.jpg": b"",
    }
    with open_photos(handed_over(files)) as found:
        assert [photo.name for photo in found.photos] == [f"IMG_{n}.jpg" for n in (1, 2, 3, 4)]
        assert [(w.source, w.text) for w in found.warnings] == [
            ("Copie de IMG_2.jpg", "passed over: it is a copy of IMG_2.jpg")
        ]


@pytest.mark.parametrize(
    ("numbers", "after_gap"),
    [((1, 2, 3, 4, 6, 7), ["6.jpg"]), ((2, 4, 6, 8), []), ((1, 2, 3, 4, 5, 9998), [])],
)
def test_a_number_that_a_counter_skips_is_noticed(handed_over, numbers, after_gap):
    with open_photos(handed_over({f"{n}.jpg": picture(n) for n in numbers})) as found:
        assert [photo.name for photo in found.photos if photo.follows_gap] == after_gap


def test_times_are_read_where_they_make_sense(handed_over):
    def taken(seed, written, kind="JPEG"):
        exif = Image.Exif()
        exif.get_ifd(0x8769)[0x9003] = written
        return picture(seed, kind, exif=exif.tobytes())

    files = {"1.jpg": taken(1, "2026:03:01 14:00:00"), "2.png": taken(2, "2026:03:01 14:01:05", "PNG")}
    with open_photos(
        handed_over(files | {"3.jpg": taken(3, "0000:00:00 00:00:00"), "4.jpg": picture(4)})
    ) as found:
        first, second, *others = (photo.taken_at for photo in found.photos)
    assert (second - first, others) == (65, [None, None])


def test_a_zip_is_read_in_place_whatever_its_names_say(tmp_path):
    (inner := tmp_path / "inner").mkdir()
    path = zipped(
        inner / "a.zip", {"../1.jpg": picture(1), "../2.jpg": picture(2), "__MACOSX/._1.jpg": b"\0"}
    )
    with open_photos([path]) as found:
        assert [load_picture(photo.path).shape for photo in found.photos] == [(24, 32, 3)] * 2
    assert sorted(tmp_path.rglob("*")) == [inner, path]


@pytest.mark.parametrize(
    ("limit", "value"), [("MOST_ZIPPED_FILES", 2), ("MOST_UNPACKED", 2_999), ("MOST_PHOTO_BYTES", 999)]
)
def test_a_zip_past_a_limit_is_refused_before_any_of_it_is_read(tmp_path, monkeypatch, limit, value):
    path = zipped(tmp_path / "a.zip", {f"{n}.jpg": bytes(1_000) for n in range(3)})
    monkeypatch.setattr(photo_sets, limit, value)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    assert flaw_of(path) is PictureFlaw.ZIP_TOO_LARGE


@pytest.mark.parametrize("compression", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_that_would_unpack_with_no_bound_on_memory_is_refused(tmp_path, monkeypatch, compression):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        archive.writestr("1.jpg", picture(1))
        archive.writestr("notes", bytes(1_000), compression)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    assert flaw_of(path) is PictureFlaw.UNUSUAL_ZIP


def test_a_zip_that_cant_be_used_says_why(tmp_path):
    path = tmp_path / "a.zip"
    assert flaw_of(path) is PictureFlaw.MISSING
    assert flaw_of(zipped(path, {"notes.txt": "eggs"})) is PictureFlaw.NO_PHOTOS
    assert flaw_of(zipped(path, {f"{n}.jpg": b"" for n in range(2_001)})) is PictureFlaw.TOO_MANY
    assert (
        flaw_of(zipped(path, {"a/1.jpg": picture(1), "b/1.jpg": picture(2)})) is PictureFlaw.SEVERAL_FOLDERS
    )
    whole = bytearray(zipped(path, {"1.jpg": picture(1)}).read_bytes())
    path.write_bytes(whole[:-30])
    assert flaw_of(path) is PictureFlaw.NOT_A_ZIP
    whole[whole.rindex(b"PK\x01\x02") + 8] |= 1  # The flag for encryption.
    path.write_bytes(whole)
    assert flaw_of(path) is PictureFlaw.LOCKED_ZIP


def test_one_missing_file_among_those_named_is_an_error(tmp_path):
    (tmp_path / "1.jpg").write_bytes(picture(1))
    assert flaw_of(tmp_path / "1.jpg", tmp_path / "2.jpg") is PictureFlaw.MISSING
