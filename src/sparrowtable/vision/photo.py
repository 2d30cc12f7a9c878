"""Opens a photo as people save it, upright and no larger than reading needs."""

import io
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from sparrowtable.vision.outline import Picture

MOST_MEGAPIXELS = 200
LONGEST_SIDE = 65_535
LARGEST_FILE = 256 * 2**20
_ENOUGH_PIXELS = 3_000_000
_BAND_ROWS = 256
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "AVIF")
_BEHIND_TRANSPARENCY = (40, 90, 70)
_LONGEST_NAME = 80
_HEIF_ITEM = re.compile(rb"\0\0\0(?P<size>.)infe\x02\0\0.{5}", re.DOTALL)
_JPEG_START, _JPEG_END = b"\xff\xd8", b"\xff\xd9"
_JPEG_PADDING = bytes(range(255)) * 4
_WHITES = (1, 255, 1023, 4095, 65_535)

# Our own limit is checked from the header. Pillow's is lower, and would refuse a 200-megapixel phone.
Image.MAX_IMAGE_PIXELS = None


class PhotoError(ValueError):
    """The file is not a photo that can be read. The message names it, and says why."""


@dataclass(frozen=True)
class Photo:
    picture: Picture
    reduction: float
    """How many of the file's pixels lie along each pixel of the picture."""


def open_photo(source: Path | bytes, *, called: str = "") -> Photo:
    """An error names the file by its path, unless it is `called` something else."""
    name = "The photo" if isinstance(source, bytes) else repr((called or str(source))[-_LONGEST_NAME:])
    try:
        with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file:
            return _decode_whole(file if file.seekable() else io.BytesIO(file.read(LARGEST_FILE + 1)), name)
    except PhotoError:
        raise
    except FileNotFoundError:
        raise PhotoError(f"{name} does not exist.") from None
    except IsADirectoryError:
        raise PhotoError(f"{name} is a folder, not a photo.") from None
    except UnidentifiedImageError:
        raise PhotoError(f"{name} is not a JPEG, PNG, WebP, HEIC or AVIF image, or it is damaged.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as fault:
        cause = getattr(fault, "strerror", None)
        raise PhotoError(f"{name} cannot be read: {cause or 'the image is damaged or cut short'}.") from fault


def _decode_whole(file: BinaryIO, name: str) -> Photo:
    """Some cameras leave out a JPEG's end marker. Only in one that is cut short does more data show."""
    try:
        return _decode(file, name)
    except OSError:
        file.seek(0)
        if not (data := file.read()).startswith(_JPEG_START):
            raise
        ended, padded = (_decode(io.BytesIO(data + more + _JPEG_END), name) for more in (b"", _JPEG_PADDING))
        if not np.array_equal(ended.picture, padded.picture):
            raise
        return ended


def _decode(file: BinaryIO, name: str) -> Photo:
    header = file.read(64)
    if not header:
        raise PhotoError(f"{name} is empty.")
    # The WebP and HEIC decoders hold the whole file twice before they tell its size in pixels.
    if file.seek(0, io.SEEK_END) > LARGEST_FILE:
        raise PhotoError(f"{name} is over the limit of {LARGEST_FILE // 2**20} MB.")
    file.seek(0)
    is_heic = header[4:8] == b"ftyp" and not re.search(b"avi[fs]", header[: header[3]])
    image = _open_heif(file, name) if is_heic else Image.open(file, formats=_FORMATS)
    pixels, longest = image.width * image.height, max(image.size)
    if pixels > MOST_MEGAPIXELS * 1_000_000:
        raise PhotoError(f"{name} has {math.ceil(pixels / 1e6)} megapixels; the limit is {MOST_MEGAPIXELS}.")
    if longest > LONGEST_SIDE:
        raise PhotoError(f"{name} is {longest:,} pixels long; the limit is {LONGEST_SIDE:,}.")
    factor = max(1, int(math.sqrt(pixels / _ENOUGH_PIXELS)))
    image.draft(None, (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    factor = max(1, int(math.sqrt(image.width * image.height / _ENOUGH_PIXELS)))
    upright = _upright(_reduced(image, factor), image)
    return Photo(np.asarray(upright), longest / max(upright.size))


def _open_heif(file: BinaryIO, name: str) -> Image.Image:
    try:
        import pi_heif
    except ImportError:
        raise PhotoError(f"{name} is a HEIC image, which this device cannot open. Save it as JPEG.") from None
    # pi-heif 1.4 ends the process when an item's type or name is not UTF-8, so raise an error first.
    start = file.read(2**20)
    for item in _HEIF_ITEM.finditer(start):
        start[item.end() : item.start() + ord(item["size"])].decode()
    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return Image.open(file, formats=("HEIF",))


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """As RGB. It goes band by band, so that a large image is never held twice."""
    reduced = Image.new("RGB", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    white = _white_level(image) if image.mode.startswith(("I", "F")) else None
    for number, band in enumerate(_bands(image, _BAND_ROWS * factor)):
        reduced.paste(_as_rgb(band, white).reduce(factor), (0, number * _BAND_ROWS))
    return reduced


def _bands(image: Image.Image, rows: int) -> Iterator[Image.Image]:
    for top in range(0, image.height, rows):
        yield image.crop((0, top, image.width, min(top + rows, image.height)))


def _white_level(deep: Image.Image) -> float:
    """A deep grey file does not say how much of its range it uses: a 12-bit camera's would look black."""
    brightest = max(float(np.nan_to_num(np.asarray(band)).max()) for band in _bands(deep, _BAND_ROWS))
    return next((white for white in _WHITES if brightest <= white), brightest)


def _as_rgb(image: Image.Image, white: float | None) -> Image.Image:
    if white:
        levels = np.nan_to_num(np.asarray(image, np.float32)).clip(0, white)
        image = Image.fromarray((levels * (255 / white)).round().astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(
            Image.new("RGBA", image.size, _BEHIND_TRANSPARENCY), image.convert("RGBA")
        )
    return image.convert("RGB")


def _upright(image: Image.Image, original: Image.Image) -> Image.Image:
    orientation = ExifTags.Base.Orientation
    try:
        image.getexif()[orientation] = original.getexif().get(orientation, 1)
    except (SyntaxError, OSError):
        return image  # Damaged EXIF data costs nothing: tiles are read at any rotation.
    return ImageOps.exif_transpose(image)
