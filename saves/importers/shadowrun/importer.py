"""What the shared readers need to know about Shadowrun."""

import re
from collections.abc import Collection, Iterator

from firefight.rules.schema.words import counted
from firefight.rules.shadowrun import tables
from firefight.rules.shadowrun.game import GAME
from firefight.rules.shadowrun.sheet import Sheet
from firefight.saves.importers.findings import Draft
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.shadowrun import armor, derived, specialists, weapons
from firefight.saves.importers.text import words

_OTHER_SPELLINGS = (*"bqsciwemr", "bod", "qui", "qck", "str", "cha", "int", "wil", "will", "ess", "mag", "rea")
_LATER_EDITIONS = {
    **{"a": "agility", "agi": "agility", "agility": "agility", "l": "logic", "log": "logic", "logic": "logic"},
    **{"intuition": "intuition", "edge": "edge", "edg": "edge"},
}
_SPELLINGS = {
    **{word: stat for word in (*tables.STATS, *_OTHER_SPELLINGS) if (stat := tables.stat_name(word))},
    **{"quick": "quickness", "chr": "charisma", "react": "reaction"},
    **_LATER_EDITIONS,
}
_SPELL_CATEGORY = re.compile(r"^(?:combat|detection|health|illusion|manipulation)(?: spells)?: ?(?=[A-Za-z])", re.I)
_REFLEXES = re.compile(r"wired reflexes|boosted reflexes|synaptic acc|move-by-wire|increased? reflexes", re.I)


class ShadowrunImporter(Importer):
    game = GAME
    example = "Guard: B4 Q4 S4 C2 I3 W3, Firearms 4"
    needs = "Body and Quickness"
    spellings = _SPELLINGS
    skills = tables.SKILLS
    fractions = ("essence",)
    slash_boosts = False
    brackets_boost_skills = True
    roles = words(r"(?:(?:fe)?male )?(?:human|elf|dwarf|ork|troll)(?: (?:fe)?male)?")
    weapon_words = weapons.WEAPON_WORDS
    armor_words = armor.ARMOR_WORDS
    implant_words = re.compile(rf"{_REFLEXES.pattern}|cyber(?!.implant)|smartlink|datajack|dermal|muscle|\bMPCP", re.I)
    numbers = re.compile(rf"{weapons.DAMAGE.pattern}|\b\d{{1,2}}/\d{{1,2}}\b|\d[dD]6")

    def edition(self, draft: Draft) -> str:
        later = draft.stats.keys() & _LATER_EDITIONS.values()
        if "body" in draft.stats and (len(later) > 1 or (later and "quickness" not in draft.stats)):
            return "Shadowrun's fourth edition or later (it has Agility, Logic, Intuition or Edge)"
        if draft.hints.get("first edition") and not draft.hints.get("second edition"):
            return "Shadowrun's first edition (it has damage codes such as 6M2)"
        return ""

    def enough(self, stats: Collection[str]) -> bool:
        return "body" in stats and ("quickness" in stats or "reaction" in stats)

    def stat_label(self, stat: str) -> str:
        return stat.title()

    def take_fields(self, draft: Draft, item: str) -> str:
        return derived.take_fields(draft, item)

    def split_weapon(self, item: str) -> tuple[str, str] | None:
        return weapons.split_weapon(item)

    def read_weapon(self, draft: Draft, name: str, details: str) -> None:
        weapons.read_weapon(draft, name, details)

    def read_armor(self, draft: Draft, item: str, *, listed_as_armor: bool) -> bool:
        return armor.read_armor(draft, item, listed_as_armor=listed_as_armor)

    def read_other(self, draft: Draft, section: str, item: str) -> bool:
        if _REFLEXES.search(item):
            draft.hints["reflexes"] = item
        specialists.read_deck(draft, item)
        return specialists.read_spell(draft, _SPELL_CATEGORY.sub("", item))

    def finish(self, draft: Draft) -> None:
        for stat in draft.stats.keys() & _LATER_EDITIONS.values():
            draft.puzzle(f"{stat.title()} {draft.stats.pop(stat):g}", "not a second-edition attribute")
        derived.settle_reaction(draft)
        weapons.settle_skills(draft)
        armor.settle_armor(draft)

    def describe(self, sheet: Sheet) -> Iterator[str]:
        pools = {"Combat": sheet.combat_pool, "Magic": sheet.magic_pool, "Hacking": sheet.hacking_pool}
        given = [f"{name} Pool {dice}" for name, dice in pools.items() if dice is not None]
        karma = [f"Karma {sheet.karma}"] if sheet.karma else []
        yield ", ".join([f"initiative {sheet.base_reaction} + {sheet.initiative_dice}d6", *given, *karma])
        for weapon in sheet.weapons:
            shots = weapon.shots and counted(weapon.shots, "shot")
            parts = (
                *(
                    weapon.damage,
                    tables.title(weapon.skill),
                    weapon.modes,
                    shots,
                ),
                *(weapon.reach and f"reach {weapon.reach}", weapon.ammo != "standard" and weapon.ammo),
                weapon.compensation and f"recoil compensation {weapon.compensation}",
                *(*weapon.modifiers, weapon.notes and f"note: {weapon.notes}"),
            )
            yield f"{weapon.name}: {', '.join(str(part) for part in parts if part)}"
        for piece in sheet.armor:
            yield f"{piece.name}: armor {piece.ballistic}/{piece.impact}"
        if sheet.spells:
            yield ", ".join(f"{spell.name} at Force {spell.force}" for spell in sheet.spells)
        if deck := sheet.deck:
            defenses = f"Masking {deck.masking}, Hardening {deck.hardening}"
            yield f"deck: MPCP {deck.mpcp}, {defenses}, Response {deck.response}"
