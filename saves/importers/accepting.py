"""From a block to a sheet that `add` will take. A part that it would refuse is dropped, and reported."""

from attrs import evolve

from firefight.rules.fight.settings import Settings
from firefight.rules.schema import limits
from firefight.rules.schema.documents import Document, Shelves, plain
from firefight.rules.schema.errors import Refusal, printable
from firefight.rules.schema.reader import read
from firefight.rules.schema.words import key
from firefight.saves.importers.account import account_for
from firefight.saves.importers.draft import NO_ITEM, SheetDraft
from firefight.saves.importers.findings import Block, Found, Item, ReviewLine
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.parts import doubts, guns
from firefight.saves.importers.parts.filling import fill
from firefight.saves.importers.parts.names import LONGEST_NAME
from firefight.saves.importers.parts.sections import items

_LONGEST_NOTES = 2_000
_TYPED_AS = {"other": "stats", "unknown": "stats", "notes": "gear", "owned": "gear"}


def accept(block: Block, importer: Importer, settings: Settings, shelves: Shelves) -> Found:
    draft = fill(block, importer, shelves)
    try:
        sheet, refused = _sheet(block, draft, importer, settings), ""
    except Refusal as refusal:
        sheet, refused = {"name": printable(draft.name).strip() or "An unnamed block"}, refusal.cause
    return Found(block, sheet, tuple(account_for(block, draft, importer)), refused)


def corrected(block: Block, entry: ReviewLine, text: str) -> Block:
    """Replace one line of the block's review with what the GM typed, which may start with a label like `Skills:`."""
    section = block[entry.span.start].section if entry.span else "stats"
    if section in ("name", "handle", "count", "side", "vehicle"):
        typed = [Item(section, text)]
    else:
        typed = list(items(text, _TYPED_AS.get(section, section)))
    return (*block[: entry.span.start], *typed, *block[entry.span.stop :])


def _sheet(block: Block, draft: SheetDraft, importer: Importer, settings: Settings) -> Document:
    game = importer.game
    if edition := importer.foreign(draft):
        raise Refusal(f"it is for {edition}")
    if not 1 <= draft.count <= limits.COMBATANTS:
        raise Refusal(f"its count is {draft.count}. Use 1 to {limits.COMBATANTS}")
    if "vehicle" not in draft.sheet:
        _must_be_a_person(draft, importer)
    shooting = guns.finish(draft, importer)
    importer.finish(draft)
    _number_duplicates(draft.sheet.get("weapons", []))
    if not printable(draft.name).strip():
        draft.name, draft.at = "Unnamed", 0
        draft.guess("no name was found. Put one on the line above the stats")
    sheet = read(game.sheet, {**draft.sheet, "name": draft.name, "notes": _notes(draft)}, draft.shelves)
    for given, weapon in zip(draft.each("weapons"), sheet.weapons, strict=True):
        if problem := next(game.problems(evolve(sheet, weapons=(weapon,)), settings), None):
            draft.take_back("weapons", given)
            draft.doubt(f"{weapon.name} is left out: {problem}")
            sheet = evolve(sheet, weapons=tuple(other for other in sheet.weapons if other is not weapon))
    for problem in game.problems(sheet, settings):
        raise Refusal(problem)
    data: Document = plain(sheet)
    doubts.finish(block, draft, importer)
    if first := guns.best(draft, shooting):
        data["weapons"].insert(0, data["weapons"].pop(first))
    return data | ({"count": draft.count} if draft.count > 1 else {})


def _must_be_a_person(draft: SheetDraft, importer: Importer) -> None:
    if "vehicle" in draft.hints:
        raise Refusal(f"a vehicle needs {importer.words['vehicle_needs']}")
    if not importer.enough(draft.stats):
        raise Refusal(f"it needs {importer.words['needs']}")
    if not any(draft.stats.values()):
        raise Refusal("its stats are all 0. Fill them in")


def _notes(draft: SheetDraft) -> str:
    notes = "; ".join(dict.fromkeys(remark.text for remark in draft.remarks if remark.verdict == "Noted"))
    if len(notes) > _LONGEST_NOTES:
        draft.at = NO_ITEM
        draft.puzzle(notes[_LONGEST_NOTES:], f"notes are kept to {_LONGEST_NOTES:,} characters")
    return notes[:_LONGEST_NOTES]


def _number_duplicates(weapons: list[Document]) -> None:
    """Commands pick a weapon by name, so a second Knife is Knife 2."""
    taken: set[str] = set()
    for position, weapon in enumerate(weapons, 1):
        name = stem = printable(str(weapon["name"]))[:LONGEST_NAME].strip() or "Weapon"
        number = 1
        while key(name) in taken:
            number = number + 1 if number < 9 else max(number + 1, position)
            name = f"{stem} {number}"
        taken.add(key(name))
        weapon["name"] = name
