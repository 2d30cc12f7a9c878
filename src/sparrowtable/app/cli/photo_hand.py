"""A photo as a hand to score, with notes on all that was assumed or is in doubt."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from sparrowtable.app.cli.output import BadInputError
from sparrowtable.app.folders import house_tiles_folder
from sparrowtable.scoring import Hand, RuleSet, Tile, format_hand, format_tiles
from sparrowtable.vision import (
    Assumption,
    Detection,
    Photo,
    PhotoError,
    Problem,
    Proposal,
    Reading,
    Role,
    TileReader,
    open_photo,
)
from sparrowtable.vision.hand_photo import read_hand
from sparrowtable.vision.proposal import with_win
from sparrowtable.vision.questions import Questions

_PROBLEMS = {
    Problem.NO_TILES: "No tiles were found.",
    Problem.TOO_SMALL: "The tiles are too small to be sure of: move the camera closer.",
    Problem.TOO_DARK: "The picture is too dark to be sure of.",
    Problem.CUT_OFF: "A row runs off the edge of the picture.",
    Problem.FIFTH_COPY: "There are more than four of one tile.",
    Problem.MAYBE_MORE: "Something that may be a tile was left out.",
}
_ASSUMPTIONS = {
    Assumption.WIN_APART: "Assumed that {win}, which lies apart, is the winning tile (see --win).",
    Assumption.WIN_SIDEWAYS: "Assumed that {win}, which lies sideways, is the winning tile (see --win).",
    Assumption.WIN_AT_END: "Assumed that {win}, at the end of the row, is the winning tile (see --win).",
    Assumption.SETS_CLAIMED: "Assumed that these sets were claimed: {claimed}.",
    Assumption.SETS_CONCEALED: "Every set lies apart and none is marked, so they were taken as concealed.",
    Assumption.INDICATORS: "Left out {indicator}, which may be indicators (give them with --dora or --wild).",
    Assumption.LEFT_OUT: "Tiles left out, away from the hand: {left_out}.",
}


def hand_from_photo(path: Path, rules: RuleSet, win: Tile | None, folder: Path) -> tuple[Hand, list[str]]:
    picture = photo_at(path).picture
    questions = read_hand(TileReader(house_tiles_folder(folder)), picture, rules)
    if not questions.draft.reading.tiles:
        raise no_tiles(path)
    proposal = questions.draft.proposal
    if Assumption.HIDDEN_KONG_UNSEEN in proposal.assumptions:
        raise BadInputError(
            "A kong in the photo is all face down. Turn one of its tiles up, or type the hand."
        )
    hand = proposal.hand
    if win is not None and hand.win is None:
        hand = replace(hand, win=win)
    elif win is not None:
        overruled = with_win(proposal, win)
        if overruled is None:
            raise BadInputError(
                f"The winning tile {win} is not in the hand, read as {format_tiles(hand.tiles)}."
            )
        proposal, hand = overruled, overruled.hand
    return hand, [*open_questions(questions), *_assumptions(proposal)]


def photo_at(path: Path) -> Photo:
    try:
        return open_photo(path)
    except PhotoError as fault:
        raise BadInputError(str(fault)) from None


def no_tiles(path: Path) -> BadInputError:
    return BadInputError(f"No tiles were found in {path.name[-80:]!r}.")


def doubts(reading: Reading) -> list[str]:
    """About the whole picture."""
    return _doubts(reading.detections, reading.problems)


def open_questions(questions: Questions) -> list[str]:
    """About the hand alone."""
    notes = _doubts(questions.draft.proposal.in_hand, questions.problems)
    if questions.foreign_tiles:
        notes.append(f"This game is played without {format_tiles(questions.foreign_tiles)}.")
    if rival := questions.rival:
        effect = "is a win" if rival.alone_wins else "would be paid differently"
        notes.append(f"The hand may instead be {format_hand(rival.proposal.hand_as_shown)}, which {effect}.")
    if questions.lacks_flowers:
        notes.append("No flower is in the picture, and having none counts in this game.")
    return notes


def _doubts(detections: Collection[Detection], problems: Collection[Problem]) -> list[str]:
    faces = [seen for seen in detections if seen.tile is not None]
    unsure = [
        f"Tile {number} is doubtful: {seen.tile}, or else {next(iter(seen.alternatives))}."
        for number, seen in enumerate(faces, 1)
        if seen.doubtful
    ]
    return [*unsure, *(message for problem, message in _PROBLEMS.items() if problem in problems)]


def _assumptions(proposal: Proposal) -> list[str]:
    shown = {
        role.value: " ".join(format_tiles(part.tiles) for part in proposal.parts if part.role is role)
        for role in Role
    }
    shown["left_out"] = str(len(proposal.tiles(Role.ELSEWHERE)))
    return [
        note.format_map(shown) for assumed, note in _ASSUMPTIONS.items() if assumed in proposal.assumptions
    ]
