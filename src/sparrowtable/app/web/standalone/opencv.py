"""Stands in for the few calls of `cv2` that reading makes, since OpenCV's makers ship nothing for Pyodide."""

# ruff: noqa: N802, N803 - the names are OpenCV's

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparrowtable.app.art.shapes import Pixels
from sparrowtable.app.web.standalone import darkroom, png

Array = NDArray[Any]

INTER_NEAREST, INTER_LINEAR, INTER_AREA, WARP_INVERSE_MAP = 0, 1, 3, 16
BORDER_CONSTANT, BORDER_REPLICATE = 0, 1
ROTATE_90_CLOCKWISE, ROTATE_180, ROTATE_90_COUNTERCLOCKWISE = range(3)
IMREAD_COLOR_RGB, IMWRITE_JPEG_QUALITY = 256, 1


def getNumberOfCPUs() -> int:
    return 1


def flip(picture: Array, axes: int) -> Array:
    return np.flip(picture, (0, 1) if axes < 0 else min(axes, 1)).copy()


def rotate(picture: Array, turn: int) -> Array:
    return np.rot90(picture, -1 - turn).copy()


def copyMakeBorder(picture: Array, top: int, bottom: int, left: int, right: int, border: int) -> Array:
    margins = [(top, bottom), (left, right), (0, 0)][: picture.ndim]
    return np.pad(picture, margins, "edge") if border == BORDER_REPLICATE else np.pad(picture, margins)


def dilate(plane: Array, kernel: Array) -> Array:
    """By a rectangle with odd sides."""
    (height, width), (down, across) = plane.shape, kernel.shape
    padded = np.pad(plane, ((down // 2,) * 2, (across // 2,) * 2), "edge")
    rows = np.maximum.reduce([padded[at : at + height] for at in range(down)])
    return np.asarray(np.maximum.reduce([rows[:, at : at + width] for at in range(across)]))


def resize(picture: Array, size: tuple[int, int], interpolation: int = INTER_LINEAR) -> Array:
    taps = _covered if interpolation == INTER_AREA else _nearest_two
    resized = picture
    for axis, length in enumerate(reversed(size)):
        if length != picture.shape[axis]:
            places, weights = taps(picture.shape[axis], length)
            shape = (-1, *[1] * (picture.ndim - 1 - axis))
            terms = (
                resized.take(at, axis, mode="clip") * weight.astype(np.float32).reshape(shape)
                for at, weight in zip(places, weights, strict=True)
            )
            resized = sum(terms, next(terms))
    return _like(picture, resized)


def _nearest_two(before: int, after: int) -> tuple[Array, Array]:
    centres = (np.arange(after) + 0.5) * before / after - 0.5
    first = np.floor(centres).astype(int)
    return np.stack([first, first + 1]), np.stack([first + 1 - centres, centres - first])


def _covered(before: int, after: int) -> tuple[Array, Array]:
    step = before / after
    starts = np.arange(after) * step
    places = starts.astype(int) + np.arange(math.ceil(step) + bool(step % 1))[:, None]
    return places, (np.minimum(places + 1, starts + step) - np.maximum(places, starts)).clip(0) / step


def warpAffine(
    picture: Array, matrix: Array, size: tuple[int, int], flags: int = INTER_LINEAR, *, borderMode: int
) -> Array:
    """Of a colour picture."""
    to_source = matrix if flags & WARP_INVERSE_MAP else np.linalg.inv([*matrix, (0, 0, 1)])[:2]
    if borderMode == BORDER_CONSTANT:
        picture = copyMakeBorder(picture, 1, 1, 1, 1, borderMode)
        to_source = to_source + np.array([0, 0, 1])
    (height, width), (across, down) = picture.shape[:2], (np.arange(side, dtype=np.float32) for side in size)
    x, y = (
        (a * across + (b * down + c)[:, None]).clip(0, side - 1).ravel()
        for (a, b, c), side in zip(to_source.astype(np.float32), (width, height), strict=True)
    )
    if not flags & INTER_LINEAR:
        return np.asarray(picture[np.rint(y).astype(int), np.rint(x).astype(int)].reshape(*size[::-1], 3))
    left, top = x.astype(np.int32), y.astype(np.int32)
    rightwards, downwards = ((at - np.floor(at)).repeat(3).reshape(-1, 3) for at in (x, y))
    pixels = picture.reshape(-1, 3)

    def along(first: Array) -> Array:
        near, far = (pixels.take(first + step, 0, mode="clip").astype(np.float32) for step in (0, 1))
        return np.asarray(near + (far - near) * rightwards)

    upper, lower = along(top * width + left), along((top + 1) * width + left)
    return _like(picture, upper + (lower - upper) * downwards).reshape(size[1], size[0], 3)


def _like(picture: Array, levels: Array) -> Array:
    is_rounded = picture.dtype == np.uint8 and levels.dtype != np.uint8
    return (levels + np.float32(0.5) if is_rounded else levels).astype(picture.dtype)


def intersectConvexConvex(first: Array, second: Array) -> tuple[float, None]:
    """Only the area."""
    inside, frame = ([complex(*point) for point in each.reshape(-1, 2).tolist()] for each in (first, second))
    for start, end in _edges(frame if _area(frame) > 0 else frame[::-1]):
        kept = []
        for here, there in _edges(inside):
            near, far = (((end - start).conjugate() * (point - start)).imag for point in (here, there))
            kept += [here] if near >= 0 else []
            kept += [here + (there - here) * near / (near - far)] if near * far < 0 else []
        inside = kept
    return abs(_area(inside)), None


def _edges(corners: list[complex]) -> list[tuple[complex, complex]]:
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def _area(corners: list[complex]) -> float:
    return sum((start.conjugate() * end).imag for start, end in _edges(corners)) / 2


def imencode(suffix: str, bgr: Array, _options: Sequence[int] = ()) -> tuple[bool, Array]:
    pixels = Pixels((bgr.shape[1], bgr.shape[0]), bgr[..., ::-1].tobytes())
    return True, np.frombuffer((png if suffix == ".png" else darkroom).encode(pixels), np.uint8)


def imdecode(file: Array, _as_rgb: int) -> Array | None:
    pixels = png.decode(file.tobytes())
    return picture_of(pixels) if pixels else None


class QRCodeDetector:
    def detectAndDecode(self, picture: Array) -> tuple[str]:
        return (darkroom.browser().readCode(picture.shape[1], picture.shape[0], picture.tobytes()),)


QRCodeDetectorAruco = QRCodeDetector


def picture_of(pixels: Pixels) -> Array:
    return np.frombuffer(pixels.rgb, np.uint8).reshape(pixels.size[1], pixels.size[0], 3)
