"""`NAME.toml`: the whole current state, for people to read and edit."""

import re
import zlib
from collections.abc import Iterable
from typing import NamedTuple

import tomli_w

from firefight.rules.engine.loading import from_document, heading
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.systems import System
from firefight.rules.schema.annotations import Count
from firefight.rules.schema.documents import Document, Shelves, plain
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import read
from firefight.rules.schema.words import key, whole_number
from firefight.saves import migration
from firefight.saves.reading import decode, parse_toml

FORMAT = 1
OPENING = "# A Firefight save. You may edit it, even while it is open: the edit becomes a step that can be undone.\n"
# Without a last line, a file cut off between two combatants would look like a whole one.
CLOSING = "\n# End of the fight.\n"
_CHECKSUM = re.compile(rb'^checksum = "([0-9a-f]{8})"\n', re.M)
_ENTRY = re.compile(r"(?=\n\[\[(?:combatant|system)\]\]\n)")


class NewerFormat(Refusal):
    """A file that only a later release can read. It must be left as it is."""


class Place(NamedTuple):
    """Where in its history a fight stands."""

    last_step: int = 0
    """The id of the step."""
    step: int = 0
    """How many actions are in effect."""


class Snapshot(NamedTuple):
    encounter: Encounter
    place: Place
    prep: str = ""
    """The prep file that the fight was started from."""
    edited: bool = False
    remarks: tuple[str, ...] = ()
    """About anything that had to be migrated."""


def entry_text(section: str, table: Document) -> str:
    """One `[[section]]`. Left to itself, tomli-w would write a short one inline."""
    return f"\n[[{section}]]" + tomli_w.dumps({section: table}).removeprefix(f"[{section}]")


class Writer:
    """Keeps the text of each unchanged combatant, so that a save costs what changed and no more."""

    def __init__(self) -> None:
        self._texts: dict[int, tuple[object, str]] = {}

    def text(self, encounter: Encounter, place: Place, prep: str = "") -> str:
        known = self._texts
        self._texts = {id(one): known.get(id(one)) or (one, self._entry(one)) for one in encounter.everything}
        top = OPENING + tomli_w.dumps({"format": FORMAT, **place._asdict(), **({"prep": prep} if prep else {})})
        body = "".join((tomli_w.dumps(heading(encounter)), *(text for _, text in self._texts.values()), CLOSING))
        return f'{top}checksum = "{checksum((top + body).encode())}"\n{body}'

    def adopt(self, encounter: Encounter, text: str) -> None:
        """Take the entries' text from an unedited snapshot, so that the first save is as quick as any."""
        entries: Iterable[str] = _ENTRY.split(text.removesuffix(CLOSING))[1:]
        self._texts = {id(one): (one, entry) for one, entry in zip(encounter.everything, entries, strict=True)}

    @staticmethod
    def _entry(one: Combatant | System) -> str:
        return entry_text("combatant" if isinstance(one, Combatant) else "system", plain(one))


def checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def text_of(data: bytes) -> str:
    """As Firefight wrote it, a snapshot is UTF-8. Once an editor has saved it, it is a file like any other."""
    return data.decode(errors="replace") if _is_sealed(data) else decode(data)


def _is_sealed(data: bytes) -> bool:
    stated = _CHECKSUM.search(data)
    return bool(stated and stated[1].decode() == checksum(data.replace(stated[0], b"", 1)))


def check_format(text: str) -> None:
    """Before any parsing, since a later format may be anything from its second line on."""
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


def parse(text: str, shelves: Shelves | None = None, document: Document | None = None) -> Snapshot:
    document = parse_toml(text) if document is None else document
    own = {key(word): value for word, value in document.items() if key(word) in _OWN_KEYS}
    if "format" not in own:
        raise Refusal(f"Its format line is missing. Put format = {FORMAT} at the top.")
    if whole_number(own["format"]) > FORMAT:
        raise _newer(whole_number(own["format"]))
    if not read(Count, own["format"]):
        raise Refusal(f"There is no format 0. Write format = {FORMAT}.")
    edited = not _is_sealed(text.encode())
    rest = {word: value for word, value in document.items() if key(word) not in _OWN_KEYS}
    place = Place(*(max(0, whole_number(own.get(name, 0))) for name in Place._fields))
    remarks = () if edited else tuple(migration.remarks(rest))
    encounter = from_document(migration.migrated(rest) if remarks else rest, shelves, saved=True)
    return Snapshot(encounter, place, read(str, own.get("prep", "")), edited, remarks)


_OWN_KEYS = ("format", "checksum", "prep", *Place._fields)
