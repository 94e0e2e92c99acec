"""The last look at a block, for whatever would count in play and has not been put to the GM."""

import re

from firefight.rules.schema.words import key, listed, titled
from firefight.saves.importers.draft import NO_ITEM, Remark, SheetDraft
from firefight.saves.importers.findings import Block, Offer
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.parts.skills import is_narrower, nearest
from firefight.saves.importers.vocabulary import WORDS

_THINGS = ("gear", "cyberware", "owned", "powers", "weapons", "attacks", "armor", "notes")
_DICE = re.compile(r"\b\d{0,2}d(?:6|10)\b", re.I)


def finish(block: Block, draft: SheetDraft, importer: Importer) -> None:
    _unknown_skills(draft, importer)
    _numbers_in_notes(block, draft, importer)
    if "vehicle" not in draft.sheet:
        _missing(draft, importer)


def _unknown_skills(draft: SheetDraft, importer: Importer) -> None:
    used = {weapon.get("skill") for weapon in draft.sheet.get("weapons", ())}
    for name in draft.collected("unknown skills"):
        if key(name) not in used and not is_narrower(importer, name):
            near = titled(nearest(name, importer))
            offer = Offer("skill", name, near) if near else None
            draft.guess(f'no rule uses the skill "{name}"' + (f". The nearest is {near}" if near else ""), offer)
    for name, rating in draft.collected("specializations"):
        draft.guess(f"{name} {rating} is only a note, and no weapon is used with it")


def _numbers_in_notes(block: Block, draft: SheetDraft, importer: Importer) -> None:
    flagged = {remark.at for remark in draft.remarks if remark.verdict in ("Guessed", "Not understood")}
    read = {remark.at for remark in draft.remarks if remark.verdict == "Read"}
    for at, verdict, note, *_ in list(draft.remarks):
        if verdict != "Noted" or at in flagged or at == NO_ITEM or draft.hinted(at):
            continue
        draft.at = at
        text, a_thing = note[:1_000], at not in read and block[at].section in _THINGS
        counts = [importer.numbers, WORDS.pattern("rated")]
        counts += () if WORDS.pattern("no_guns").search(text) else [importer.words.pattern("makes")]
        if any(pattern.search(text) for pattern in (_DICE, importer.damage, *(counts if a_thing else ()))):
            draft.puzzle(note, "kept as a note, so it does not count in play")
            flagged.add(at)


def _missing(draft: SheetDraft, importer: Importer) -> None:
    weapons, fighting = draft.sheet.get("weapons", ()), importer.words.pattern("combat_skills")
    used = {weapon.get("skill") for weapon in weapons}
    had = {
        "weapon": weapons,
        "armor": draft.sheet.get("armor"),
        "combat skill": any(
            fighting.fullmatch(one) or one in used or is_narrower(importer, one) for one in draft.skills
        ),
    }
    if lacking := [part for part, has in had.items() if not has]:
        draft.remarks.append(Remark(NO_ITEM, "Missing", f"they have no {listed(lacking, 'or')}"))
