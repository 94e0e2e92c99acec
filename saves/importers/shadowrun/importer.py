"""What the shared readers need to know about Shadowrun."""

import re
from collections.abc import Collection

from firefight.rules.shadowrun.game import GAME
from firefight.rules.shadowrun.sheet import tables
from firefight.saves.importers.draft import SheetDraft
from firefight.saves.importers.findings import Item
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.shadowrun import armor, derived, spells, weapons
from firefight.saves.importers.shadowrun.exports import foundry, generator
from firefight.saves.importers.shadowrun.vocabulary import SHADOWRUN

_OF_LATER_EDITIONS = SHADOWRUN["stats"].keys() - tables.STATS


def _enough(stats: Collection[str]) -> bool:
    return "body" in stats and ("quickness" in stats or "reaction" in stats)


def _edition(draft: SheetDraft) -> str:
    later = draft.stats.keys() & _OF_LATER_EDITIONS
    if "body" in draft.stats and (len(later) > 1 or (later and "quickness" not in draft.stats)):
        return "Shadowrun's fourth edition or later (it has Agility, Logic, Intuition or Edge)"
    if draft.hints.get("first edition") and not draft.hints.get("second edition"):
        return "Shadowrun's first edition (it has damage codes such as 6M2)"
    return ""


def _read_other(draft: SheetDraft, item: Item) -> bool:
    if item.section in ("spells", "stats") and spells.read_spell(draft, item):
        return True
    derived.note_reflexes(draft, item.text)
    if re.match(r"(?i)smart ?(?:gun )?link", item.text):
        draft.hint("smartlink", True)
    return False


def _finish(draft: SheetDraft) -> None:
    if "vehicle" in draft.sheet:
        return
    for stat in sorted(draft.stats.keys() & _OF_LATER_EDITIONS):
        draft.recall(stat)
        draft.puzzle(f"{stat.title()} {draft.stats.pop(stat):g}", "not a second-edition attribute")
    derived.finish_reaction(draft)
    derived.leave_the_rig_out(draft)
    weapons.finish_skills(draft)
    armor.finish_armor(draft)
    guns = [weapon for weapon in draft.sheet.get("weapons", ()) if weapon.get("shots") and "reach" not in weapon]
    if draft.recall("smartlink") and guns and not any("smartlink" in gun.get("modifiers", ()) for gun in guns):
        draft.doubt("no gun is marked as smart, so none has the smartlink. Add smartlink to a gun's details")


IMPORTER = Importer(
    game=GAME,
    words=SHADOWRUN,
    skills=tables.SKILLS,
    damage=weapons.DAMAGE,
    numbers=re.compile(rf"{weapons.DAMAGE.pattern}|\b\d{{1,2}}/\d{{1,2}}\b|\d[dD]6|(?i:\d ?ballistic|ballistic:? ?\d)"),
    enough=_enough,
    edition=_edition,
    stat_label=str.title,
    take_fields=derived.take_fields,
    split_weapon=weapons.split_weapon,
    read_weapon=weapons.read_weapon,
    read_armor=armor.read_armor,
    read_other=_read_other,
    finish=_finish,
    exports=(foundry.read_actor, generator.read_character),
)
