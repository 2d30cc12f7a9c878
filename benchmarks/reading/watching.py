"""Watches rendered video of seeded play at 1080p, in left-out designs. No labelled real video exists."""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

import cv2

from benchmarks.reading import SHARED
from benchmarks.reading.tables import fatcat, tidy
from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.games.play import Deed, Play
from sparrowtable.models.training.render.film import FRAME_SECONDS, Film
from sparrowtable.models.training.render.inks import Designs
from sparrowtable.scoring import RuleSet, load_rules
from sparrowtable.vision import TileReader
from sparrowtable.vision.watching.tracking import Tracker
from sparrowtable.vision.watching.watcher import Outlook, SeenWin, Watcher

FIRST_SEED, LAST_MOVES, IN_TIME, LOW_VIEWS = 7_000_000, 7, 3.0, 60
RULES = ("riichi", "riichi", "taiwan", "hk")


def rules_for(name: str) -> RuleSet:
    """Without the chrysanthemum, which no left-out design has."""
    rules = load_rules(name)
    return rules.changed({"tiles.bonus": "1234568f"}) if rules.tiles.bonus else rules


def films(first_seed: int, tilts: tuple[float, float] = (0, 25)) -> Iterator[tuple[int, Film]]:
    designs, rules = Designs(SHARED / "tiles", left_out=True), [rules_for(name) for name in RULES]
    for seed in count(first_seed):
        chance = Chance(seed)
        yield seed, Film(Play(rules[seed % len(rules)], chance), designs, chance, tilts)


def sides_of(film: Film, deed: Deed) -> set[int]:
    return {(move.seat + film.first_side) % 4 for move in film.play.moves if move.deed is deed}


def faults_of(win: SeenWin, outlook: Outlook, film: Film) -> list[str]:
    """With a heap, it is right to ask who threw."""
    play, hand = film.play, win.hand
    discarder = None if play.discarder is None else (play.discarder + film.first_side) % 4
    dora = [move.tiles[0].kind for move in play.moves if move.deed is Deed.TURNS_AN_INDICATOR]
    pairs = {
        "winner": ({win.side}, sides_of(film, Deed.WINS)),
        "hand": (tidy(hand.draft.proposal.hand), tidy(play.hand)),
        "payer": (
            hand.discarder if hand.knows_who_pays else "asked",
            discarder if play.has_dora else "asked",
        ),
        "dora": (sorted(tile.kind for tile in win.indicators if play.has_dora), sorted(dora)),
        "riichi": (set(outlook.riichi), sides_of(film, Deed.PAYS_A_STICK)),
    }
    return [f"{name} {found}, not {wanted}" for name, (found, wanted) in pairs.items() if found != wanted]


def is_sure(win: SeenWin, outlook: Outlook, film: Film) -> bool:
    """Nothing would be asked, or pointed out, before Confirm."""
    is_told = (win.hand.knows_who_pays and win.has_plain_indicators) or not film.play.has_dora
    return win.hand.is_sure and is_told and outlook.riichi == outlook.plain_riichi


def watch(film: Film, reader: TileReader, *, whole: bool) -> tuple[Counter[str], list[str]]:
    watcher, tally, faults = Watcher(reader, film.play.rules), Counter[str](), []
    declared, ready = sides_of(film, Deed.PAYS_A_STICK), sides_of(film, Deed.SHOWS_A_READY_HAND)
    said, first_deal = set(), None
    for shot in film.shots(None if whole else LAST_MOVES):
        started = time.process_time()
        outlook = watcher.see(shot.picture, shot.time)
        if whole:
            tally.update(cpu=time.process_time() - started, seconds=FRAME_SECONDS)
        first_deal = first_deal if shot.is_over else outlook.deal
        is_ending = shot.still_since is not None
        news = {("riichi", side) for side in outlook.riichi} | {("win", win.side) for win in outlook.wins}
        news |= {("draw", outlook.ready)} if outlook.ready else set()
        for kind, what in news - said:
            if kind == "win" and is_ending and film.play.winner is not None and not tally["suggested"]:
                win = outlook.wins[-1]
                wrong, delay = faults_of(win, outlook, film), shot.time - shot.still_since
                sure = is_sure(win, outlook, film)
                tally.update(suggested=1, sure=sure, right=not wrong and delay <= IN_TIME)
                tally.update(wrong_and_sure=bool(wrong) and sure, delay=delay)
                faults += [f"{'SURE' if sure else 'unsure'}: {fault}" for fault in wrong]
                faults += [f"late: {delay} s"] * (delay > IN_TIME)
            elif kind == "draw" and what == ready:
                tally.update(draws_right=1)
            elif not (kind == "riichi" and what in declared):
                tally.update({"false": 1, "false_in_whole": whole})
                faults.append(f"false {kind} {what} at {shot.time} s")
        said |= news
    faults += ["no suggestion"] * (film.play.winner is not None and not tally["suggested"])
    tally.update(hands=1, wins=film.play.winner is not None, draws=bool(ready), whole=whole)
    tally.update(cleared=whole and outlook.deal != first_deal and not outlook.wins)
    return tally, faults


def measure_standing_hands(reader: TileReader, first_seed: int) -> None:
    """From too low, where the near hand shows its faces. In a real photo, any named face counts."""
    in_play, leaks = load_rules("taiwan").tiles.copies, Counter[str]()
    for _, film in islice(films(first_seed, (25, 65)), LOW_VIEWS):
        table = Tracker(reader, in_play).see(next(film.shots(25)).picture, 0)
        named = (
            [seen for seat in table.seats for seen in (*seat.own.detections, *seat.river)] if table else []
        )
        outlines = [seen.outline for seen in named if seen.tile]
        leaks["rendered"] += any(o.holds(point) for o in outlines for point in film.standing.tolist())
    for case in fatcat():
        table = Tracker(reader, in_play).see(case.picture, 0)
        leaks.update(photos=1, real=bool(table and table.faces))
    print(f"standing tiles named in {leaks['rendered']}/{LOW_VIEWS} rendered views")
    print(f"tiles named in {leaks['real']}/{leaks['photos']} photos from a seat")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wins", type=int, default=200)
    parser.add_argument("--whole", type=int, default=15, help="hands that are watched from deal to shuffle")
    parser.add_argument("--standing", action="store_true", help="try cameras that are too low, instead")
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    options, total, by_rules = parser.parse_args(), Counter[str](), Counter[tuple[str, str]]()
    cv2.setNumThreads(1)
    reader = TileReader()
    if options.standing:
        measure_standing_hands(reader, options.seed)
        return
    for seed, film in films(options.seed):
        whole, name = total["whole"] < options.whole, film.play.rules.id
        if total["wins"] >= options.wins and not whole:
            break
        if film.play.winner is None and not whole:
            continue
        tally, faults = watch(film, reader, whole=whole)
        total.update(tally)
        by_rules.update({(name, key): tally[key] for key in ("wins", "right")})
        if tally["wins"] and total["wins"] % 25 == 0:
            print(f"so far {total['right']}/{total['wins']}", flush=True)
        for fault in faults:
            print(f"  {seed} {name} {fault}", flush=True)
    print(
        f"wholly right within {IN_TIME:.0f} s: {total['right']}/{total['wins']}",
        *(f"{name} {by_rules[name, 'right']}/{by_rules[name, 'wins']}" for name in dict.fromkeys(RULES)),
        f"suggested {total['suggested']}, mean delay {total['delay'] / max(total['suggested'], 1):.2f} s",
        f"sure {total['sure']}, wrong and sure {total['wrong_and_sure']}",
        f"false suggestions: {total['false']} in {total['hands']} hands,"
        f" {total['false_in_whole']} in the {total['whole']} whole ones",
        f"draws with the ready seats right: {total['draws_right']}/{total['draws']}",
        f"cleared by the new wall: {total['cleared']}/{total['whole']}",
        f"share of one core: {total['cpu'] / max(total['seconds'], 1):.1%}",
        sep="\n",
    )


if __name__ == "__main__":
    main()
