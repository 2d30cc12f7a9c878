"""Faces drawn afresh each time, from fonts and simple shapes, in more styles than the photos have."""

import cmath
import math

import numpy as np

from sparrowtable.models import JOKER
from sparrowtable.models.training.chance import Chance, Floats
from sparrowtable.models.training.render.lettering import brush_fonts
from sparrowtable.models.training.render.paints import carved
from sparrowtable.models.training.render.sheet import PAPER, Colour, Sheet

_NUMERALS = ("一壹", "二貳弐", "三叁参", "四", "五伍伍", "六", "七", "八", "九")
_HONOURS = {"1z": "東东", "2z": "南", "3z": "西", "4z": "北", "6z": "發发発", "7z": "中"}
_FLOWERS = ("春", "夏", "秋", "冬", "梅", "蘭兰", "菊", "竹")
_ENGLISH_FLOWERS = ("SPR", "SUM", "AUT", "WIN", "PLUM", "ORCHID", "MUM", "BAMBOO")
_PLANTS = "🌸🌺🌷🌹🌻🌼💐🌿🍀🎋🎍🌾🌲🌴🍁⚘🌱🌳🍂⛵🏯🎎👘🏺🐟🦋"
_BIRDS, _DRAGONS, _JESTERS = "🐦🕊🐓🦃🦅🦉🦆🐤", "🐉🐲", "🃏🤡🐉👺★🎭"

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
        _joker(sheet, chance)
    elif suit == "f":
        _flower(sheet, int(rank), chance)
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
        sheet.write(_BIRDS, 0, 62 + 80j, sheet.green if chance.odds(0.7) else sheet.any_colour())
        for _ in range(chance.randint(0, 4)):
            sheet.disc(chance.offset(14), chance.uniform(2, 5), sheet.red)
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
    elif name in ("6z", "7z") and chance.odds(0.5):
        _dragon(sheet, sheet.green if name == "6z" else colour, chance)
    else:
        sheet.write(_HONOURS[name], 0, complex(chance.uniform(50, 66), chance.uniform(58, 84)), colour)


def _dragon(sheet: Sheet, colour: Colour, chance: Chance) -> None:
    """American sets draw the beast, all in one colour, in place of its character."""
    if chance.odds(0.2):
        sheet.write(_DRAGONS, 0, complex(chance.uniform(44, 64), 82), colour)
        return
    along, girth = np.linspace(0, 1, 32), chance.uniform(3, 7.5)
    phases = along * math.tau * chance.uniform(1, 2.6) + chance.uniform(0, math.tau)
    coils = chance.uniform(7, 18) * np.sin(phases) + 1j * chance.uniform(0, 9) * np.cos(phases)
    spine = (coils + 1j * chance.uniform(56, 76) * (along - 0.48)).tolist()
    for at, share in zip(spine, along, strict=True):
        sheet.disc(at, girth * (1.1 - 0.7 * share**2), colour)
        if chance.odds(0.6):
            sheet.line([at, at + chance.direction() * girth * chance.uniform(1.2, 2)], 1.6, colour)
    for root in [spine[0]] * chance.randint(2, 5) + chance.sample(spine, chance.randint(3, 6)):
        knee = root + chance.direction() * chance.uniform(5, 12)
        paw = knee + chance.offset(4)
        sheet.line([root, knee, paw], chance.uniform(2, 5), colour)
        for _ in range(3):
            sheet.line([paw, paw + chance.direction() * 5], 1.4, colour)
    for at in chance.choices(spine, k=chance.randint(0, 60)):
        sheet.disc(at + chance.offset(girth / 3), chance.uniform(0.5, 1.3), PAPER)


def _flower(sheet: Sheet, rank: int, chance: Chance) -> None:
    """With no name on it, a red or Chinese numeral makes it a season, and a blue one a plant."""
    _plant(sheet, chance)
    side, number, is_season = chance.choice((-1, 1)), (rank - 1) % 4, rank <= 4
    is_named, size = chance.odds(0.55), chance.uniform(20, 32)
    colour = sheet.any_colour() if is_named else sheet.red if is_season else sheet.blue
    if is_named and chance.odds(0.1):
        sheet.spell(_ENGLISH_FLOWERS[rank - 1], complex(side * 12, -38), 42 + 14j, sheet.any_colour())
    elif is_named:
        corner = complex(side * (34 - size / 2), size / 2 - 46)
        sheet.write(_FLOWERS[rank - 1], corner, size * (1 + 1j), sheet.any_colour())
    corner, size = complex(-side * chance.uniform(16, 26), chance.uniform(-37, -29)), chance.uniform(16, 25)
    if is_season and chance.odds(0.2 if is_named else 0.7):
        sheet.write(_NUMERALS[number][0], corner, size * (1.1 + 0.9j), colour)
    elif not is_named or chance.odds(0.7):
        sheet.spell(str(number + 1), corner, size * complex(0.65 if number else 0.35, 1), colour)


def _plant(sheet: Sheet, chance: Chance) -> None:
    """It is alike for all eight, because no two makers agree on which flower has which picture."""
    if chance.odds(0.35):
        sheet.write(_PLANTS, 12j, 56 + 62j, sheet.green if chance.odds(0.6) else sheet.any_colour())
    else:
        root = complex(chance.gauss(0, 4), chance.uniform(22, 42))
        tips = [
            complex(chance.uniform(-28, 28), chance.uniform(-16, 38)) for _ in range(chance.randint(3, 9))
        ]
        for tip in [*tips, complex(chance.gauss(0, 7), chance.uniform(-42, -10))]:
            bend = (root + tip) / 2 + chance.offset(6)
            sheet.line([root, bend, tip], chance.uniform(1.5, 4), sheet.green)
            for at in (bend, tip)[: chance.randrange(3)]:
                sheet.line([at, at + chance.offset(6)], chance.uniform(2, 5), sheet.green)
        if chance.odds(0.25):
            sheet.line([root - 9, root + 9], chance.uniform(5, 12), sheet.any_colour())
    for _ in range(chance.choice((0, 1, 1, 1, 2, 3))):
        bloom, size = 12j + chance.offset(8), chance.uniform(2, 5.5)
        colour, hollow = sheet.red if chance.odds(0.7) else sheet.any_colour(), chance.choice((0, 0.55))
        for petal in range(5):
            at = bloom + cmath.rect(1.5 * size, math.tau * petal / 5)
            sheet.disc(at, size, colour)
            sheet.disc(at, size * hollow, PAPER)


def _joker(sheet: Sheet, chance: Chance) -> None:
    style = chance.random()
    if style < 0.15:
        sheet.write("飛飞", 0, 60 + 76j, sheet.any_colour())
    elif style < 0.3:
        sheet.write("百", -22j, 44 + 40j, sheet.red)
        sheet.write("搭", 22j, 48 + 42j, sheet.red)
    else:
        edge = chance.choice((-1, -1, 1))
        sheet.spell(chance.choice(("JOKER", "JOKER", "Joker")), 36j * edge, 62 + 17j, sheet.any_colour())
        if chance.odds(0.3):
            sheet.disc(-8j * edge, chance.uniform(20, 30), sheet.any_colour())
        sheet.write(_JESTERS + _PLANTS[:6], -10j * edge, 54 + 58j, sheet.any_colour())
