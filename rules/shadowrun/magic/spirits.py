"""Conjuring spirits, their services, and banishing them."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from firefight.rules.commands.leaving import leave
from firefight.rules.commands.params import TARGETS
from firefight.rules.engine.arrivals import arrive, tell_of
from firefight.rules.engine.effects import must_be_able
from firefight.rules.engine.telling import tell_state
from firefight.rules.engine.verbs import WHO, Draft, Param, ToPlayers, Verb, fixed
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.report import Term
from firefight.rules.fight.roster import names
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted, joined, key, pick
from firefight.rules.shadowrun.checks import previews
from firefight.rules.shadowrun.checks.options import Effort, options_from
from firefight.rules.shadowrun.checks.params import EFFORT, FALLBACK, KARMA, MAGIC, for_test
from firefight.rules.shadowrun.checks.phases import COMPLEX, spend_action
from firefight.rules.shadowrun.checks.previews import contest, lone_test
from firefight.rules.shadowrun.checks.success_test import Test, allow, skill_term, stat_term
from firefight.rules.shadowrun.combat.damage_resistance import soak
from firefight.rules.shadowrun.sheet.awakened import Spirit
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import hindrances
from firefight.rules.shadowrun.sheet.damage_codes import Damage

# Added to Force: Body, Quickness, Strength and Reaction.
KINDS = {
    **dict.fromkeys(("air", "sky"), (-2, 3, -3, 2)),
    **dict.fromkeys(("earth", "land"), (4, -2, 4, -2)),
    **dict.fromkeys(("fire", "man"), (1, 2, -2, 1)),
    "water": (2, 0, 0, -1),
}


def conjure(scene: ShadowrunScene, who: Sheet, kind: str, force: int = 0, astral: bool = False, **given: Any) -> None:
    """Conjuring against Force, with no Magic Pool. Each success is a service, and the drain comes win or lose."""
    options, nature, charisma = options_from(given), _nature(scene, kind), stat_term(who, "charisma")
    force = force or max(1, min(charisma.value, who.skills.get("conjuring", 0)))
    if not who.skills.get("conjuring"):
        scene.cannot(f"{who.name} has no Conjuring", "Pick a magician")
    _must_have_room(scene, who, charisma.value)
    headline = scene.headline(f"{who.name} conjures {nature.name.casefold()} at Force {force}")
    spend_action(scene, who, COMPLEX)
    if who.tradition == "mage":
        scene.warn(f"A mage needs {counted(force, 'hour')} for this")
    against = (Term("Force", force), *hindrances(who, "spell", "conjuring"))
    test = options.own.test(who, "check", who.name, skill_term(who, "conjuring"), against)
    test = test._replace(helps=(Term("totem", who.totem.get(key(nature.name), 0)),))
    drain = options.drain.test(who, "drain", f"{who.name} resists drain", charisma, (Term("Force", force),))
    toll = _drain_damage(force, charisma.value)
    allow(scene, test, drain)

    services = lone_test(scene, test, previews.of_drain(drain, toll, scene.settings.tests)).successes
    drained = soak(scene, drain, toll)
    outcome = "nothing comes" if not services else "LOST, as its summoner drops" if scene.now(who).out else ""
    if not outcome:
        spirit = evolve(nature, force=force, services=services, summoner=who.name, manifest=not astral)
        name = f"{nature.name.capitalize()} spirit"[: limits.NAME]
        (arrival,) = arrive(
            scene,
            Sheet(name=name, side=who.side, spirit=spirit, position=who.position, zone=who.zone, hidden=who.hidden),
        )
        tell_of(scene, [arrival])
        outcome = f"{arrival.name} owes {counted(services, 'service')}"
    scene.conclude(
        headline,
        f"{outcome}; {'no drain' if drained == 'no damage' else f'drain {drained}'}",
        "good" if services and not scene.now(who).out else "bad",
    )


def _nature(scene: ShadowrunScene, word: str) -> Spirit:
    """The spirit comes from the library, which may add powers, or else from the book's table."""
    known = {name.casefold(): name for name in (*KINDS, *scene.stocked(Spirit.SHELF))}
    name = word if scene.entries else pick(word, known.values(), "kind of spirit")
    if stocked := scene.off_the_shelf(Spirit, name):
        return stocked
    body, quickness, strength, reaction = KINDS[name]
    return Spirit(name=name, body=body, quickness=quickness, strength=strength, reaction=reaction)


def _drain_damage(force: int, charisma: int) -> Damage:
    if force <= charisma:
        return Damage(0, 1 if 2 * force < charisma else 2, stun=True)
    return Damage(0, 3 if force <= 2 * charisma else 4)


def bound_to(encounter: Encounter, who: Combatant) -> list[Sheet]:
    sheets = (one for one in encounter.combatants if isinstance(one, Sheet))
    return [one for one in sheets if one.spirit and one.spirit.summoner == who.name and not (one.dead or one.left)]


def _must_have_room(scene: ShadowrunScene, who: Sheet, charisma: int) -> None:
    """A shaman keeps one spirit, and a mage Charisma of them."""
    if len(bound := bound_to(scene.encounter, who)) >= (1 if who.tradition == "shaman" else max(1, charisma)):
        raise Refusal(f"{who.name} keeps {names(bound)} already, and can hold no more. Send one away with remove.")


def serve(scene: ShadowrunScene, who: Sheet, task: str = "") -> None:
    """The spirit does a service other than fighting. It is free once its last service is done."""
    if not (who.spirit and who.spirit.services):
        raise Refusal(f"{who.name} owes no services.")
    must_be_able(scene, who, "act")
    left = who.spirit.services - 1
    scene.headline(f"{who.name}, {task or 'a service'}", outcome=f"{counted(left, 'service')} left")
    scene.change(who, spirit=evolve(who.spirit, services=left))
    if not (left or who.spirit.fighting):
        leave("fled", scene, [scene.now(who)])


def join_the_fight(scene: ShadowrunScene, who: Sheet) -> None:
    """A whole fight costs one service, paid with the first attack."""
    spirit = scene.now(who).spirit
    if spirit and spirit.summoner and spirit.services and not spirit.fighting:
        scene.change(who, spirit=evolve(spirit, services=spirit.services - 1, fighting=True))
        scene.say(f"This fight costs one of {who.name}'s services", outcome=f"{spirit.services - 1} left")


def banish(scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet], **given: Any) -> None:
    """Conjuring against Force, and Force against Magic. Each 2 net takes a point from the loser."""
    spirit = targets[0]
    if len(targets) > 1 or spirit.spirit is None or spirit.dead:
        raise Refusal("Banishing is against one spirit. Pick another target.")
    headline = scene.headline(f"{who.name} banishes {spirit.name}")
    spend_action(scene, who, COMPLEX)
    scene.tell(f"{who.name} tries to banish {spirit.name}", who, spirit)
    own, holding = options_from(given).own, True
    while holding:
        who, spirit = scene.now(who), scene.now(spirit)
        net = _struggle(scene, who, spirit, own)
        winner, loser = (who, spirit) if net > 0 else (spirit, who)
        loser = scene.change(loser, drained=min(loser.drained + abs(net) // 2, limits.NUMBER))
        if loser.spirit and not loser.force:
            loser = scene.change(loser, dead=True)
        standing = f"Force {scene.now(spirit).force}, Magic {scene.now(who).boosted('magic')}"
        scene.say(f"Net {net}", outcome=standing)
        choices = {"no": "let go", "hold": "hold both to another round"}
        holding = (
            bool(net)
            and not loser.out
            and scene.choose(winner, "hold", f"wins: {standing}", choices, aloud="You have the upper hand") == "hold"
        )
        own = Effort()
    tell_state(scene, targets[0])
    scene.conclude(
        headline, "BANISHED" if scene.now(spirit).dead else joined(standing, scene.now(who).out and "OUT"), "note"
    )


def _struggle(scene: ShadowrunScene, who: Sheet, spirit: Sheet, own: Effort) -> int:
    """A magician adds Charisma against a spirit that they summoned."""
    assert spirit.spirit
    force = Term("Force", spirit.force)
    helps = (stat_term(who, "charisma"),) if spirit.spirit.summoner == who.name else ()
    test = own.test(
        who, "check", who.name, skill_term(who, "conjuring"), (force, *hindrances(who, "spell", "conjuring"))
    )
    answer = Test(spirit, "defense", spirit.name, force, (stat_term(who, "magic"), *hindrances(spirit, "spell")))
    return contest(scene, test._replace(helps=helps), answer, by=2)


def _spirits(draft: Draft) -> list[Combatant]:
    found = [one for one in draft.encounter.combatants if isinstance(one, Sheet) and one.spirit and not one.sidelined]
    return sorted(found, key=lambda one: one.side == draft.who.side)


def _faces_a_spirit(encounter: Encounter, who: Sheet) -> bool:
    return "conjuring" in who.skills and any(one.side != who.side for one in _spirits(Draft(encounter, who)))


def _conjures(who: Sheet) -> bool:
    return "conjuring" in who.skills


_CONJURE = (
    WHO,
    Param("kind", "text", "the kind of spirit", "required", options=fixed(*KINDS)),
    Param(
        "force",
        "number",
        "if not the lower of Charisma and Conjuring",
        key="f",
        low=1,
        most=lambda draft: 2 * int(draft.who.stats.get("magic", 0)),
    ),
    Param("astral", "flag", "it does not manifest", key="a"),
    *EFFORT,
    *for_test("drain", "", KARMA, FALLBACK),
)
_BANISH = (WHO, TARGETS._replace(among=_spirits), *EFFORT)
_TASK = Param("task", "text", "in your own words", "optional")
VERBS = (
    Verb(
        "conjure",
        "Call a spirit, and take the drain",
        conjure,
        _CONJURE,
        "G",
        MAGIC,
        offers=(ToPlayers("Conjure", ("kind", "force", "karma")),),
        suits=_conjures,
    ),
    Verb(
        "service",
        "A spirit does a service",
        serve,
        (WHO, _TASK),
        "",
        MAGIC,
        offers=(ToPlayers("Do a service", ("task",)),),
        suits=lambda who: who.spirit and who.spirit.services,
    ),
    Verb(
        "banish",
        "Wear a spirit's Force down",
        banish,
        _BANISH,
        "",
        MAGIC,
        offers=(ToPlayers("Banish", ("targets", "karma")),),
        suits=_conjures,
        fits=_faces_a_spirit,
    ),
)
