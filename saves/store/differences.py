"""How two states differ, in words such as `Rook wounds: 3 to 7`, and an edit as a step."""

from typing import Any, NamedTuple

from firefight.rules.engine.questions import Answer
from firefight.rules.engine.rule_set import game_of
from firefight.rules.fight.encounter import SECTIONS, Encounter
from firefight.rules.fight.report import HEADLINE, Line, Report
from firefight.rules.fight.site import Zone
from firefight.rules.schema.annotations import (
    UNREMARKED,
    marked_fields,
)
from firefight.rules.schema.documents import Document
from firefight.rules.schema.words import shown, spoken
from firefight.saves.store import changes

_SHOWN_BY = {"loaded": "shots_left"}


def in_words(old: Encounter, new: Encounter) -> list[str]:
    said = []
    unremarked = {
        *marked_fields(Encounter, UNREMARKED),
        *marked_fields(Zone, UNREMARKED),
        *marked_fields(game_of(new).sheet, UNREMARKED),
    }
    for change in changes.between(old, new):
        section, *path = change["at"].split(".")
        if section in ("order", "absent") or unremarked & {*path[:2]}:
            continue
        (old_words, before), (new_words, after) = (_follow(state, section, path) for state in (old, new))
        if section != "fight" and len(path) == 1:
            said.append(f"{(after or before).name}: {'added' if after else 'removed'}")
        else:
            said.append(f"{' '.join(new_words if after is not None else old_words)}: {shown(before)} to {shown(after)}")
    return said


def _follow(encounter: Encounter, section: str, path: list[str]) -> tuple[list[str], Any]:
    """The value at a path, and what to call its place."""
    thing: Any = encounter
    words = []
    if section != "fight":
        thing = next((one for one in getattr(encounter, SECTIONS[section]) if one.id == path[0]), None)
        words, path = [thing.name if thing else ""], path[1:]
    for name in path:
        if isinstance(thing, tuple):
            thing = thing[int(name)]
            words[-1] = getattr(thing, "name", f"{words[-1]} {int(name) + 1}")
        else:
            thing = thing.get(name) if isinstance(thing, dict) else getattr(thing, _SHOWN_BY.get(name, name), None)
            words.append(spoken(name))
    return words, thing


class ResolvedAction(NamedTuple):
    """An action that has been resolved, ready to become a step."""

    encounter: Encounter
    report: Report
    command: str = ""
    answers: tuple[Answer, ...] = ()
    entries: tuple[Document, ...] = ()
    moves: tuple[str, ...] = ()


def resolved_edit(old: Encounter, new: Encounter, headline: str) -> ResolvedAction:
    return ResolvedAction(new, Report((Line(headline, tone="note", depth=HEADLINE), *map(Line, in_words(old, new)))))
