"""Faces drawn afresh each time, from fonts and simple shapes, in more styles than the photos have."""

import cmath
import math

import numpy as np

from sparrowtable.models import JOKER
from sparrowtable.models.training.chance import Chance, Floats
from sparrowtable.models.training.render import pictures
from sparrowtable.models.training.render.lettering import brush_fonts
from sparrowtable.models.training.render.paints import carved
from sparrowtable.models.training.render.sheet import PAPER, Colour, Sheet

_NUMERALS = ("一壹", "二貳弐", "三叁参", "四", "五伍伍", "六", "七", "八", "九")
_HONOURS = {"1z": "東东", "2z": "南", "3z": "西", "4z": "北", "6z": "發发発", "7z": "中"}

_SIDES = [(x, y) for x in (-1, 1) for y in (-1, 1)]
_PLACES: dict[str, list[tuple[float, float]]] = {
    "1": [(0, 0)],
    "2": [(0, -0.8), (0, 0.8)],
    "3p": [(-1, -1), (0, 0), (1, 1)],
    "3s": [(0, -0.8), (-0.8, 0.8), (0.8, 0.8)],
    "4": [(0.8 * x, 0.8 * y) for x, y in _SIDES],
    "5": [*((x, 0.9 * y) for x, y in _SIDES), (0, 0)],
    "6p": [(x, y) for x in (-0.7, 0.7) for y in (-1.05, 0.25, 1.05)],
    "6s": [(x, y) for x in (-1, 0, 1) for y in (-0.8, 0.8)],
    "7p": [(-1, -1.2), (0, -0.85), (1, -0.5), *((x, y) for x in (-0.6, 0.6) for y in (0.45, 1.15))],
    "7s": [(0, -1.1), *((x, y) for x in (-1, 0, 1) for y in (0, 1.1))],
    "8p": [(x, y) for x in (-0.65, 0.65) for y in (-1.2, -0.4, 0.4, 1.2)],
    "8s": [(x, y) for x in (-1.1, -0.38, 0.38, 1.1) for y in (-0.8, 0.8)],
    "9": [(x, y) for x in (-1, 0, 1) for y in (-1.1, 0, 1.1)],
}
_DOT_RADII = {1: 30, 2: 18, 3: 13, 4: 15, 5: 13, 6: 11.5, 7: 10, 8: 10.5, 9: 10.5}


def invent(name: str, chance: Chance) -> Floats | None:
    """None if no font for it is installed."""
    if not brush_fonts():
        return None
    sheet, rank, suit = Sheet(chance), name[0], name[1]
    if rank == "0":
        sheet.dark = sheet.green = sheet.red
    if name == JOKER:
        pictures.joker(sheet, chance)
    elif suit == "f":
        pictures.flower(sheet, int(rank), chance)
    elif suit == "z":
        _honour(sheet, name, chance)
    else:
        {"m": _characters, "p": _dots, "s": _bamboo}[suit](sheet, int(rank) or 5, chance)
    return carved(sheet.ink, chance) if sheet.is_whole else None


def _characters(sheet: Sheet, rank: int, chance: Chance) -> None:
    tall = chance.uniform(28, 42)
    size = complex(chance.uniform(44, 66), tall)
    if rank == 8 and chance.odds(0.7):
        _brushed_eight(sheet, 1j * (tall / 2 - 46), size / 2, chance)
    else:
        sheet.write(_NUMERALS[rank - 1], 1j * (tall / 2 - 46), size, sheet.dark)
    sheet.write("萬萬万", 1j * (tall / 2 + 2), complex(chance.uniform(44, 64), 88 - tall), sheet.red)


def _brushed_eight(sheet: Sheet, at: complex, half: complex, chance: Chance) -> None:
    """Japanese makers barb its left stroke and sweep its right one, which makes it much like a nine."""
    peak, weight = chance.uniform(-0.15, 0.25), chance.uniform(2.5, 6)
    head = complex(chance.uniform(-0.45, -0.15), chance.uniform(-0.5, 0.3))
    left = [head + chance.uniform(0, 0.6) * (0.2 + 1j), head, complex(-0.6, 0.6), complex(-1, 0.9)]
    shoulder = complex(peak - chance.uniform(0, 0.5) * chance.odds(0.6), -0.75)
    right = [shoulder, complex(peak, -1), complex(peak + 0.15, -0.1), complex(peak + 0.42, 0.55), 1 + 0.8j]
    for stroke, widths in ((left, (0.7, 1.2, 0.6)), (right, (0.6, 0.8, 1.1, 1.4))):
        shaken = [point + chance.offset(0.05) for point in stroke]
        points = [at + complex(point.real * half.real, point.imag * half.imag) for point in shaken]
        for n, width in enumerate(widths):
            sheet.line(points[n : n + 2], weight * width, sheet.dark)
            sheet.disc(points[n], weight * width / 2, sheet.dark)


def _places(rank: int, suit: str) -> list[complex]:
    return [complex(22 * x, 28 * y) for x, y in _PLACES.get(f"{rank}{suit}") or _PLACES[str(rank)]]


def _pip_colours(sheet: Sheet, rank: int, usual: Colour, chance: Chance) -> list[Colour]:
    """Only a red five is ever a five that is red all over."""
    if rank == 5:
        other = chance.choice((usual, sheet.dark))
        return [usual, other, other, usual, sheet.red if chance.odds(0.85) else usual]
    return [sheet.any_colour() if chance.odds(0.4) else usual for _ in range(rank)]


def _dots(sheet: Sheet, rank: int, chance: Chance) -> None:
    radius = _DOT_RADII[rank] * chance.uniform(0.8, 1.05)
    rings = sorted(
        (chance.uniform(0.1, 0.9) for _ in range(chance.randint(0, 4) + 3 * (rank == 1))), reverse=True
    )
    petals = chance.choice((0, 0, 4, 5, 6, 8)) * (2 if rank == 1 else 1)
    for at, colour in zip(_places(rank, "p"), _pip_colours(sheet, rank, sheet.dark, chance), strict=True):
        sheet.disc(at, radius, colour)
        for n, share in enumerate(rings):
            sheet.disc(at, radius * share, (sheet.any_colour() if rank == 1 else colour) if n % 2 else PAPER)
        for petal in range(petals):
            middle = at + cmath.rect(radius * 0.58, math.tau * petal / petals)
            sheet.disc(middle, radius * (0.1 if rank == 1 else 0.2), colour if len(rings) % 2 else PAPER)


def _bamboo(sheet: Sheet, rank: int, chance: Chance) -> None:
    if rank == 1:
        pictures.bird(sheet, chance)
        return
    half = (12.5 if rank in (7, 9) else 18) * chance.uniform(0.85, 1.05)
    width, knots, is_hollow = chance.uniform(4, 10), chance.uniform(1, 1.7), chance.odds(0.6)
    for at, colour in zip(_places(rank, "s"), _pip_colours(sheet, rank, sheet.green, chance), strict=True):
        leans = rank == 8 and abs(at.real) < 11
        step = complex(-8 * np.sign(at.real * at.imag), half * 0.8) if leans else half * 1j
        sheet.line([at - step, at + step], width, colour)
        for share in (-0.9, 0, 0.9):
            sheet.line([at + step * share + side * width * knots / 2 for side in (-1, 1)], 3.5, colour)
        if is_hollow:
            sheet.line([at - step * 0.8, at + step * 0.8], width / 4, PAPER)


def _honour(sheet: Sheet, name: str, chance: Chance) -> None:
    colour = {"6z": sheet.green if chance.odds(0.8) else sheet.dark, "7z": sheet.red}.get(name, sheet.dark)
    if name == "5z":
        corner, width = complex(chance.uniform(22, 30), chance.uniform(32, 42)), chance.uniform(1.5, 5)
        for shrunk in (corner, corner - chance.uniform(0, 8) * (1 + 1j)):
            ring = [shrunk, shrunk.conjugate(), -shrunk, -shrunk.conjugate(), shrunk, shrunk.conjugate()]
            sheet.line(ring, width, colour)
    elif name in ("6z", "7z") and chance.odds(0.6):
        pictures.dragon(sheet, sheet.green if name == "6z" else colour, chance)
    else:
        sheet.write(_HONOURS[name], 0, complex(chance.uniform(50, 66), chance.uniform(58, 84)), colour)
