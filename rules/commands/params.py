"""Parameters that any game's verbs may take, each with its legal and likely values."""

from collections.abc import Callable, Sequence
from typing import Any

from firefight.rules.engine.again import last_attack, last_range
from firefight.rules.engine.attacking import likely_target
from firefight.rules.engine.rule_set import game_of
from firefight.rules.engine.verbs import Draft, Kind, Lookup, Param, fixed, of_actor
from firefight.rules.fight.battlefield import can_see, distance
from firefight.rules.fight.encounter import Combatant

_DIGITS = 10


def enemies_first(draft: Draft) -> list[Combatant]:
    """Those who have a body. Only an attack can reach into a system."""
    return [one for one in attackable(draft) if not one.ice]


def attackable(draft: Draft) -> list[Combatant]:
    """The actor's last target comes first if still standing, then the nearest enemy, and then everyone else."""
    encounter, who = draft.encounter, draft.who
    others = [one for one in encounter.combatants if one is not who and not (one.dead or one.reserve or one.is_gone)]
    if who.ice:
        others = [one for one in others if one.jacked_in == who.jacked_in and not one.ice]
    elif not (who.jacked_in or getattr(who, "deck", None)):
        others = [one for one in others if not one.ice]
    last = (encounter.tagged(word) for word in last_attack(encounter, who).get("targets", ())[:1])
    first = [*(one for one in last if one and not one.down and one.side != who.side), likely_target(encounter, who)]

    def unlikeliness(one: Combatant) -> tuple[int, ...]:
        rank = first.index(one) if one in first else len(first)
        return (
            one.side == who.side,
            not can_see(encounter, who, one),
            rank,
            one.crew == who.crew,
            one.down,
            bool(one.ice),
            distance(encounter, who, one) or 0,
        )

    return sorted(others, key=unlikeliness)


def friends_first(draft: Draft) -> list[Combatant]:
    people = (one for one in draft.encounter.combatants if one.present and one.is_person and not one.dead)
    return sorted(people, key=lambda one: (one.side != draft.who.side, -one.wounds, one is not draft.who))


def last_used(name: str, options: Lookup) -> Callable[[Draft], str]:
    """The weapon, spell or power of their last attack, if they still have it."""

    def likely(draft: Draft) -> str:
        word = str(last_attack(draft.encounter, draft.who).get(name, ""))
        return word if word in options(draft) else ""

    return likely


def in_the_flesh(draft: Draft) -> bool:
    return not any(one.ice for one in (draft.who, *draft.combatants()))


def with_a_gun(draft: Draft) -> bool:
    return in_the_flesh(draft) and game_of(draft.encounter).is_gun(draft.who, draft.word("weapon"))


def range_param(kind: Kind, text: str, bands: Sequence[str]) -> Param:
    """Where the field knows the range, a form leaves it empty. Elsewhere it offers the range that was last given."""

    def is_measured(draft: Draft) -> bool:
        return any(distance(draft.encounter, draft.who, one) is not None for one in draft.combatants()[:1])

    def assumed(draft: Draft) -> str:
        return "" if is_measured(draft) else bands[0]

    def likely(draft: Draft) -> str:
        targets = draft.combatants()
        return last_range(draft.encounter, draft.who, targets[0]) if targets and not is_measured(draft) else ""

    param = Param("range", kind, text, key="r", options=fixed(*bands), assumed=assumed, likely=likely)
    return param._replace(numeric=kind == "word", applies=with_a_gun)


def _guns(draft: Draft) -> list[str]:
    weapons = draft.who.weapons if draft.who else ()
    return [weapon.name for weapon in weapons if game_of(draft.encounter).is_gun(draft.who, weapon.name)]


def _everyone_else(draft: Draft) -> list[str]:
    return [one.name for one in draft.encounter.combatants if one is not draft.who and one.present and not one.dead]


def _ammunition(draft: Draft) -> list[str]:
    settings: Any = draft.encounter.settings
    return list(settings.all_ammunition)


_arsenal = of_actor(lambda who: [weapon.name for weapon in who.arsenal])
_programs = of_actor(lambda who: list(who.deck.programs) if who.deck else [])

TARGETS = Param("targets", "targets", "at whom", "required", "t", among=enemies_first)
PATIENT = TARGETS._replace(among=friends_first)
SOMEONE = Param("who", "word", "a combatant", options=_everyone_else)
SPLIT = Param("split", "flag", "a group shares the targets out, one each")
AT = SOMEONE._replace(name="at", help="a place in metres, or a combatant: all in its radius", key="a", numeric=True)
OPPOSING = Param("opposing", "text", "the other's skill, if not the usual one", "optional")
WEAPON = Param("weapon", "choice", "which weapon", key="w", options=_arsenal)
GUN = WEAPON._replace(options=_guns)
SKILL = Param(
    "skill", "text", "a skill, or a stat alone", "required", options=of_actor(lambda who: [*who.skills, *who.stats])
)
PROGRAM = Param("program", "choice", "the program that helps", key="p", options=_programs)
NAMED = Param(
    "with", "choices", "named modifiers", key="i", options=lambda draft: [*draft.encounter.settings.all_modifiers]
)
AMMO = Param("ammo", "choice", "the kind of ammunition", key="a", options=_ammunition)
TEXT = Param("text", "text", "in your own words", "required", title="What")
FREE = Param("free", "flag", "it costs no action", key="f")


def _zones(draft: Draft) -> list[str]:
    """Each zone keeps its place, and so its digit. Where there are too few digits, those next door come first."""
    zones = [zone.name for zone in draft.encounter.zones]
    if len(zones) <= _DIGITS or not isinstance(draft.who, Combatant):
        return zones
    near = draft.encounter.plan.next_to(draft.who.zone)
    return sorted(zones, key=lambda name: name not in near)


ZONE = Param(
    "zone", "name", "which zone", key="z", options=_zones, applies=lambda draft: draft.encounter.zones, sheetless=True
)
