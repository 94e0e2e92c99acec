"""`NAME.toml`: the whole current state, for people to read and edit."""

import os
import re
import time
import zlib
from pathlib import Path
from typing import NamedTuple

import tomli_w

from firefight.rules.fight.encounter import SECTIONS, Encounter
from firefight.rules.fight.placing import with_site_applied
from firefight.rules.fight.references import linked
from firefight.rules.fight.settings import Settings
from firefight.rules.loading import from_document, heading, settings_as_saved
from firefight.rules.schema.annotations import Count
from firefight.rules.schema.documents import Document, Shelves, plain, written
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import read
from firefight.rules.schema.values import cached_by_identity
from firefight.rules.schema.words import key, whole_number
from firefight.saves.files.disk import entry_text
from firefight.saves.files.line_numbers import with_lines
from firefight.saves.files.reading import decode, parse_toml
from firefight.saves.migrations import format_1

FORMAT = 2
FROM_FORMAT_1 = "1-"
"""The id of a fight that was made in format 1 starts with this."""
OPENING = "# A Firefight save. You may edit it, even while it is open: the edit becomes a step that can be undone.\n"
# Without a last line, a file cut off between two combatants would look like a whole one.
CLOSING = "\n# End of the fight.\n"
_CHECKSUM = re.compile(rb'^checksum = "([0-9a-f]{8})"\n', re.M)
_ENTRY = re.compile(r"(?=\n\[\[(?:combatant|system|zone|device|absent)\]\]\n)")


class NewerFormat(Refusal):
    """A file that only a later release can read. It must be left as it is."""


class Bookmark(NamedTuple):
    """Where in its history a fight stands."""

    last_step: int = 0
    """The id of the step."""
    step: int = 0
    """How many actions are in effect."""


class Origin(NamedTuple):
    """What tells one fight from another, wherever its files are copied."""

    fight_id: str = ""
    made: int = 0
    """In milliseconds since 1970. For a fight of format 1, it is when that format last saved it."""
    prep: str = ""
    """The prep file that it was started from."""

    @classmethod
    def new(cls, prep: str) -> "Origin":
        return cls(new_token(), time.time_ns() // 10**6, prep)

    @property
    def is_from_format_1(self) -> bool:
        """A fight of format 1 does not say which fight it follows."""
        return self.fight_id.startswith(FROM_FORMAT_1)


class Snapshot(NamedTuple):
    encounter: Encounter
    place: Bookmark
    origin: Origin = Origin()
    mark: str = ""
    """The last step's mark, which no other copy of the fight has for a step of that id."""
    format: int = FORMAT
    edited: bool = False
    remarks: tuple[str, ...] = ()
    """Notices about anything that had to be migrated."""


def new_token() -> str:
    return os.urandom(4).hex()


class Writer:
    """Keeps the text of each unchanged combatant, so that a save costs what changed and no more."""

    def __init__(self) -> None:
        self._texts: dict[int, tuple[object, str]] = {}

    def text(self, state: Snapshot) -> str:
        own = {name: value for name, value in {**state.origin._asdict(), "mark": state.mark}.items() if value}
        top = OPENING + tomli_w.dumps({"format": FORMAT, **state.place._asdict(), **own})
        body = self.body(state.encounter) + CLOSING
        return f'{top}checksum = "{checksum((top + body).encode())}"\n{body}'

    def body(self, encounter: Encounter) -> str:
        known = self._texts
        self._texts = {
            id(one): known.get(id(one)) or (one, _record_text(section, one)) for section, one in _entries(encounter)
        }
        top = tomli_w.dumps(heading(encounter)), _settings_text(encounter.settings)
        return "".join((*top, *(text for _, text in self._texts.values())))

    def adopt(self, encounter: Encounter, text: str) -> None:
        """Take the entries' text from an unedited snapshot, so that the first save is as quick as any."""
        texts = _ENTRY.split(text.removesuffix(CLOSING))[1:]
        self._texts = {id(one): (one, entry) for (_, one), entry in zip(_entries(encounter), texts, strict=True)}


@cached_by_identity(4)
def _settings_text(settings: Settings) -> str:
    return "\n" + tomli_w.dumps({"settings": settings_as_saved(settings)})


def _record_text(section: str, record: object) -> str:
    """An action leaves most of a sheet's lists and tables alone, so each has a text of its own."""
    values = written(record).items()
    simple = {name: value for name, value in values if isinstance(value, str | int | float)}
    parts = [_part_text(section, name, value) for name, value in values if name not in simple]
    parts.sort(key=lambda text: text.startswith("\n"))  # a key that came after a table's heading would belong to it
    return entry_text(section, simple) + "".join(parts)


@cached_by_identity(2_000)
def _part_text(section: str, name: str, value: object) -> str:
    """A list that fits on its lines is `name = [...]`. Anything else is a table, after an empty line."""
    text = tomli_w.dumps({section: {name: plain(value)}})
    return text.removeprefix(f"[{section}]\n") if text.startswith(f"[{section}]\n") else f"\n{text}"


def _entries(encounter: Encounter) -> list[tuple[str, object]]:
    return [(section, one) for section, name in SECTIONS.items() for one in getattr(encounter, name)]


def checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def text_of(data: bytes) -> str:
    """As Firefight wrote it, a snapshot is UTF-8. Once an editor has saved it, it is a file like any other."""
    return data.decode(errors="replace") if _is_sealed(data) else decode(data)


def _is_sealed(data: bytes) -> bool:
    stated = _CHECKSUM.search(data)
    return bool(stated and stated[1].decode() == checksum(data.replace(stated[0], b"", 1)))


def check_format(text: str) -> None:
    """Refuse a newer format before parsing, since it may be anything from its second line on."""
    stated = re.search(r"""^format ?= ?["']?(\d{1,9})""", text[:2000], re.M | re.I)
    if stated and int(stated[1]) > FORMAT:
        raise _newer(int(stated[1]))


def _newer(number: int) -> NewerFormat:
    return NewerFormat(
        f"It is in format {number}, which is newer than this Firefight reads ({FORMAT}). "
        "Upgrade Firefight to open it. The file has not been touched."
    )


def is_snapshot(document: Document) -> bool:
    return "format" in map(key, document)


def parse(text: str, path: Path, shelves: Shelves | None = None, document: Document | None = None) -> Snapshot:
    """`path` is the fight's file, whose name and date stand in for what format 1 did not record."""
    document = parse_toml(text, limited=False) if document is None else document
    own = {key(word): value for word, value in document.items() if key(word) in _OWN_KEYS}
    if "format" not in own:
        raise Refusal(f"Its format line is missing. Put format = {FORMAT} at the top.")
    if whole_number(own["format"]) > FORMAT:
        raise _newer(whole_number(own["format"]))
    if not (number := read(Count, own["format"])):
        raise Refusal(f"There is no format 0. Write format = {FORMAT}.")
    edited, remarks = not _is_sealed(text.encode()), tuple[str, ...]()
    rest = {word: value for word, value in document.items() if key(word) not in _OWN_KEYS}
    place = Bookmark(*(max(0, whole_number(own.get(name, 0))) for name in Bookmark._fields))
    fight_id, prep, mark = (read(str, own.get(name, "")) for name in ("fight_id", "prep", "mark"))
    if number == 1:
        remarks = () if edited else tuple(format_1.remarks(rest))
        rest = format_1.migrated(format_1.without_fractions(rest) if remarks else rest, (path.stem, Path(prep).stem))
    with with_lines(text):
        encounter = from_document(rest, shelves, saved=True)
    if number == 1:
        encounter = format_1.with_one_acting_turn(encounter)
    origin = Origin(fight_id, whole_number(own.get("made", 0)), prep)
    if not fight_id:
        stand_in = checksum(f"{encounter.seed} {path.stem}".encode(errors="replace"))
        origin = Origin(FROM_FORMAT_1 + stand_in, _last_saved(path), prep)
    # Whoever edits the file may delete someone whom another sheet points at.
    return Snapshot(
        with_site_applied(linked(encounter)[0]) if edited else encounter, place, origin, mark, number, edited, remarks
    )


def _last_saved(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns // 10**6
    except OSError:
        return 0


_OWN_KEYS = ("format", "checksum", "mark", *Origin._fields, *Bookmark._fields)
