"""The invented faces that are pictures: the bird, the dragons, the flowers and the joker."""

import cmath
import math

import numpy as np

from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.render.sheet import PAPER, Colour, Sheet

_FLOWERS = ("春", "夏", "秋", "冬", "梅", "蘭兰", "菊", "竹")
_ENGLISH_FLOWERS = ("SPR", "SUM", "AUT", "WIN", "PLUM", "ORCHID", "MUM", "BAMBOO")
_PLANTS = "🌸🌺🌷🌹🌻🌼💐🌿🍀🎋🎍🌾🌲🌴🍁⚘🌱🌳🍂⛵🏯🎎👘🏺🐟🦋"
_BIRDS, _DRAGONS, _JESTERS = "🐦🕊🐓🦃🦅🦉🦆🐤", "🐉🐲", "🃏🤡🐉👺★🎭"


def bird(sheet: Sheet, chance: Chance) -> None:
    """A sparrow or a peacock. It has two colours at least: a creature that has one is a dragon."""
    if chance.odds(0.55):
        sheet.write(_BIRDS, 0, 62 + 80j, sheet.green if chance.odds(0.7) else sheet.blue)
        for _ in range(chance.randint(1, 4)):
            sheet.disc(chance.offset(14), chance.uniform(2, 5), sheet.red)
        return
    side, eyes = chance.choice((1, -1)), chance.choice((PAPER, PAPER, sheet.red, sheet.blue))
    spread, lean, length = chance.uniform(0.3, 1), chance.gauss(0, 0.2), chance.uniform(36, 48)
    for _ in range(chance.randint(14, 40)):
        feather = (
            1j * side * cmath.rect(length * chance.uniform(0.6, 1), lean + spread * chance.uniform(-1, 1))
        )
        sheet.line([0.3 * feather, feather], chance.uniform(1.5, 4), sheet.green)
        sheet.disc(0.9 * feather, chance.uniform(0.8, 2.5), eyes)
    body = sheet.red if chance.odds(0.7) else sheet.any_colour()
    sheet.write(_BIRDS, complex(chance.gauss(0, 4), -18 * side), chance.uniform(38, 54) * (1 + 1.1j), body)


def dragon(sheet: Sheet, colour: Colour, chance: Chance) -> None:
    """American sets draw the beast, all in one colour, in place of its character. Most cut it in outline."""
    if chance.odds(0.12):
        sheet.write(_DRAGONS, 0, complex(chance.uniform(44, 64), 82), colour)
        return
    along, pen, is_hollow = np.linspace(0, 1, 48), chance.uniform(1.5, 3), chance.odds(0.75)
    phases = along * math.tau * chance.uniform(0.8, 2.2) + chance.uniform(0, math.tau)
    coils = chance.uniform(4, 16) * np.sin(phases) + 1j * chance.uniform(0, 9) * np.cos(phases)
    spine = coils + 1j * chance.uniform(54, 72) * (along - 0.47)
    girths = chance.uniform(4, 8.5) * (1.05 - chance.uniform(0.2, 0.7) * along**2)
    girths[0] *= chance.uniform(1, 1.5)
    if chance.odds(0.5):
        spine[-12:] = spine[-12] + chance.offset(5) * (1 - np.exp(0.45j * np.arange(12)))
    for root in [spine[0]] * chance.randint(1, 3) + chance.sample(spine.tolist(), chance.randint(3, 6)):
        _leg(sheet, root, pen, colour, chance)
    for inset, fill in ((0, colour), (pen, PAPER))[: 1 + is_hollow]:
        for at, girth in zip(spine, girths, strict=True):
            sheet.disc(at, max(0, girth - inset), fill)
    sides = 1j * np.exp(1j * np.angle(np.gradient(spine))) * girths
    spikes, scales = chance.choice((1, 1, 1.5)), colour if is_hollow else PAPER
    for n in range(0, len(spine), chance.randint(2, 5)):
        rib = [spine[n] - 0.8 * sides[n], spine[n] + chance.offset(1.5), spine[n] + spikes * sides[n]]
        sheet.line(rib, 0.7 * pen, scales)


def _leg(sheet: Sheet, root: complex, pen: float, colour: Colour, chance: Chance) -> None:
    reach = cmath.rect(chance.choice((1, -1)) * chance.uniform(9, 17), chance.gauss(0, 0.6))
    paw = root + reach + chance.offset(3)
    sheet.line([root, root + 0.7 * reach + chance.offset(2), paw], pen * chance.uniform(1, 2), colour)
    for spread in (-1, 0, 1):
        claw = cmath.rect(chance.uniform(4, 8), cmath.phase(reach) + spread * chance.uniform(0.6, 1.4))
        sheet.line([paw, paw + 0.6 * claw, paw + claw + chance.offset(1.5)], 0.8 * pen, colour)


def flower(sheet: Sheet, rank: int, chance: Chance) -> None:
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
    inward = (0 if is_named else chance.uniform(0, 8)) * complex(side, 0.6)
    corner = complex(-side * chance.uniform(16, 26), chance.uniform(-37, -29)) + inward
    size = chance.uniform(16, 27)
    if is_season and chance.odds(0.2 if is_named else 0.7):
        _tally(sheet, number + 1, corner, size, colour, chance)
    elif not is_named or chance.odds(0.7):
        sheet.spell(str(number + 1), corner, size * complex(0.65 if number else 0.35, 1), colour)


def _tally(sheet: Sheet, count: int, at: complex, size: float, colour: Colour, chance: Chance) -> None:
    """A Chinese numeral. Cut by hand, its strokes slope and bow, and a two may be as tall as a three."""
    if count == 4 or chance.odds(0.4):
        sheet.write("一二三四"[count - 1], at, size * (1.1 + 0.9j), colour)
        return
    half = cmath.rect(size / 2, chance.uniform(-0.3, 0.1))
    pitch, pen = 1j * size * chance.uniform(0.22, 0.38 if count == 3 else 0.6), chance.uniform(1.5, 4)
    for n in range(count):
        middle = at + (n - (count - 1) / 2) * pitch
        step = half * cmath.rect(1 if n == count - 1 else chance.uniform(0.35, 0.85), chance.gauss(0, 0.08))
        sheet.line([middle - step, middle + chance.offset(0.9), middle + step], pen, colour)


def _plant(sheet: Sheet, chance: Chance) -> None:
    """It is alike for all eight, because no two makers agree on which flower has which picture."""
    if chance.odds(0.35):
        sheet.write(_PLANTS, 12j, 56 + 62j, sheet.green if chance.odds(0.6) else sheet.any_colour())
    else:
        root = complex(chance.gauss(0, 4), chance.uniform(22, 42))
        tips = [
            complex(chance.uniform(-28, 28), chance.uniform(-24, 38)) for _ in range(chance.randint(3, 9))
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


def joker(sheet: Sheet, chance: Chance) -> None:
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
