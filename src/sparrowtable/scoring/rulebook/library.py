"""Finds rule sets: the built-in ones by id, and a house's own by path."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from sparrowtable.scoring.building import BadKeyError
from sparrowtable.scoring.errors import RulesError, TextFileError, nearest, quoted
from sparrowtable.scoring.hand_cards.syntax import is_card
from sparrowtable.scoring.rulebook import house_toml, layers
from sparrowtable.scoring.rulebook.ruleset import RuleSet
from sparrowtable.scoring.text import LANGUAGES, Text
from sparrowtable.scoring.textfile import read_text

LARGEST_FILE = 256 * 1024
LONGEST_CHAIN = 8
_PLAYED_WITH_CARDS = "american"
_RULE_FILE_KEY = re.compile(r"(?m)^[^\w\n#]*(extends|hand_card)\b")
_FOLDER = Path(__file__).parents[1] / "rules"


@cache
def rule_ids() -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in _FOLDER.glob("*.toml")))


def load_rules(
    name: str | Path, changes: Mapping[str, Any] | None = None, *, encoding: str | None = None
) -> RuleSet:
    """A built-in rule set by its id or its name, in any case, or a house file by its path."""
    return _load(name, Path(), LONGEST_CHAIN, encoding).changed(changes or {})


def load_lone_file(path: Path) -> RuleSet:
    """A house file that someone has sent. It may extend a built-in rule set, but no other file."""
    return _house(path, LONGEST_CHAIN, None, is_lone=True)


def rules_from_text(text: str, origin: str) -> RuleSet:
    """A house file that came from elsewhere. It may extend a built-in rule set, but never a file."""
    own = _parsed(text, origin)
    if (parent := own.pop("extends", None)) is None:
        return RuleSet.assemble("house", "", _merged({}, own, origin), origin=origin)
    if parent not in rule_ids():
        raise _not_built_in(origin, parent)
    return RuleSet.assemble(parent, parent, _built_in_table(parent), own, origin=origin)


def built_in_id(name: str) -> str | None:
    """Of the rule set that has this id, or this name in any language."""
    return folded if (folded := _folded(name)) in rule_ids() else _ids_by_name().get(folded)


def nearest_rules(name: str) -> str:
    """A sentence that suggests what was meant."""
    place = re.sub("麻[將将雀]", "", _folded(name))
    alike = {key for said, key in _ids_by_name().items() if place and place in said and not name.isascii()}
    if alike:
        return (
            f"Did you mean {' or '.join(f'{key} ({_built_in_name(key).zh})' for key in sorted(alike)[:4])}?"
        )
    return nearest(_folded(name), rule_ids())


def _folded(name: str) -> str:
    words = unicodedata.normalize("NFKC", name).lower().replace("臺", "台").replace("_", " ").split()
    return "-".join(words)


@cache
def _ids_by_name() -> dict[str, str]:
    return {_folded(_built_in_name(key).say(language)): key for key in rule_ids() for language in LANGUAGES}


def _built_in_name(rule_id: str) -> Text:
    return Text.parse(_built_in_table(rule_id)["name"])


def _load(name: str | Path, folder: Path, links_left: int, encoding: str | None) -> RuleSet:
    if isinstance(name, str) and (_folded(name) in rule_ids() or not _is_file(folder / name)):
        if rule_id := built_in_id(name):
            return _built_in(rule_id)
        if not re.search(r"[./\\]", name):
            raise RulesError(f"No rule set is called {quoted(name)}. {nearest_rules(name)}")
    return _house(folder / name, links_left, encoding)


@cache
def _built_in(rule_id: str) -> RuleSet:
    return RuleSet.assemble(rule_id, rule_id, _built_in_table(rule_id))


@cache
def _built_in_table(rule_id: str) -> layers.Table:
    own = tomllib.loads((_FOLDER / f"{rule_id}.toml").read_text(encoding="utf-8"))
    return _merged(_built_in_table(own.pop("extends")) if "extends" in own else {}, own, rule_id)


def _house(path: Path, links_left: int, encoding: str | None, *, is_lone: bool = False) -> RuleSet:
    own = _read(path, encoding)
    if "name" not in map(str.lower, own):
        own["name"] = path.stem
    parent = own.pop(next((key for key in own if key.lower() == "extends"), ""), None)
    if parent is None:
        if "patterns" not in own or "win" not in own:
            raise RulesError(
                f'{path.name}: say at its top which rule set it changes, as in: extends = "taiwan"'
            )
        return RuleSet.assemble(path.stem, "", _merged({}, own, path.name), origin=path.name)
    if not isinstance(parent, str):
        raise RulesError(f"{path.name}: extends: expected a rule set's id or a file, not {quoted(parent)}.")
    if is_lone and not built_in_id(parent):
        raise _not_built_in(path.name, parent)
    if not links_left:
        raise RulesError(
            f"{path.name}: extends: the files go round in a circle, or over {LONGEST_CHAIN} deep."
        )
    try:
        inherited = _load(parent, path.parent, links_left - 1, encoding).to_data()
    except RulesError as error:
        if links_left < LONGEST_CHAIN:
            raise
        raise RulesError(f"{path.name}: {error}") from None
    return RuleSet.assemble(
        path.stem, inherited["extends"], inherited["base"], inherited["changes"], own, origin=path.name
    )


def _not_built_in(origin: str, parent: object) -> RulesError:
    return RulesError(f"{origin}: extends: this version has no rule set {quoted(parent)}.")


def _merged(parent: layers.Table, own: layers.Table, origin: str) -> layers.Table:
    try:
        return layers.applied(parent, layers.combined(parent, {}, own))
    except BadKeyError as error:
        raise RulesError(f"{origin}: {error}") from error.__cause__


def _read(path: Path, encoding: str | None) -> layers.Table:
    try:
        text = read_text(path, limit=LARGEST_FILE, encoding=encoding)
    except TextFileError as error:
        raise RulesError(str(error)) from None
    if path.suffix.lower() == ".card" or (is_card(text) and not _RULE_FILE_KEY.search(text)):
        return {"extends": _PLAYED_WITH_CARDS, "hand_card": text or "\n"}
    return _parsed(text, path.name)


def _parsed(text: str, origin: str) -> layers.Table:
    try:
        return house_toml.parse(text)
    except ValueError as error:
        raise RulesError(f"{origin}: {error}") from None


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
