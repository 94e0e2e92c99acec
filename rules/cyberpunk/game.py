"""Cyberpunk as a game: its sheets, mooks, boxes and downtime."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from attrs import evolve

from firefight.rules.commands.weapons import overrule_weapon
from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.armor import layering_warnings, stopping_power
from firefight.rules.cyberpunk.sheet.character import Sheet
from firefight.rules.cyberpunk.sheet.damage_codes import parse_damage
from firefight.rules.cyberpunk.sheet.gear import Cover, Sp, Vehicle
from firefight.rules.cyberpunk.sheet.locations import AREAS, area_named
from firefight.rules.cyberpunk.sheet.pain import MORTAL
from firefight.rules.cyberpunk.sheet.settings import CyberpunkSettings
from firefight.rules.cyberpunk.sheet.systems import CyberpunkIce, Mainframe
from firefight.rules.cyberpunk.sheet.wounds import marked
from firefight.rules.engine.game import Game
from firefight.rules.fight.effects import Aftereffect
from firefight.rules.fight.weapons import swapped, weapon_problems
from firefight.rules.schema.annotations import Count, Rating
from firefight.rules.schema.dice_codes import parse_dice
from firefight.rules.schema.documents import Document
from firefight.rules.schema.errors import refusals
from firefight.rules.schema.reader import read
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import closest, key, listed

_MOOK_WEAPONS: Mapping[str, Document] = {
    "handgun": {"name": "Pistol", "damage": "2d6+1", "shots": 12, "rof": 2, "range": 50},
    "smg": {"name": "SMG", "damage": "2d6+3", "shots": 30, "rof": 30, "range": 150, "compensation": 2},
    "rifle": {"name": "Rifle", "damage": "5d6", "shots": 30, "rof": 25, "range": 400},
    "melee": {"name": "Club", "damage": "1d6+1"},
}


class Cyberpunk(Game[Sheet, Mainframe, CyberpunkSettings]):
    name = "cyberpunk"
    title = "Cyberpunk 2020"
    sheet = Sheet
    system = Mainframe
    ice = CyberpunkIce
    attacks = ("attack", "shot", "melee")
    rolls: ClassVar = {
        **Game.rolls,
        **{"defense": "defense", "check": "skill check", "hack": "hack", "system": "the system's roll"},
        **{"hits": "bullets that hit", "location": "hit location", "side": "side hit: odd is left"},
        **{
            "stun": "stun save",
            "death": "death save",
            "resist": "resistance",
            "fumble": "fumble",
            "scatter": "scatter",
        },
    }
    shorthands = (
        *(f"sp {area}" for area in ("body", "head", "arms", "legs", "all")),
        "shots",
        "stunned",
        "luck",
        "jammed",
    )
    vocabulary = (*tables.STATS, *tables.SKILL_STATS)
    mook_gear: ClassVar = (*Game.mook_gear, "skinweave")
    awards: ClassVar = {"ip": "IP", "cash": "cash"}
    unknown_system: ClassVar = {"int": 5}
    mook_example = "add Thug ref=7 body=6 handgun=3"
    ordinary: ClassVar = {"stats": dict.fromkeys(tables.STATS, 5), "skills": {"brawling": 2, "awareness": 2}}
    fittings: ClassVar = {"smartlink": "smartgun", "smartgun": "smartgun", "laser": "laser", "scope": "scope"}
    unused: ClassVar = {Aftereffect: ("initiative_dice", "patch", "rating")}
    recoveries: ClassVar = {
        "rest": "Rest: all stun goes",
        "heal": "Heal: all wounds go",
        "reload": "Reload and clear every gun, with new clips and grenades",
        "repair": "Repair armor and cyberlimbs",
        "luck": "Fresh Luck",
        "supplies": "Restock clips, grenades and drugs",
    }

    def outward_look(self, who: Sheet) -> dict[str, Any]:
        car = who.vehicle and Vehicle(sdp=50, speed=who.speed, aircraft=who.vehicle.aircraft)
        look = {"stats": dict.fromkeys(tables.STATS, 5), "vehicle": car}
        has_fallen = who.is_person and who.down and not who.left  # and so may be dying
        return look | {"stunned": True, "wounds": who.settings.boxes_per_level * MORTAL + 1} if has_fallen else look

    def stat_name(self, word: str) -> str | None:
        return tables.stat_name(word)

    def skill_label(self, skill: str) -> str:
        return tables.skill_label(skill)

    def skill_name(self, word: str) -> str | None:
        return tables.skill_name(word)

    def problems(self, who: Sheet, settings: CyberpunkSettings) -> Iterator[str]:
        if who.vehicle:
            if who.wounds > who.vehicle.sdp:
                yield f"{who.wounds} damage is more than its {who.vehicle.sdp} SDP. Lower it."
            return
        for stat in ("ref", "body"):
            if stat not in who.stats:
                yield f"{stat.upper()} is missing. Add {stat} = 6, or whatever it is, to the stats."
        if who.wounds + who.stun > who.boxes:
            yield f"{who.wounds} wounds and {who.stun} stun do not fit in {who.boxes} boxes. Lower one."
        yield from weapon_problems(who.weapons, [*settings.all_ammunition], [*settings.all_modifiers])

    def warnings(self, who: Sheet) -> Iterator[str]:
        yield from layering_warnings(who)
        if len(boosters := [item.name for item in who.items if item.rolls.get("init", 0) > 0 and not item.doses]) > 1:
            yield f"has {listed(boosters)}, which add up here, though the book allows one reflex booster"
        for skill in who.skills:
            if skill not in tables.SKILL_STATS and (
                meant := closest(skill, (*tables.SKILL_STATS, *tables.SKILL_SPELLINGS), 0.85)
            ):
                yield f"has the skill {skill}, which the rules do not read. Did you mean {meant}?"
        for weapon in who.weapons:
            code = parse_damage(weapon.damage)
            if not (code.by_range or weapon.gas) and code.stun_save is None:
                yield f'the {weapon.name} does "{weapon.damage}", which is kept as a note and not rolled'
            yield from (f"the {weapon.name}: {dice.slip}" for dice in code.by_range if dice.slip)
            if weapon.skill not in who.skills and weapon.skill not in tables.SKILL_STATS:
                yield f"the {weapon.name} uses the skill {weapon.skill}, which is not on the sheet and counts as 0"

    def mook(self, name: str, skills: Mapping[str, str], gear: Mapping[str, str]) -> Document:
        skill = next((skill for skill in skills if skill in _MOOK_WEAPONS), "handgun" if "damage" in gear else "")
        given = {word: gear[word] for word in ("damage", "shots") if word in gear}
        sp = gear.get("sp") or gear.get("armor")
        skin = {"name": "Skinweave", "sp": gear.get("skinweave"), "covers": ["all"], "skinweave": True}
        return {
            "name": name,
            "weapons": [{**_MOOK_WEAPONS[skill], "skill": skill, **given}] if skill else [],
            "armor": [
                *([skin] if "skinweave" in gear else []),
                *([{"sp": sp, "covers": ["body", "arms"]}] if sp else []),
            ],
        }

    def is_gun(self, who: Sheet, weapon: str) -> bool:
        return not who.is_melee(who.weapon(weapon))

    def mark(self, who: Sheet, wounds: int, stun: int) -> Sheet:
        return marked(who, wounds, stun)

    def recover(self, who: Sheet, recovery: str) -> Sheet:
        match recovery:
            case "rest":
                return changed(who, stun=0, stunned=False)
            case "heal":
                return who if who.vehicle else changed(who, wounds=0, stabilized=False, treated=None, half_healed=False)
            case "reload":
                who = changed(who, weapons=tuple(changed(w, jammed=False, jam_rounds=0) for w in who.weapons))
            case "repair":
                armor = tuple(changed(piece, wear={}) for piece in who.armor)
                weapons = tuple(changed(weapon, broken=False) for weapon in who.weapons)
                who = marked(who, -who.wounds, 0) if who.vehicle else who
                return changed(who, armor=armor, weapons=weapons, sp={}, cyberlimbs=dict.fromkeys(who.cyberlimbs, 0))
            case "luck":
                return changed(who, luck_spent=0)
        return super().recover(who, recovery)

    def without_cover(self, who: Sheet) -> Sheet:
        return evolve(who, cover=None)

    def seated(self, who: Sheet, vehicle: Sheet) -> Sheet:
        return evolve(who, cover=Cover(sp=vehicle.vehicle.sp) if vehicle.vehicle and vehicle.vehicle.sp else None)

    def fight_begins(self, who: Sheet) -> Sheet:
        return evolve(super().fight_begins(who), vehicle=who.vehicle and evolve(who.vehicle, speed=0, driven=False))

    def injuries(self, who: Sheet) -> Mapping[str, Sheet]:
        return {
            f"{limb} destroyed": evolve(who, lost_limbs=tuple(other for other in who.lost_limbs if other != limb))
            for limb in who.missing_limbs
        }

    def in_state(self, who: Sheet, state: str, *, holds: bool) -> Sheet | None:
        match state:
            case "stable" | "stabilized" | "stabilised":
                return evolve(who, stabilized=holds)
            case "dying":
                return evolve(
                    marked(who, max(0, who.settings.boxes_per_level * MORTAL + 1 - who.wounds) if holds else 0, 0),
                    stabilized=not holds,
                )
            case "stunned" | "unconscious":
                return evolve(who, stunned=holds)
            case "jammed" if who.weapons:
                return evolve(who, weapons=swapped(who.weapons, evolve(who.weapon(), jammed=holds, jam_rounds=0)))
        return None

    def effect_problems(self, effect: Aftereffect) -> Iterator[str]:
        for code in effect.damage:
            yield from refusals(parse_dice, code)

    def overrule(self, who: Sheet, path: Sequence[str], value: str) -> tuple[Sheet, object, object] | None:
        words = key(" ".join(path)).split("_")
        if "sp" in (words[0], words[-1]) and words[0] != "armor":
            locations = AREAS[area_named(" ".join(word for word in words if word != "sp") or "body")]
            sp = read(Sp, value)
            return (
                evolve(who, sp={**who.sp, **dict.fromkeys(locations, sp)}),
                stopping_power(who, locations[0]),
                sp,
            )
        if who.vehicle and words in (["speed"], ["sdp"]):
            old = who.vehicle.speed if words == ["speed"] else who.vehicle.sdp - who.wounds
            number = read(Count, value)
            if words == ["speed"]:
                return evolve(who, vehicle=evolve(who.vehicle, speed=number)), old, number
            whole = evolve(who.vehicle, sdp=max(number, who.vehicle.sdp))
            return evolve(who, vehicle=whole, wounds=whole.sdp - number, dead=not number), old, number
        if words == ["luck"]:
            luck = read(Rating, value)
            most = max(luck, who.stats.get("luck", 0))
            return evolve(who, stats={**who.stats, "luck": most}, luck_spent=most - luck), who.luck, luck
        return overrule_weapon(who, "_".join(words), value)


GAME = Cyberpunk()
