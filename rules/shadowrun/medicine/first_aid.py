"""First aid and slap patches. A patient's own wounds add to none of these target numbers."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from attrs import evolve

from firefight.rules.commands.downtime import downtime_verb
from firefight.rules.commands.params import TARGETS, friends_first
from firefight.rules.engine import effects
from firefight.rules.engine.attacking import must_be_beside
from firefight.rules.engine.effects import end_on
from firefight.rules.engine.initiative import join
from firefight.rules.engine.telling import tell_of_first_aid, tell_state
from firefight.rules.engine.verbs import WHO, Draft, Param, ToPlayers, Verb, fixed
from firefight.rules.fight.effects import Item
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted
from firefight.rules.shadowrun.checks.options import options_from
from firefight.rules.shadowrun.checks.params import EFFORT
from firefight.rules.shadowrun.checks.phases import COMPLEX, spend_action
from firefight.rules.shadowrun.checks.previews import contest, lone_test
from firefight.rules.shadowrun.checks.success_test import Test, plain_dice, skill_term, stat_term, take
from firefight.rules.shadowrun.medicine.healing import CARE, rounds_pass, rounds_to_a_box
from firefight.rules.shadowrun.sheet.character import MONITOR, Care, ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import hindrances, is_dying, marked
from firefight.rules.shadowrun.sheet.damage_codes import LEVELS
from firefight.rules.shadowrun.sheet.tables import ROUNDS_A_MINUTE, ROUNDS_AN_HOUR

STABILIZING = 10
CONDITIONS = {"good": 0, "bad": 1, "terrible": 3}
NO_MEDKIT, MAGICIAN = 4, 2


def first_aid(
    scene: ShadowrunScene,
    who: Sheet,
    targets: Sequence[Sheet],
    medkit: bool = True,
    conditions: str = "good",
    **given: Any,
) -> None:
    """Biotech against 4, 6 or 8 takes one level off, once. For the dying it is against 10, and makes them stable."""
    patient = targets[0]
    _must_be_treatable(patient, len(targets))
    hurt, dying, body = scene.settings.level(patient.wounds), is_dying(patient), patient.boosted("body")
    headline = scene.headline(f"{who.name} {'tries to stabilize' if dying else 'treats'} {patient.name}")
    must_be_beside(scene, who, patient)
    spend_action(scene, who, COMPLEX)
    modifiers = nonzero(
        Term("no medkit", NO_MEDKIT if not medkit else 0),
        Term(f"{conditions} conditions", CONDITIONS[conditions]),
        Term("a magician", MAGICIAN if patient.stats.get("magic") else 0),
        Term(f"sturdy (Body {body})", -sum(body >= least for least in (4, 7, 10))),
    )
    number = Term("dying", STABILIZING) if dying else Term(LEVELS[hurt], 2 + 2 * hurt)
    against = (number, *modifiers, *hindrances(who, "check", "biotech"))
    test = options_from(given).own.test(who, "check", who.name, skill_term(who, "biotech"), against)
    scored = lone_test(scene, test._replace(called=f"First aid on {scene.name_aloud(patient)}")).successes
    tell_of_first_aid(scene, who, patient, has_worked=scored > 0)
    if scored:
        end_on(scene, patient, "treated")
    if dying:
        stable = _set_stable(
            scene, patient, stable=scored > 0 or _body_holds(scene, patient, Term("dying", STABILIZING))
        )
        scene.conclude(headline, stable, "good" if stable == "STABLE" else "bad")
        return
    wounds = scene.settings.boxes[hurt - 1] if scored else patient.wounds
    scene.change(patient, wounds=wounds, care=evolve(patient.care, aided=True, mending=0) if wounds else Care())
    tell_state(scene, patient)
    outcome = f"Physical {wounds}, in {counted(10 * hurt // scored, 'minute')}" if scored else "FAILURE"
    scene.conclude(headline, outcome, "good" if scored else "bad")


def _must_be_treatable(patient: Sheet, patients: int) -> None:
    if patients > 1 or not patient.is_person or patient.spirit or patient.dead or not patient.wounds:
        raise Refusal("First aid is for one living person who has Physical damage. Name the medic, then the patient.")
    if why := _why_not(patient):
        raise Refusal(f"{why}. Use downtime, or heal to overrule it.")


def _why_not(patient: Sheet) -> str:
    care, name = patient.care, patient.name
    reasons = {
        f"{name} is stable, and a Deadly wound needs a doctor": patient.wounds >= MONITOR,
        f"{name} has had first aid for these wounds": care.aided,
        f"Magic has been used on {name}'s wounds": care.by_magic,
        f"{name}'s wounds are over an hour old": care.rounds >= ROUNDS_AN_HOUR,
    }
    return "" if is_dying(patient) else next((why for why, holds in reasons.items() if holds), "")


def _body_holds(scene: ShadowrunScene, patient: Sheet, *against: Term) -> bool:
    test = Test(patient, "resist", f"{patient.name}'s body", stat_term(patient, "body"), against)
    return take(scene, test._replace(called="The test to stop dying")).successes > 0


def _set_stable(scene: ShadowrunScene, patient: Sheet, *, stable: bool) -> str:
    scene.change(patient, care=evolve(scene.now(patient).care, stable=stable))
    if stable:
        scene.tell(f"{patient.name} is stable", patient)
    return "STABLE" if stable else "still dying"


def apply_patch(scene: ShadowrunScene, item: Item, patient: Sheet) -> str:
    if patient.dead or not patient.is_person or patient.spirit:
        raise Refusal(f"{item.name} does nothing for {patient.name}. Pick someone alive.")
    if item.patch == "trauma":
        if not is_dying(patient):
            raise Refusal(f"{patient.name} is not dying, and a trauma patch does nothing else.")
        against = (Term("patch", 4), *nonzero(Term("dermal armor", patient.dermal_armor)))
        return _set_stable(scene, patient, stable=_body_holds(scene, patient, *against))
    return _stimulate(scene, item, patient) if item.patch == "stimulant" else _tranquilize(scene, item, patient)


def _stimulate(scene: ShadowrunScene, item: Item, patient: Sheet) -> str:
    """A stimulant lifts its rating in Stun boxes for 2d6 minutes."""
    boxes = min(item.rating, patient.stun)
    minutes = plain_dice(scene, patient, "roll", 2, "minutes that the patch lasts")
    lifted = min(patient.lifted + boxes, limits.NUMBER)
    scene.change(patient, stun=patient.stun - boxes, lifted=lifted, lifted_for=minutes * ROUNDS_A_MINUTE)
    if patient.out and patient.initiative is None:
        join(scene, [scene.now(patient)])
    return f"lifts {boxes} Stun for {minutes} minutes"


def _tranquilize(scene: ShadowrunScene, item: Item, patient: Sheet) -> str:
    """A contest with Body: one Stun box for each net success."""
    rating, body = Term(item.name, item.rating), stat_term(patient, "body")
    patch = Test(patient, "attack", "The patch", rating, (body,), fallback="none")
    net = max(0, contest(scene, patch, Test(patient, "resist", f"{patient.name} resists", body, (rating,))))
    scene.put(marked(scene.now(patient), 0, net))
    return f"{net} Stun" + (", UNCONSCIOUS" if scene.now(patient).out else "")


def race_to_stabilize(scene: ShadowrunScene, patient: Sheet, friends: Sequence[Sheet]) -> None:
    """Any trauma patches go on first. Then the best medic tries once for each box that the patient loses."""
    for owner in map(scene.now, (*friends, patient)) if friends else ():
        for patch in owner.items:
            if patch.patch == "trauma" and patch.doses_left != 0 and is_dying(scene.now(patient)):
                effects.use_a_dose(scene, owner, patch)
                apply_patch(scene, patch, scene.now(patient))
    medic = max(friends, key=lambda who: who.skills.get("biotech", 0), default=None)
    while is_dying(scene.now(patient)):
        if medic:
            with suppress(Refusal):
                first_aid(
                    scene, medic, [scene.now(patient)], fallback="" if scene.settings.tests == "no-dice" else "roll"
                )
        rounds_pass(scene, scene.now(patient), rounds_to_a_box(patient))


def _patients(draft: Draft) -> list[Combatant]:
    people = (who for who in friends_first(draft) if isinstance(who, Sheet) and not who.spirit)
    return [who for who in people if who.wounds and not _why_not(who)]


def _has_a_patient(encounter: Encounter, who: Sheet) -> bool:
    return "biotech" in who.skills and not who.down and bool(_patients(Draft(encounter, who)))


_FIRST_AID = (
    *(WHO, TARGETS._replace(among=_patients), Param("medkit", "flag", "no, if there is none", key="d")),
    *(Param("conditions", "choice", "for the work", key="c", options=fixed(*CONDITIONS)), *EFFORT),
)
VERBS = (
    Verb(
        "first-aid",
        "Take a level off a wound, or stabilize the dying",
        first_aid,
        _FIRST_AID,
        "f",
        offers=(ToPlayers("First aid", ("targets", "karma"), helps=_patients),),
        fits=_has_a_patient,
        unhurried=True,
    ),
    downtime_verb(*CARE),
)
