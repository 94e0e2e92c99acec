"""Stabilizing the dying, treating wounds, and healing."""

from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from attrs import evolve

from firefight.rules.commands.downtime import downtime_verb
from firefight.rules.commands.params import TARGETS, friends_first
from firefight.rules.cyberpunk.checks import narration
from firefight.rules.cyberpunk.checks.contests import attempt
from firefight.rules.cyberpunk.checks.mechanics import Side
from firefight.rules.cyberpunk.checks.modifiers import LUCK, situation
from firefight.rules.cyberpunk.checks.skill_check import roll_check, side_for
from firefight.rules.cyberpunk.combat import attack_log
from firefight.rules.cyberpunk.combat.stun_and_death import death_save, saves_due
from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.wounds import is_mortal, marked
from firefight.rules.engine.attacking import already_dead, must_be_beside
from firefight.rules.engine.effects import end_on
from firefight.rules.engine.telling import tell_of_first_aid
from firefight.rules.engine.verbs import MOD, WHO, Draft, Param, ToPlayers, Verb, fixed
from firefight.rules.fight.battlefield import ARMS_LENGTH, distance
from firefight.rules.fight.effects import roll_terms
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.report import Term, nonzero, total
from firefight.rules.fight.roster import is_over
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import joined, spoken

CARE = {"hospital": 5, "ambulance": 3, "cryotank": 3}
TREATMENTS = ("first-aid", "medical-tech")
WORSENING = 2
USUAL_TECH = 5


def stabilize(
    scene: CyberpunkScene, who: Sheet, targets: Sequence[Sheet], mod: int = 0, luck: int = 0, care: str = ""
) -> None:
    """Someone else rolls TECH + a medical skill against the patient's wounds."""
    patient = targets[0]
    if len(targets) > 1 or patient.id == who.id:
        raise Refusal("Stabilizing is done by one person for one other. Name the medic, then the patient.")
    if patient.dead:
        raise already_dead(patient, "patient")
    if "death" not in saves_due(patient):
        raise Refusal(f"{patient.name} is not dying, so there is nothing to stabilize. Use heal to empty boxes.")
    skill = max(tables.MEDICAL_SKILLS, key=lambda name: who.skills.get(name, 0))
    must_be_beside(scene, who, patient)
    scene.unhurried = False  # even with the fight over, the dying cannot wait for try after try
    wounds, helped = Term("wounds", patient.wounds), _helped(scene, care, mod)
    if roll_check(scene, _with_tech(scene, who), "tech", skill, wounds, helped, luck):
        _make_stable(scene, who, patient)
    else:
        scene.tell(f"{who.name} fails to stabilize {patient.name}", who, patient)


def first_aid(
    scene: CyberpunkScene, who: Sheet, targets: Sequence[Sheet], mod: int = 0, luck: int = 0, care: str = ""
) -> None:
    """A patient gets one try a day. A roll over the wounds treats them, and reaching them stabilizes the dying."""
    patient = targets[0]
    if len(targets) > 1 or not (patient.is_person and patient.wounds):
        raise Refusal("First aid is for one person who has wounds. Name the medic, then the patient.")
    if patient.dead:
        raise Refusal(f"{patient.name} is dead. Use trauma-team or revive.")
    dying = "death" in saves_due(patient) and patient.id != who.id
    if patient.tended and dying:
        stabilize(scene, who, targets, mod, luck, care)
        return
    if patient.tended:
        raise Refusal(f"{patient.name} has been seen to today. Let a day pass with: downtime 1")
    skills = ["first_aid"] if patient.id == who.id else ["medical_tech", "first_aid"]
    skill = max(skills, key=lambda name: (who.skills.get(name, 0), name == "first_aid" and name not in who.skills))
    headline = scene.headline(f"{who.name} treats {patient.name}")
    must_be_beside(scene, who, patient)
    if "death" in saves_due(patient) and not dying:
        scene.warn(f"This will not stop the death saves: only someone else can stabilize {patient.name}")
    side = side_for(scene, _with_tech(scene, who), "tech", skill, _helped(scene, care, mod), luck, free=False)
    contest = attempt(scene, side, Side((Term("wounds", patient.wounds), Term("to beat them", 1))))
    narration.working(scene, contest, *contest.labels)
    treated = skill.replace("_", "-") if contest.success and patient.treated != "medical-tech" else patient.treated
    scene.change(patient, tended=True, treated=treated)
    stable = dying and not contest.roll.fumbled and total(contest.roll.terms) >= patient.wounds
    if stable:
        _make_stable(scene, who, patient)
    if contest.success:
        outcome = f"TREATED, {_halves_a_day(patient, str(treated)) / 2:g} a day"
        end_on(scene, patient, "treated")
    else:
        outcome = "STABILIZED only" if stable else "FAILURE"
    scene.conclude(headline, outcome, "good" if contest.success or stable else "bad")
    tell_of_first_aid(scene, who, patient, has_worked=contest.success or stable)


def _with_tech(scene: CyberpunkScene, medic: Sheet) -> Sheet:
    """A short sheet may leave TECH out, and nobody should bleed to death for that."""
    if "tech" in medic.stats:
        return medic
    scene.warn(f"{medic.name}'s sheet has no TECH, so it is taken to be {USUAL_TECH}")
    return changed(medic, stats={**medic.stats, "tech": USUAL_TECH})


def _halves_a_day(who: Sheet, treatment: str) -> int:
    return who.settings.healing_per_day[TREATMENTS.index(treatment)]


def _helped(scene: CyberpunkScene, care: str, mod: int) -> tuple[Term, ...]:
    return (*nonzero(Term(care, CARE.get(care, 0))), *situation(scene, (), mod))


def _make_stable(scene: CyberpunkScene, who: Sheet, patient: Sheet) -> None:
    scene.change(patient, stabilized=True)
    end_on(scene, patient, "treated")
    scene.say(patient.name, outcome="stabilized: no more death saves", tone="good")
    scene.tell(f"{who.name} stabilizes {patient.name}", who, patient)


def convalesce(scene: CyberpunkScene, who: Sheet, days: int, care: str) -> None:
    """The treated heal. The untreated get worse only if the GM says so. `care` is treatment that needs no roll."""
    who = scene.change(who, tended=False)
    if not who.wounds:
        return
    if treated := max(care, who.treated or "", key=("", *TREATMENTS).index):
        aids = roll_terms(who.effects, "healing")
        halves = days * (_halves_a_day(who, treated) + 2 * total(aids)) + who.half_healed
        healed = marked(evolve(who, treated=treated, stabilized=True), -max(0, halves // 2), 0)  # type: ignore[arg-type]
        scene.put(evolve(healed, half_healed=bool(halves % 2 and healed.wounds)))
        rate = joined(
            f"{_halves_a_day(who, treated) / 2:g} a day from {spoken(treated)}",
            *(f"{aid.value:+} {aid.name}" for aid in aids),
        )
        scene.say(
            f"{who.name} heals {who.wounds - healed.wounds}", outcome=f"{rate}; wounds {healed.wounds}", tone="good"
        )
    elif (
        scene.choose(who, "worsen", "is untreated", {"no": "no worse", "worse": f"{WORSENING} wounds a day"}) == "worse"
    ):
        _worsen(scene, who, days)
    else:
        scene.warn(f"{who.name} is untreated, and does not heal. Use first-aid, or care=")


def _worsen(scene: CyberpunkScene, who: Sheet, days: int) -> None:
    for _ in range(days):
        if not scene.now(who).dead:
            scene.put(marked(scene.now(who), WORSENING, 0))
        if is_mortal(scene.now(who)) and not scene.now(who).dead:
            death_save(scene, scene.now(who))
    attack_log.boxes(scene, who)


def race_to_stabilize(scene: CyberpunkScene, patient: Sheet, friends: Sequence[Sheet]) -> None:
    """Each round, every friend tries once, and then the patient makes a death save."""
    for _ in range(limits.RATING):
        for medic in map(scene.now, friends):
            if not medic.down and "death" in saves_due(scene.now(patient)):
                with suppress(Refusal):
                    stabilize(scene, medic, [scene.now(patient)])
        if "death" not in saves_due(scene.now(patient)):
            return
        death_save(scene, scene.now(patient))


def _patients(draft: Draft) -> list[Combatant]:
    """Friends come first, and of them whoever can be helped here and now."""
    is_on = not is_over(draft.encounter)

    def is_far(who: Combatant) -> bool:
        return is_on and (distance(draft.encounter, draft.who, who) or 0) > ARMS_LENGTH

    def is_seen_to(who: Combatant) -> bool:
        return isinstance(who, Sheet) and bool(who.tended or who.treated) and "death" not in saves_due(who)

    hurt = [who for who in friends_first(draft) if who.wounds]
    return sorted(hurt, key=lambda who: (who.side != draft.who.side, is_seen_to(who), is_far(who), who is draft.who))


def _dying_first(draft: Draft) -> list[Combatant]:
    return sorted(_patients(draft), key=lambda who: who is draft.who or "death" not in saves_due(cast(Sheet, who)))


def _has_a_patient(encounter: Encounter, who: Sheet) -> bool:
    return not who.down and any(map(who.skills.get, tables.MEDICAL_SKILLS)) and bool(_patients(Draft(encounter, who)))


_CARE = Param("care", "choice", "where it is done", key="c", options=fixed(*CARE))
_PARAMS, _ASKS = (WHO, TARGETS._replace(among=_patients), MOD, LUCK, _CARE), ("targets", "luck")
VERBS = (
    Verb(
        "stabilize",
        "Stop someone's death saves",
        stabilize,
        (WHO, TARGETS._replace(among=_dying_first), *_PARAMS[2:]),
        "S",
        offers=(ToPlayers("Stabilize", _ASKS, helps=_patients, rank=4),),
        unhurried=True,
    ),
    Verb(
        "first-aid",
        "Treat wounds, so that they heal",
        first_aid,
        _PARAMS,
        "f",
        offers=(ToPlayers("First aid", _ASKS, helps=_patients),),
        fits=_has_a_patient,
        unhurried=True,
    ),
    downtime_verb(*TREATMENTS),
)
