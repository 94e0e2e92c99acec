"""Shadowrun as a game: its sheets, mooks, boxes and downtime."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from attrs import evolve

from firefight.rules.commands.weapons import overrule_weapon
from firefight.rules.engine.effect_checks import effect_problems
from firefight.rules.engine.game import Game
from firefight.rules.fight.effects import Aftereffect
from firefight.rules.fight.weapons import weapon_problems
from firefight.rules.schema.annotations import Count, Rating
from firefight.rules.schema.documents import Document
from firefight.rules.schema.errors import refusals
from firefight.rules.schema.reader import read
from firefight.rules.schema.words import closest, key
from firefight.rules.shadowrun.sheet import tables
from firefight.rules.shadowrun.sheet.awakened import Spirit
from firefight.rules.shadowrun.sheet.character import MONITOR, Care, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import marked
from firefight.rules.shadowrun.sheet.damage_codes import one_code, parse_damage
from firefight.rules.shadowrun.sheet.gear import Vehicle
from firefight.rules.shadowrun.sheet.host import Host, Ic
from firefight.rules.shadowrun.sheet.pools import pool_left, pool_size, refreshed, with_full_pools
from firefight.rules.shadowrun.sheet.settings import HouseRules

_MOOK_WEAPONS: Mapping[str, Document] = {
    "firearms": {"name": "Pistol", "damage": "9M", "shots": 12, "range": [5, 20, 40, 60]},
    "armed_combat": {"name": "Club", "damage": "(STR+1)M Stun", "reach": 1},
}


class Shadowrun(Game[Sheet, Host, HouseRules]):
    name = "shadowrun"
    title = "Shadowrun 2"
    sheet = Sheet
    system = Host
    ice = Ic
    attacks = ("attack", "shot", "melee", "spell")
    rolls: ClassVar = {**Game.rolls, **tables.ROLLS}
    shorthands = ("pool", "karma", "shots")
    vocabulary = (*tables.STATS, *tables.SKILLS)
    awards: ClassVar = {"karma": "Good Karma", "cash": "cash"}
    unknown_system: ClassVar = {"color": "green", "security": 4}
    mook_example = "add Guard body=4 quickness=4 intelligence=3 willpower=3 firearms=4"
    ordinary: ClassVar = {
        "stats": dict.fromkeys(("body", "quickness", "strength", "charisma", "intelligence", "willpower"), 3),
        "skills": {"unarmed_combat": 2},
    }
    fittings: ClassVar = {"smartgun": "smartlink"} | {one: one for one in ("smartlink", "smart_goggles", "laser")}
    unused: ClassVar = {Aftereffect: ("save",)}
    recoveries: ClassVar = {
        "rest": "Rest: all Stun goes",
        "heal": "Heal: all Physical damage goes",
        "reload": "Reload every gun, with new clips and grenades",
        "supplies": "Restock clips, grenades and drugs",
        "karma": "Karma spent on rerolls (a new fight gives it back in any case)",
        "repair": "Repair vehicles and drones",
    }

    def outward_look(self, who: Sheet) -> dict[str, Any]:
        return {
            "stats": {stat: 3 for stat in tables.STATS if stat != "magic"},
            **({"wounds": MONITOR} if who.out else {}),  # whoever has fallen may be dying
            "astral": who.astral if who.only_astral else None,
            "spirit": who.spirit and Spirit(name=who.name, force=3, manifest=who.spirit.manifest),
            "vehicle": who.vehicle and Vehicle(speed=who.speed or 1, body=3, going=who.speed, drone=who.is_remote),
        }

    def stat_name(self, word: str) -> str | None:
        return tables.stat_name(word)

    def skill_name(self, word: str) -> str | None:
        return tables.skill_name(word)

    def problems(self, who: Sheet, settings: HouseRules) -> Iterator[str]:
        for spell in who.spells:
            if spell.effect:
                yield from effect_problems(self, evolve(spell.effect, name=spell.name))
        if who.vehicle or who.spirit:
            yield from weapon_problems(who.weapons, [*settings.all_ammunition], [*settings.all_modifiers])
            return
        reacts = who.reaction is not None or "reaction" in who.stats
        for stat in ("body",) if reacts else ("body", "quickness", "intelligence"):
            if stat not in who.stats:
                yield f"{stat.title()} is missing. Add {stat} = 4, or whatever it is, to the stats."
        if who.stun > MONITOR:
            yield f"{who.stun} Stun does not fit in {MONITOR} boxes. Lower it."
        yield from weapon_problems(who.weapons, [*settings.all_ammunition], [*settings.all_modifiers])

    def warnings(self, who: Sheet) -> Iterator[str]:
        needs_a_pool = who.combat_pool is None and not (who.vehicle or who.spirit)
        if needs_a_pool and not {"quickness", "intelligence", "willpower"} <= who.stats.keys():
            yield "has no Combat Pool, which needs Quickness, Intelligence and Willpower"
        for skill in who.skills:
            if skill not in tables.SKILLS and (meant := closest(skill, tables.SKILLS, 0.85)):
                yield f"has the skill {skill}, which the rules do not read. Did you mean {meant}?"
        for weapon in who.weapons:
            if not parse_damage(weapon.damage):
                yield f'the {weapon.name} does "{weapon.damage}", which is kept as a note'
            if weapon.skill not in who.skills and not (who.vehicle or who.spirit):
                yield f"the {weapon.name} uses the skill {weapon.skill}, which is not on the sheet and counts as 0"

    def mook(self, name: str, skills: Mapping[str, str], gear: Mapping[str, str]) -> Document:
        skill = next((skill for skill in skills if skill in _MOOK_WEAPONS), "firearms" if "damage" in gear else "")
        given = {word: gear[word] for word in ("damage", "shots") if word in gear}
        ballistic, _, impact = gear.get("armor", "").partition("/")
        return {
            "name": name,
            "weapons": [{**_MOOK_WEAPONS[skill], "skill": skill, **given}] if skill else [],
            "armor": [{"ballistic": ballistic, "impact": impact or 0}] if ballistic else [],
            **({"sp": gear["sp"]} if "sp" in gear else {}),
        }

    def is_gun(self, who: Sheet, weapon: str) -> bool:
        return not who.weapon(weapon).melee

    def is_drone(self, entry: Document) -> bool:
        vehicle = entry.get("vehicle")
        return isinstance(vehicle, dict) and bool(vehicle.get("drone"))

    def fight_begins(self, who: Sheet) -> Sheet:
        who = evolve(
            super().fight_begins(who),
            spirit=who.spirit and evolve(who.spirit, fighting=False),
            vehicle=who.vehicle and evolve(who.vehicle, going=0),
        )
        return self.recover(with_full_pools(refreshed(who)), "karma")

    def mark(self, who: Sheet, wounds: int, stun: int) -> Sheet:
        return marked(who, wounds, stun)

    def recover(self, who: Sheet, recovery: str) -> Sheet:
        if recovery == "karma":
            return evolve(who, karma=who.karma + who.karma_lent, karma_lent=0)
        if recovery == "repair":
            return evolve(who, wounds=0) if who.vehicle else who
        if recovery == "rest":
            return evolve(who, stun=0)
        return evolve(who, wounds=0, care=Care()) if recovery == "heal" else super().recover(who, recovery)

    def seated(self, who: Sheet, vehicle: Sheet) -> Sheet:
        return evolve(who, cover="partial")

    def without_cover(self, who: Sheet) -> Sheet:
        return evolve(who, cover=None)

    def in_state(self, who: Sheet, state: str, *, holds: bool) -> Sheet | None:
        match state:
            case "stable" | "stabilized" | "stabilised":
                return evolve(who, care=evolve(who.care, stable=holds))
            case "dying":
                wounds = max(who.wounds, MONITOR) if holds else who.wounds
                return evolve(who, wounds=wounds, care=evolve(who.care, stable=not holds))
            case "unconscious" if holds:
                return evolve(who, stun=MONITOR)
            case "unconscious":
                return evolve(who, stun=min(who.stun, MONITOR - 1), wounds=min(who.wounds, MONITOR - 1))
        return None

    def effect_problems(self, effect: Aftereffect) -> Iterator[str]:
        for code in effect.damage:
            yield from refusals(one_code, code)
        if effect.save:
            yield "Shadowrun has no saves. Give it damage, which is resisted."

    def overrule(self, who: Sheet, path: Sequence[str], value: str) -> tuple[Sheet, object, object] | None:
        word = key(" ".join(path))
        if word == "speed" and who.vehicle:
            going = read(Count, value)
            return evolve(who, vehicle=evolve(who.vehicle, going=going)), who.vehicle.going, going
        if word != "pool":
            return overrule_weapon(who, word, value)
        left, size = read(Rating, value), pool_size(who, "combat")
        changed = evolve(who, spent={**who.spent, "combat": max(0, size - left)})
        return evolve(changed, combat_pool=left) if left > size else changed, pool_left(who, "combat"), left


GAME = Shadowrun()
