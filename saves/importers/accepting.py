"""From a draft to a sheet that `add` will take. A part that it would refuse is dropped, and reported."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from firefight.rules.fight.encounter import Settings
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import fields, shape
from firefight.rules.schema.documents import Document, plain
from firefight.rules.schema.errors import Refusal, printable
from firefight.rules.schema.reader import Reader, read
from firefight.rules.schema.words import key
from firefight.saves.importers.findings import Draft, Found
from firefight.saves.importers.importer import Importer

_LONGEST_NOTES = 2_000


def must_fit(count: int, room: int = limits.COMBATANTS) -> None:
    if count > room:
        raise Refusal(
            f"That is too many: a fight holds at most {limits.COMBATANTS} combatants"
            f"{f', and this one has room for {room}' * (room < limits.COMBATANTS)}. Import fewer."
        )


def accept(draft: Draft, importer: Importer, settings: Settings) -> Found:
    """Refuses only if no combatant is left."""
    game = importer.game
    draft.stats = _good_part(draft, "stats", draft.stats, importer, unsettled=True)
    if not importer.enough(draft.stats):
        raise Refusal(f"it needs {importer.needs}", draft.not_understood[:3])
    if not any(draft.stats.values()):
        raise Refusal("its stats are all 0. Fill them in")
    if not 1 <= draft.count <= limits.COMBATANTS:
        raise Refusal(f"its count is {draft.count}. Use 1 to {limits.COMBATANTS}")
    importer.finish(draft)
    if not printable(draft.name).strip():
        draft.name = "Unnamed"
        draft.guess("no name was found. Put one on the line above the stats")
    notes = "; ".join(dict.fromkeys(draft.notes))
    if len(notes) > _LONGEST_NOTES:
        draft.puzzle(notes[_LONGEST_NOTES:], f"notes are kept to {_LONGEST_NOTES:,} characters")
    parts = {"stats": draft.stats, "skills": draft.skills, "weapons": _told_apart(draft.weapons), "armor": draft.armor}
    parts |= {**draft.fields, "notes": notes[:_LONGEST_NOTES]}
    good = {name: _good_part(draft, name, value, importer) for name, value in parts.items()}
    sheet = read(game.sheet, {"name": draft.name, **{name: part for name, part in good.items() if part is not None}})
    for weapon in sheet.weapons:
        if problem := next(game.problems(evolve(sheet, weapons=(weapon,)), settings), None):
            draft.not_understood.append(f"{weapon.name} is left out: {problem}")
            sheet = evolve(sheet, weapons=tuple(other for other in sheet.weapons if other is not weapon))
    for problem in game.problems(sheet, settings):
        raise Refusal(problem)
    data: Document = plain(sheet)
    return Found(
        data | ({"count": draft.count} if draft.count > 1 else {}),
        tuple(_described(sheet, importer)),
        tuple(dict.fromkeys(draft.guessed)),
        tuple(dict.fromkeys(draft.not_understood)),
    )


def _good_part(draft: Draft, name: str, value: Any, importer: Importer, *, unsettled: bool = False) -> Any:
    kind = fields(importer.game.sheet)[name]

    def passes(part: object, label: str) -> bool:
        reader = Reader()
        reader.read(kind, part)
        if reader.problems:
            draft.not_understood.append(f"{label} is left out: {reader.problems[0]}")
        return not reader.problems

    form = shape(kind).form
    if form == "map":
        # Numbers such as BTM stand among the stats until the importer has settled them.
        own = {word for word in value if unsettled and not importer.game.stat_name(word)}
        most = list(value.items())[: limits.ITEMS]
        return {word: item for word, item in most if word in own or passes({word: item}, f"{word} {item}"[:60])}
    if form == "list":
        return [item for item in value[: limits.ITEMS] if passes([item], f"an entry of {name}")]
    return value if passes(value, name.replace("_", " ")) else None


def _told_apart(weapons: list[Document]) -> list[Document]:
    """Commands pick a weapon by name, so a second Knife is Knife 2."""
    taken: set[str] = set()
    for position, weapon in enumerate(weapons, 1):
        name = stem = printable(str(weapon["name"]))[: limits.NAME - 10].strip() or "Weapon"
        number = 1
        while key(name) in taken:
            number = number + 1 if number < 9 else max(number + 1, position)
            name = f"{stem} {number}"
        taken.add(key(name))
        weapon["name"] = name
    return weapons


def _described(sheet: Any, importer: Importer) -> Iterator[str]:
    yield ", ".join(f"{importer.stat_label(stat)} {value:g}" for stat, value in sheet.stats.items())
    if sheet.skills:
        names = {skill: "SMG" if skill == "smg" else skill.replace("_", " ").title() for skill in sheet.skills}
        yield ", ".join(f"{names[skill]} {rating}" for skill, rating in sheet.skills.items())
    yield from importer.describe(sheet)
    if sheet.notes:
        yield f"as notes only: {sheet.notes}"
