"""The browser's stand-in for OpenCV, against OpenCV."""

import re
from pathlib import Path

import cv2
import numpy as np
import pytest

import sparrowtable
from sparrowtable.app.web.standalone import opencv

PICTURE = cv2.GaussianBlur(np.random.default_rng(0).integers(0, 256, (90, 130, 3), np.uint8), (3, 3), 0)
TURN = np.array([[0.8, -0.5, 20.3], [0.45, 0.9, -12.7]])


def test_it_has_every_name_that_reading_uses():
    package = Path(sparrowtable.__file__).parent
    on_a_computer = (package / "vision/camera.py", package / "vision/inference.py")
    files = [path for part in ("vision", "app/sensing") for path in (package / part).rglob("*.py")]
    text = "".join(path.read_text("utf-8") for path in files if path not in on_a_computer)
    assert {"resize", "warpAffine"} <= set(re.findall(r"cv2\.(\w+)", text)) <= set(vars(opencv))


@pytest.mark.parametrize(
    "call",
    [
        lambda cv: cv.resize(PICTURE, (47, 31), interpolation=cv.INTER_AREA),
        lambda cv: cv.resize(PICTURE, (65, 30), interpolation=cv.INTER_AREA),
        lambda cv: cv.resize(PICTURE, (130, 90), interpolation=cv.INTER_AREA),
        lambda cv: cv.resize(PICTURE, (47, 200), interpolation=cv.INTER_LINEAR),
        lambda cv: cv.warpAffine(PICTURE, TURN, (170, 150), borderMode=cv.BORDER_REPLICATE),
        lambda cv: cv.warpAffine(
            PICTURE,
            TURN,
            (64, 70),
            flags=cv.INTER_LINEAR | cv.WARP_INVERSE_MAP,
            borderMode=cv.BORDER_REPLICATE,
        ),
        lambda cv: cv.warpAffine(
            PICTURE, TURN, (64, 70), flags=cv.INTER_NEAREST, borderMode=cv.BORDER_REPLICATE
        ),
        lambda cv: cv.warpAffine(PICTURE // 8, TURN, (170, 150), borderMode=cv.BORDER_CONSTANT),
        lambda cv: cv.copyMakeBorder(PICTURE, 1, 2, 3, 4, cv.BORDER_CONSTANT),
        lambda cv: cv.flip(PICTURE, -1),
        lambda cv: cv.rotate(PICTURE, cv.ROTATE_90_CLOCKWISE),
        lambda cv: cv.rotate(PICTURE, cv.ROTATE_90_COUNTERCLOCKWISE),
        lambda cv: cv.copyMakeBorder(PICTURE, 1, 2, 3, 4, cv.BORDER_REPLICATE),
        lambda cv: cv.dilate(PICTURE[..., 0].astype(np.float32), np.ones((3, 5))),
    ],
)
def test_it_makes_the_same_picture_but_for_rounding(call):
    ours, theirs = call(opencv), call(cv2)
    assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
    assert np.abs(ours.astype(int) - theirs).max() <= 2


@pytest.mark.parametrize("shift", [0, 3, 7.5, 30])
@pytest.mark.parametrize("order", [1, -1])
def test_it_finds_the_same_overlap(shift, order):
    face = np.float32([(2, 0), (6, 3), (3, 7), (-1, 4)]) + np.float32(shift)
    frame = np.float32([(0, 0), (10, 0), (10, 10), (0, 10)])[::order].copy()
    expected = cv2.intersectConvexConvex(face, frame)[0]
    assert opencv.intersectConvexConvex(face, frame)[0] == pytest.approx(expected, abs=1e-3)


def test_its_png_is_one_that_opencv_reads_and_a_torn_one_is_none():
    _, file = opencv.imencode(".png", PICTURE)
    assert np.array_equal(cv2.imdecode(file, cv2.IMREAD_COLOR), PICTURE)
    assert np.array_equal(opencv.imdecode(file, opencv.IMREAD_COLOR_RGB), PICTURE[..., ::-1])
    assert opencv.imdecode(file[:-40], opencv.IMREAD_COLOR_RGB) is None
