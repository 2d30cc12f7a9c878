"""A face being drawn, with characters, discs and lines."""

import numpy as np
from PIL import Image, ImageDraw

from sparrowtable.models.training.chance import Chance, Floats
from sparrowtable.models.training.render.lettering import brush, brush_fonts, can_write, picture_font
from sparrowtable.models.training.render.paints import HEIGHT, WIDTH, dark, red
from sparrowtable.vision.outline import resized

Colour = tuple[int, ...]

PAPER = (255, 255, 255)
_ZOOM = 2


class Sheet:
    """Places are in the pixels of an ink, from its middle."""

    def __init__(self, chance: Chance) -> None:
        self._image, self.is_whole = Image.new("RGB", (WIDTH * _ZOOM, HEIGHT * _ZOOM), "white"), True
        self._pen, self._chance = ImageDraw.Draw(self._image), chance
        self._font, self._stroke = chance.choice(brush_fonts()), chance.randrange(3)
        self.red, self.dark = _bytes(red(chance)), _bytes(dark(chance))
        self.green = _bytes(chance.colour((0.3, 0.46), (0.6, 1), (0.2, 0.65)))
        self.blue = _bytes(chance.colour((0.58, 0.7), (0.6, 1), (0.25, 0.7)))

    @property
    def ink(self) -> Floats:
        return resized(np.asarray(self._image), WIDTH, HEIGHT) / np.float32(255)

    def any_colour(self) -> Colour:
        return self._chance.choice((self.red, self.dark, self.green, self.blue))

    def write(self, spellings: str, at: complex, size: complex, colour: Colour) -> None:
        """One of the characters, most often the first, stretched to fill a box."""
        font = picture_font() if not "一" <= spellings[0] <= "鿿" else self._font
        known = [spelling for spelling in spellings if font and can_write(font, spelling)]
        if not font or not known:
            self.is_whole = False
            return
        text = known[0] if font is self._font and self._chance.odds(0.45) else self._chance.choice(known)
        strokes = Image.new("L", (160, 160))
        ImageDraw.Draw(strokes).text((80, 80), text, 255, brush(font, 96), "mm", stroke_width=self._stroke)
        self._stamp(strokes, at, size, colour, keeps_shape=text in "一二")

    def spell(self, word: str, at: complex, size: complex, colour: Colour) -> None:
        strokes = Image.new("L", (360, 80))
        ImageDraw.Draw(strokes).text((180, 40), word, 255, brush(self._font, 48), "mm", stroke_width=1)
        self.is_whole &= can_write(self._font, word[0])
        self._stamp(strokes, at, size, colour, keeps_shape=False)

    def _stamp(
        self, strokes: Image.Image, at: complex, size: complex, colour: Colour, *, keeps_shape: bool
    ) -> None:
        strokes = strokes.crop(strokes.getbbox())
        width = size.real * self._chance.uniform(0.8, 1.05)
        height = size.imag * self._chance.uniform(0.82, 1.05)
        height = min(height, width * strokes.height / strokes.width) if keeps_shape else height
        strokes = strokes.resize(
            (round(_ZOOM * width), max(3, round(_ZOOM * height))), Image.Resampling.BILINEAR
        )
        left, top = self._pixel(at - complex(width, height) / 2)
        self._image.paste(colour, (round(left), round(top)), strokes)

    def disc(self, at: complex, radius: float, colour: Colour) -> None:
        self._pen.circle(self._pixel(at), radius * _ZOOM, colour)

    def line(self, points: list[complex], width: float, colour: Colour) -> None:
        self._pen.line(list(map(self._pixel, points)), colour, max(1, round(width * _ZOOM)), "curve")

    @staticmethod
    def _pixel(at: complex) -> tuple[float, float]:
        return (at.real + WIDTH / 2) * _ZOOM, (at.imag + HEIGHT / 2) * _ZOOM


def _bytes(colour: Floats) -> Colour:
    return tuple((colour * 255).astype(int).tolist())
