"""Shadowrun's side of the seam."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from attrs import evolve

from firefight.rules.encounter import Encounter
from firefight.rules.game import Game, Initiative, Panel, Reference
from firefight.rules.reader import read
from firefight.rules.report import Term, nonzero
from firefight.rules.schema import Rating, Table
from firefight.rules.shadowrun import display, tables
from firefight.rules.shadowrun.codes import parse_damage
from firefight.rules.shadowrun.cybercombat import dump_shock
from firefight.rules.shadowrun.matrix import subsystem_for
from firefight.rules.shadowrun.monitors import marked, wound_modifier
from firefight.rules.shadowrun.phases import end_delay, spend_action
from firefight.rules.shadowrun.pools import pool_left, pool_size, refreshed
from firefight.rules.shadowrun.sheet import MONITOR, Host, HouseRules, Run, Sheet
from firefight.rules.shadowrun.verbs import VERBS
from firefight.rules.systems import Ice
from firefight.rules.timeline import paying_turn, round_is_fresh
from firefight.rules.weapons import overrule_weapon, weapon_problems
from firefight.rules.words import closest, key

_MOOK_WEAPONS: Mapping[str, Table] = {
    "firearms": {"name": "Pistol", "damage": "9M", "shots": 12},
    "armed_combat": {"name": "Club", "damage": "(STR+1)M Stun", "reach": 1},
}


class Shadowrun(Game[Sheet, Host, HouseRules]):
    name = "shadowrun"
    title = "Diceless Shadowrun"
    verbs = VERBS
    sheet = Sheet
    system = Host
    settings = HouseRules
    shorthands = ("pool", "karma", "shots")
    vocabulary = (*tables.STATS, *tables.SKILLS)
    mook_example = "add Guard body=4 quickness=4 intelligence=3 willpower=3 firearms=4"
    recoveries: ClassVar = {
        "rest": "Rest: all Stun goes",
        "heal": "Heal: all Physical damage goes",
        "reload": "Reload every gun",
    }

    def stat_name(self, word: str) -> str | None:
        return tables.stat_name(word)

    def skill_name(self, word: str) -> str | None:
        return tables.skill_name(word)

    def problems(self, who: Sheet, settings: HouseRules) -> Iterator[str]:
        reacts = who.reaction is not None or "reaction" in who.stats
        for stat in ("body",) if reacts else ("body", "quickness", "intelligence"):
            if stat not in who.stats:
                yield f"{stat.title()} is missing. Add {stat} = 4, or whatever it is, to the stats."
        if who.stun > MONITOR:
            yield f"{who.stun} Stun does not fit in {MONITOR} boxes. Lower it."
        yield from weapon_problems(who.weapons, [*settings.all_ammunition], [*settings.all_modifiers])

    def warnings(self, who: Sheet) -> Iterator[str]:
        if who.combat_pool is None and not {"quickness", "intelligence", "willpower"} <= who.stats.keys():
            yield "has no Combat Pool, which needs Quickness, Intelligence and Willpower"
        for skill in who.skills:
            if skill not in tables.SKILLS and (meant := closest(skill, tables.SKILLS, 0.85)):
                yield f"has the skill {skill}, which the rules do not read. Did you mean {meant}?"
        for weapon in who.weapons:
            if not parse_damage(weapon.damage):
                yield f'the {weapon.name} does "{weapon.damage}", which is kept as a note'
            if weapon.skill not in who.skills:
                yield f"the {weapon.name} uses the skill {weapon.skill}, which is not on the sheet and counts as 0"

    def ice_problems(self, ice: Ice) -> Iterator[str]:
        if ice.damage:
            yield "damage belongs to Cyberpunk; here the host's color sets it. Use black = true for IC that kills."

    def mook(self, name: str, skills: Mapping[str, str], gear: Mapping[str, str]) -> Table:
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

    def program_for(self, who: Sheet, task: str) -> str:
        fitting = (*key(task).split("_"), *tables.UTILITIES.get(subsystem_for(task) or "", ()))
        return next((name for name in fitting if who.deck and name in who.deck.programs), "")

    def panel(self, who: Sheet, settings: HouseRules) -> Panel:
        return display.panel(who)

    def facts(self, who: Sheet) -> Table:
        return {
            "weapons": [{"name": w.name, "damage": w.damage, "loaded": w.left} for w in who.weapons],
            "armor": {"ballistic": who.ballistic, "impact": who.impact},
            "pool": pool_left(who, "combat"),
            "magic_pool": pool_left(who, "magic"),
            "hacking_pool": pool_left(who, "hacking"),
            "karma": who.karma,
            "icon": who.icon,
            "wound_modifier": wound_modifier(who),
            "reaction": None if who.ice else who.base_reaction,
            "initiative_dice": who.initiative_dice,
        }

    def reference(self, settings: HouseRules) -> Sequence[Reference]:
        return display.reference(settings)

    def initiative(self, scene: Run, who: Sheet) -> Initiative:
        if who.ice:
            color = tables.COLORS[scene.system(who.jacked_in).color]
            base, dice = Term("rating", who.ice.rating), color.ic_dice
        else:
            response = who.deck.response if who.deck and who.jacked_in else 0
            base, dice = Term("Reaction", who.base_reaction + 2 * response), who.initiative_dice + response
        terms = (base, *nonzero(Term("wounds", -wound_modifier(who))))
        acts = base.value > wound_modifier(who)
        if scene.settings.tests == "no-dice":
            return Initiative((*terms, *nonzero(Term(f"{dice}d6 as", dice * 7 // 2))), (), base.value, acts)
        return Initiative(terms, (6,) * dice, base.value, acts)

    def round_begins(self, who: Sheet) -> Sheet:
        return who

    def fight_begins(self, who: Sheet) -> Sheet:
        """Karma spent on rerolls comes back."""
        return evolve(who, karma=who.karma + who.karma_lent, karma_lent=0)

    def turn_begins(self, scene: Run, who: Sheet) -> None:
        """Pools refill with each of their owner's phases, and everybody's with the first phase of the fight."""
        opening = scene.encounter.round == 1 and round_is_fresh(scene.encounter)
        scene.put(*map(refreshed, scene.combatants if opening else [who]))

    def holds(self, scene: Run, who: Sheet) -> None:
        """A phase that is held before it comes has had no beginning to refill the pools."""
        if who.id != scene.encounter.acting:
            scene.put(refreshed(who))

    def steps_in(self, scene: Run, who: Sheet) -> None:
        end_delay(scene, who)

    def spend_action(self, scene: Run, who: Sheet) -> None:
        spend_action(scene, who)

    def next_action(self, encounter: Encounter, who: Sheet) -> str:
        turn = paying_turn(who)
        return ("", "one simple action left", "no action left")[min(turn.actions, 2)] if turn else ""

    def mark(self, who: Sheet, wounds: int, stun: int) -> Sheet:
        return marked(who, wounds, stun)

    def recover(self, who: Sheet, recovery: str) -> Sheet:
        if recovery == "reload":
            return evolve(who, weapons=tuple(evolve(weapon, loaded=None) for weapon in who.weapons))
        return evolve(who, stun=0) if recovery == "rest" else evolve(who, wounds=0)

    def overrule(self, who: Sheet, path: Sequence[str], value: str) -> tuple[Sheet, object, object] | None:
        word = key(" ".join(path))
        if word != "pool":
            return overrule_weapon(who, who.weapons, word, value)
        left, size = read(Rating, value), pool_size(who, "combat")
        changed = evolve(who, spent={**who.spent, "combat": max(0, size - left)})
        return evolve(changed, combat_pool=left) if left > size else changed, pool_left(who, "combat"), left

    def dumped(self, scene: Run, who: Sheet, system: Host) -> None:
        dump_shock(scene, who, system)
