"""Carrying the fallen, and taking hostages."""

from attrs import evolve

from firefight.rules.commands.vehicles import put_out
from firefight.rules.engine import bodies, effects
from firefight.rules.engine.attacking import must_be_beside
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.verbs import GEAR, WHO, Draft, Param, ToPlayers, Verb
from firefight.rules.fight.battlefield import distance
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.placing import at_place
from firefight.rules.schema.errors import Refusal


def carry(scene: AnyScene, who: Combatant, target: Combatant) -> None:
    """Someone of another side who is conscious is a hostage. Anyone else is only carried."""
    if (
        who.id == target.id
        or not (who.is_person and target.is_person and target.present)
        or who.fixture
        or target.fixture
    ):
        raise Refusal("One person carries another who is here. Name the carrier, and then whom they carry.")
    if busy := next((one for one in (who, target) if one.carrying), None):
        raise Refusal(f"{busy.name} is holding someone already. Use put-down first.")
    if who.aboard:
        raise Refusal(f"{who.name} is in a vehicle. Use get-out first.")
    is_hostage = target.side != who.side and (target.left == "surrendered" or not target.down) and not target.dead
    scene.headline(
        f"{who.name} takes {target.name} hostage" if is_hostage else f"{who.name} picks {target.name} up",
        outcome="at half speed",
    )
    must_be_beside(scene, who, target)
    effects.must_be_able(scene, who, "act")
    if scene.encounter.round:
        rules_of(scene.encounter).spend_action(scene, who)
    if is_hostage and target.is_standing and target.alerted and not target.barred_from("move"):
        scene.warn(f"{target.name} could resist. Nothing is rolled for that, and they can try to escape")
    if target.aboard:
        put_out(scene, target)
    effects.end(scene, target, bodies.holds_on(target), quietly=True)
    effects.give(scene, target, evolve(bodies.HOSTAGE if is_hostage else bodies.CARRIED, source=who.id))
    scene.change(who, carrying=target.id)
    if who.place:
        scene.put(at_place(scene.now(target), who.place))
    gist = f"{who.name} took {target.name} hostage" if is_hostage else ""
    scene.tell(f"{who.name} {'grabs' if is_hostage else 'carries'} {target.name}", who, target, gist=gist)


def put_down(scene: AnyScene, who: Combatant) -> None:
    """It takes no action."""
    if not (load := scene.encounter.combatant(who.carrying)):
        raise Refusal(f"{who.name} is carrying nobody.")
    scene.headline(f"{who.name} lets go of {load.name}")
    bodies.set_down(scene, who)
    scene.tell(f"{who.name} lets go of {load.name}", who, load)


def _fallen_first(draft: Draft) -> list[Combatant]:
    encounter, who = draft.encounter, draft.who
    people = (
        one for one in encounter.combatants if one.is_person and one.present and not one.fixture and one is not who
    )
    return sorted(
        people,
        key=lambda one: (
            not one.down,
            one.down and one.side != who.side,
            one.side == who.side,
            one.dead,
            distance(encounter, who, one) or 0,
        ),
    )


def _has_a_fallen_friend(encounter: Encounter, who: Combatant) -> bool:
    return not who.down and any(one.down and one.present and one.side == who.side for one in encounter.combatants)


VERBS = (
    Verb(
        "carry",
        "Carry or drag someone, at half speed; or take a hostage",
        carry,
        (WHO, Param("target", "who", "whom", "required", "t", among=_fallen_first, title="Whom", outlasts_who=True)),
        "",
        GEAR,
        offers=(ToPlayers("Carry, or take hostage", ("target",), rank=6),),
        fits=_has_a_fallen_friend,
        unhurried=True,
    ),
    Verb(
        "put-down",
        "Put down whoever is carried, or let a hostage go",
        put_down,
        (WHO,),
        "",
        GEAR,
        offers=(ToPlayers("Put down"),),
        suits=lambda who: who.carrying,
    ),
)
