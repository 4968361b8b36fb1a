"""Photos on disk: which files of a folder they are, and their pixels."""

from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
from natsort import natsorted, ns
from PIL import Image as Pillow
from PIL import ImageOps

from calibration.arrays import Image
from calibration.errors import PictureError, PictureFlaw
from calibration.suffixes import HEIC_SUFFIXES, PHOTO_SUFFIXES

MOST_PIXELS = 100_000_000
MOST_PHOTOS = 2_000
USUAL_DETAIL = 1_900  # Pixels along a picture's longer side that are enough for nearly any board.

Pillow.MAX_IMAGE_PIXELS = None  # Our own limit is checked instead, before any decoding.


def is_photo(path: Path) -> bool:
    # macOS leaves a hidden "._" twin beside each photo on a memory card.
    return path.suffix.lower() in PHOTO_SUFFIXES and not path.name.startswith(".")


def photos_in(folder: Path) -> list[Path]:
    """In natural order: 2.jpg before 10.jpg."""
    try:
        photos = [path for path in folder.iterdir() if is_photo(path)]
    except OSError as error:
        raise PictureError(folder, _flaw_of(error, PictureFlaw.NO_PHOTOS)) from error
    if not photos or len(photos) > MOST_PHOTOS:
        raise PictureError(folder, PictureFlaw.TOO_MANY if photos else PictureFlaw.NO_PHOTOS)
    return natsorted(photos, key=lambda path: (path.stem, path.suffix), alg=ns.IGNORECASE)


def load_picture(path: Path, detail: int = USUAL_DETAIL) -> Image:
    """Upright as its EXIF data says. A large picture shrinks, but keeps `detail` pixels in length."""
    if path.suffix.lower() in HEIC_SUFFIXES:
        _allow_heic(path)
    try:
        photo = Pillow.open(path)
    except (OSError, ValueError) as error:
        raise PictureError(path, _flaw_of(error, PictureFlaw.NOT_A_PICTURE)) from error
    with photo:
        if photo.width * photo.height > MOST_PIXELS:
            raise PictureError(path, PictureFlaw.TOO_LARGE)
        try:
            return _decoded(photo, detail)
        except (OSError, ValueError, SyntaxError, EOFError) as error:
            raise PictureError(path, PictureFlaw.TRUNCATED) from error


def longer_side(path: Path) -> int:
    """In pixels, of a photo that `load_picture` has read."""
    with Pillow.open(path) as photo:
        return max(photo.size)


def encode_jpeg(picture: Image, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _decoded(photo: Pillow.Image, detail: int) -> Image:
    shrink = max(photo.size) / detail
    # JPEG can skip the fine detail while decoding, which is far quicker than shrinking afterwards.
    photo.draft("RGB", (max(int(photo.width / shrink), 1), max(int(photo.height / shrink), 1)))
    if photo.mode != "RGB":
        photo = photo.convert("RGB")
    if (surplus := max(photo.size) // detail) > 1:
        photo = photo.reduce(surplus)
    ImageOps.exif_transpose(photo, in_place=True)
    return cv2.cvtColor(np.asarray(photo), cv2.COLOR_RGB2BGR)


def _allow_heic(path: Path) -> None:
    if find_spec("pillow_heif") is None:
        raise PictureError(path, PictureFlaw.NEEDS_HEIC)
    from pillow_heif import register_heif_opener

    register_heif_opener()


def _flaw_of(error: Exception, otherwise: PictureFlaw) -> PictureFlaw:
    if isinstance(error, FileNotFoundError):
        return PictureFlaw.MISSING
    return PictureFlaw.FORBIDDEN if isinstance(error, PermissionError) else otherwise
