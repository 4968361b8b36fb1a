"""Photos: which files of a folder they are, and their pixels."""

import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path, PurePath
from typing import TypeVar

import cv2
import numpy as np
from natsort import natsorted, ns
from PIL import ExifTags, ImageOps
from PIL import Image as Pillow
from PIL.JpegImagePlugin import JpegImageFile

from calibration.arrays import Image
from calibration.errors import PictureError, PictureFlaw
from calibration.file_types import HEIC_SUFFIXES, MOST_PHOTOS, PHOTO_SUFFIXES, ZIP_DAMAGE

MOST_PIXELS = 100_000_000
MOST_PHOTO_BYTES = 200_000_000
USUAL_DETAIL = 1_900  # Pixels along a picture's longer side that are enough for nearly any board.
_JPEG_SHRINKING = {
    1: cv2.IMREAD_COLOR,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    8: cv2.IMREAD_REDUCED_COLOR_8,
}


@dataclass(frozen=True)
class PhotoBytes:
    """A photo that is never written to disk, such as a phone's."""

    name: str
    data: bytes = field(repr=False)

    def __str__(self) -> str:
        return self.name

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix

    def open(self, _mode: str) -> BytesIO:
        return BytesIO(self.data)


PhotoPath = Path | zipfile.Path
AnyPhoto = PhotoPath | PhotoBytes
AnyPath = TypeVar("AnyPath", bound=PhotoPath)
# What Pillow and `zipfile` raise for a file that they can't decode.
DAMAGED = (*ZIP_DAMAGE, SyntaxError)

Pillow.MAX_IMAGE_PIXELS = None  # Our own limit is checked instead, before any decoding.


def is_photo(path: PhotoPath) -> bool:
    # macOS leaves a hidden "._" twin beside each photo on a memory card.
    return path.suffix.lower() in PHOTO_SUFFIXES and not path.name.startswith(".")


def photos_in(folder: Path) -> list[Path]:
    try:
        photos = [path for path in folder.iterdir() if is_photo(path)]
    except OSError as error:
        raise PictureError(folder, flaw_of(error, PictureFlaw.NO_PHOTOS)) from error
    if not photos or len(photos) > MOST_PHOTOS:
        raise PictureError(folder, PictureFlaw.TOO_MANY if photos else PictureFlaw.NO_PHOTOS)
    return in_natural_order(photos)


def in_natural_order(photos: Iterable[AnyPath]) -> list[AnyPath]:
    """2.jpg before 10.jpg."""
    return natsorted(photos, key=lambda path: (path.stem, path.suffix), alg=ns.IGNORECASE)


def load_picture(path: AnyPhoto, detail: int = USUAL_DETAIL) -> Image:
    """Upright as its EXIF data says. A large picture shrinks, but keeps `detail` pixels in length."""
    with _opened(path) as photo:
        if photo.width * photo.height > MOST_PIXELS:
            raise PictureError(path, PictureFlaw.TOO_LARGE)
        if not isinstance(photo, JpegImageFile):
            return _decoded(photo, detail)
        with path.open("rb") as file:
            picture = _decoded_jpeg(file.read(MOST_PHOTO_BYTES), max(photo.size) // detail)
    if picture is None:
        raise PictureError(path, PictureFlaw.TRUNCATED)
    return picture


def longer_side(path: AnyPhoto) -> int:
    """In pixels, before any shrinking."""
    with _opened(path) as photo:
        return max(photo.size)


def time_taken(path: AnyPhoto) -> float | None:
    """In seconds, by the camera's clock, if the photo says."""
    try:
        with _opened(path) as photo:
            # A PNG's own `getexif` decodes the whole picture.
            written = (
                Pillow.Image.getexif(photo).get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.DateTimeOriginal)
            )
        return (
            datetime.strptime(str(written).strip("\0 "), "%Y:%m:%d %H:%M:%S").replace(tzinfo=UTC).timestamp()
        )
    except (PictureError, ValueError):
        return None


def encode_jpeg(picture: Image, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


@contextmanager
def _opened(path: AnyPhoto) -> Iterator[Pillow.Image]:
    """Whatever Pillow raises inside the block is taken for damage to the file."""
    if path.suffix.lower() in HEIC_SUFFIXES:
        _allow_heic(path)
    flaw = PictureFlaw.NOT_A_PICTURE
    try:
        with path.open("rb") as file, Pillow.open(file) as photo:
            # Pillow would hand PostScript to another program to run.
            if photo.format != "EPS":
                flaw = PictureFlaw.TRUNCATED
                yield photo
                return
    except DAMAGED as error:
        raise PictureError(path, flaw_of(error, flaw)) from error
    raise PictureError(path, PictureFlaw.UNKNOWN_FORMAT)


def _decoded_jpeg(data: bytes, surplus: int) -> Image | None:
    """OpenCV skips the fine detail as it decodes, and takes a third less time than Pillow to turn it."""
    skipped = max(factor for factor in _JPEG_SHRINKING if factor <= max(surplus, 1))
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), _JPEG_SHRINKING[skipped])
    if picture is None or (rest := surplus // skipped) < 2:
        return picture
    size = (-(-side // rest) for side in picture.shape[1::-1])
    return cv2.resize(picture, tuple(size), interpolation=cv2.INTER_AREA)


def _decoded(photo: Pillow.Image, detail: int) -> Image:
    if photo.mode != "RGB":
        photo = photo.convert("RGB")
    if (surplus := max(photo.size) // detail) > 1:
        photo = photo.reduce(surplus)
    ImageOps.exif_transpose(photo, in_place=True)
    return cv2.cvtColor(np.asarray(photo), cv2.COLOR_RGB2BGR)


def _allow_heic(path: AnyPhoto) -> None:
    if find_spec("pillow_heif") is None:
        raise PictureError(path, PictureFlaw.NEEDS_HEIC)
    from pillow_heif import register_heif_opener

    register_heif_opener()


def flaw_of(error: Exception, otherwise: PictureFlaw) -> PictureFlaw:
    if isinstance(error, FileNotFoundError):
        return PictureFlaw.MISSING
    return PictureFlaw.FORBIDDEN if isinstance(error, PermissionError) else otherwise
