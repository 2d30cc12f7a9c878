"""`sparrowtable read`: the tiles in photos."""

import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from sparrowtable.app.cli import hand_options
from sparrowtable.app.cli.options import FOLDER, data_option, json_option
from sparrowtable.app.cli.output import BAD_INPUT, BadInputError, print_json, print_message
from sparrowtable.app.cli.photo_hand import doubts, no_tiles, open_questions, photo_at
from sparrowtable.app.cli.photo_table import table_in_words, table_record
from sparrowtable.app.folders import house_tiles_folder
from sparrowtable.scoring import RuleSet, format_hand, format_tiles
from sparrowtable.vision import Detection, Photo, Reading, TileReader, propose_hand
from sparrowtable.vision.drawing import draw_reading
from sparrowtable.vision.hand_photo import read_hand
from sparrowtable.vision.outline import Picture
from sparrowtable.vision.questions import Questions, draft_under
from sparrowtable.vision.table.photo import read_table

_MANY_PHOTOS = 4
_USUAL_HAND = 14


@click.command("read")
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
@hand_options.rules_option
@click.option(
    "--table", is_flag=True, help="Read the rivers, sets, indicators and open hands of a whole table."
)
@json_option
@click.option("--draw", type=FOLDER, help="Save each photo there, marked with what was seen.")
@data_option
def command(
    photos: tuple[str, ...], rules: str | None, table: bool, as_json: bool, draw: Path | None, folder: Path
) -> None:
    """Name every face-up tile in each photo.

    A photo is JPEG, PNG, WebP, AVIF or HEIC. With --rules, also pick out the hand from whatever else is on
    the table.

    Tiles that were taught in the data folder are known too. A photo that cannot be read is reported and
    the rest go on; the exit status is then 2.
    """
    rule_set = None if rules is None else hand_options.chosen_rules(rules, (), None)
    reader = TileReader(house_tiles_folder(folder))
    drawings: set[Path] = set()
    failed = False
    for name in _with_progress(photos):
        reading = None
        try:
            photo = photo_at(Path(name))
            started = time.perf_counter()
            whole = read_table(reader, photo.picture, rule_set) if table else None
            reading, questions = _read(reader, photo.picture, rule_set, whole.reading if whole else None)
            if as_json:
                record = _record(reading, questions, photo.reduction) | (table_record(whole) if whole else {})
                print_json({"image": name, **record, "ms": round(1000 * (time.perf_counter() - started), 1)})
            elif whole and reading.tiles:
                click.echo("\n  ".join([f"{name}:", *table_in_words(whole)]))
            elif reading.tiles:
                click.echo(f"{name}: {_in_words(reading, questions)}")
            if draw:
                drawings.add(_save_drawing(photo, reading, draw / f"{Path(name).stem}.read.jpg", drawings))
            if not reading.tiles:
                raise no_tiles(Path(name))
        except BadInputError as fault:
            failed = True
            print_message(fault.message)
            if as_json and reading is None and len(photos) > 1:
                print_json({"image": name, "error": fault.message})
    if failed:
        sys.exit(BAD_INPUT)


def _read(
    reader: TileReader, picture: Picture, rules: RuleSet | None, of_the_table: Reading | None
) -> tuple[Reading, Questions | None]:
    if rules is None:
        return of_the_table or reader.read(picture), None
    if of_the_table:
        return of_the_table, Questions(draft_under(of_the_table, rules), rules)
    questions = read_hand(reader, picture, rules)
    return questions.draft.reading, questions


def _with_progress(photos: Sequence[str]) -> Iterable[str]:
    if len(photos) < _MANY_PHOTOS or not sys.stderr.isatty():
        yield from photos
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(
        console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
    ) as progress:
        yield from progress.track(photos, description="Reading")


def _record(reading: Reading, questions: Questions | None, reduction: float) -> dict[str, object]:
    proposal = questions.draft.proposal if questions else propose_hand(reading, _USUAL_HAND)
    record: dict[str, object] = {
        "tiles": format_tiles(reading.tiles),
        "backs": proposal.backs,
        "sure": reading.sure,
        "problems": sorted(reading.problems),
        "detections": [_as_record(seen, reduction) for seen in reading.detections],
    }
    if questions:
        record |= {"hand": format_hand(proposal.hand_as_shown), "hand_sure": questions.is_sure}
    return record


def _in_words(reading: Reading, questions: Questions | None) -> str:
    if questions:
        hand = format_hand(questions.draft.proposal.hand_as_shown)
        return " ".join(
            [hand, f"({'sure' if questions.is_sure else 'check it'})", *open_questions(questions)]
        )
    backs = propose_hand(reading, _USUAL_HAND).backs
    counts = f"{len(reading.tiles)} tiles" + (f", {backs} face down" if backs else "")
    return " ".join([f"{format_tiles(reading.tiles)} ({counts})", *doubts(reading)])


def _as_record(seen: Detection, reduction: float) -> dict[str, object]:
    outline = seen.outline.moved(reduction)
    return {
        "tile": "back" if seen.tile is None else str(seen.tile),
        "confidence": round(seen.confidence, 3),
        "doubtful": seen.doubtful,
        "alternatives": [str(tile) for tile in seen.alternatives],
        "box": [round(edge) for edge in outline.box],
        "corners": [[round(corner.real), round(corner.imag)] for corner in outline.corners],
    }


def _save_drawing(photo: Photo, reading: Reading, path: Path, taken: set[Path]) -> Path:
    if path in taken:
        path = path.with_stem(f"{path.stem}-{len(taken) + 1}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draw_reading(photo.picture, reading).save(path, quality=90)
    except OSError as fault:
        raise BadInputError(f"Cannot save in {str(path.parent)[-80:]!r}: {fault.strerror}.") from None
    return path
