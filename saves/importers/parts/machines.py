"""Decks and vehicles, which are lists of ratings: `MPCP 8, Hardening 3`, `Handling 4, B/A 2/6`."""

import re
from functools import cache

from firefight.rules.schema.annotations import fields, shape
from firefight.rules.schema.documents import Document
from firefight.rules.schema.words import key
from firefight.saves.importers.draft import SheetDraft
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.text import bare, is_nothing, squeezed

_VALUE = r"(?:[-+]?\d{1,3}(?:,\d{3})++|[-+]?\d{1,6}+(?![.d]\d)|-(?!\d))"
_PROGRAM = re.compile(
    r"(?P<name>[^\W\d][A-Za-z /']{1,30}?)(?:[ (-]+(?P<before>(?-i:[LMSD]))\)?)?[ :(\[-]*+"
    r"(?:(?:rating|str|strength):? ?)?(?P<rating>\d{1,2})(?: ?\(?(?P<after>(?-i:[LMSD]))\b)?(?![\w.])",
    re.I,
)


@cache
def rating_pattern(importer: Importer, table: str) -> re.Pattern[str]:
    label = f"(?:{'|'.join(importer.words[table].values())})(?![A-Za-z])"
    return re.compile(
        rf"(?<![\w/])(?P<labels>{label}(?: ?/ ?{label})*+)(?: ?[:=(]| ?-(?=\d)(?<! -))? ?"
        rf"(?P<values>{_VALUE}(?: ?/ ?{_VALUE})*+)",
        re.I,
    )


def _ratings(importer: Importer, table: str, text: str) -> tuple[Document, str]:
    """Split the text into the ratings that the rules know and the rest. In `Speed 35/105` the first value counts."""
    found: Document = {}
    known = fields(shape(fields(importer.game.sheet)[table]).base)

    def taken(match: re.Match[str]) -> str:
        names = [importer.words.named(table, label.strip()) for label in match["labels"].split("/")]
        if whole := importer.words.named(table, match["labels"]):
            names = importer.words["spreads"].get(whole, [whole])
        values = [value.strip().replace(",", "") for value in match["values"].split("/")]
        for name, value in zip(names, values, strict=False):
            if name in known and value != "-":
                found.setdefault(name, int(value))
        return match[0] if len(values) > len(names) or not known.keys() >= set(names) else ""

    rest = rating_pattern(importer, table).sub(taken, text)
    return found, ", ".join(filter(_says_something, (squeezed(part) for part in re.split(r"[,;()\[\]|\n]", rest))))


def _says_something(text: str) -> bool:
    return any(map(str.isalnum, text)) and not is_nothing(text.rpartition(":")[2])


def read_vehicle(draft: SheetDraft, importer: Importer, text: str) -> None:
    ratings, rest = _ratings(importer, "vehicle", text)
    kind = importer.words.every("vehicle_kinds", f"{draft.name} {text}")
    draft.hint("vehicle", True)
    if draft.give("vehicle", kind | ratings) and kind:
        draft.guess("its kind, from its name and description")
    if rest:
        draft.note(rest)


def read_deck(draft: SheetDraft, importer: Importer, text: str, section: str, *, goes_on: bool) -> bool:
    """Read an item that is under a deck's label, names a deck's rating, or follows such an item in a list."""
    listed, marked = section in ("deck", "programs"), importer.words.pattern("deck_marks").search(text)
    if not (listed or marked or goes_on):
        return False
    deck, rest = _ratings(importer, "deck", text)
    if not (deck or listed or goes_on or (marked and section == "skills")):
        return False
    listed = listed or bool(marked)
    notes = []
    for part in filter(None, rest.split(", ")) if deck else [text]:
        program = _PROGRAM.match(part.rpartition(": ")[2] if re.search(r": [^\W\d]", part) else part)
        name = key(program["name"].replace("'", "")) if program else ""
        if program and (section == "programs" or importer.words.pattern("programs").fullmatch(bare(program["name"]))):
            deck.setdefault("programs", {})[name] = int(program["rating"])
            if name == "attack" and (level := program["before"] or program["after"]):
                deck["attack_level"] = level
        else:
            notes.append(part)
    if not deck and not rating_pattern(importer, "deck").search(text) and (not listed or _is_a_field(importer, text)):
        return False
    if deck:
        draft.give("deck", deck)
    if notes:
        draft.note(", ".join(notes))
    if section == "programs" and not deck:
        draft.puzzle(text, "a program needs a rating, so it is only a note")
    return True


def _is_a_field(importer: Importer, text: str) -> bool:
    """A deck's list often ends with the decker's pool or initiative."""
    return bool(re.search(r"(?i)\bpool\b|\binit", text) or importer.damage.search(text))
