"""Stabilizing the dying."""

from collections.abc import Sequence

from firefight.rules.cyberpunk import tables
from firefight.rules.cyberpunk.checks import roll_check
from firefight.rules.cyberpunk.modifiers import situation
from firefight.rules.cyberpunk.sheet import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.stun_and_death import saves_due
from firefight.rules.engine.attacking import already_dead
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.report import Term
from firefight.rules.schema.errors import Refusal


def patient_for(encounter: Encounter, medic: Sheet) -> Combatant | None:
    """The worst hurt, friends first."""
    hurt = [who for who in encounter.combatants if who is not medic and who.wounds and not who.dead]
    return max(hurt, key=lambda who: (who.crew == medic.crew, who.wounds), default=None)


def stabilize(scene: CyberpunkScene, who: Sheet, targets: Sequence[Sheet], mod: int = 0, luck: int = 0) -> None:
    """Another's TECH + medical skill, against the wounds taken."""
    patient = targets[0]
    if len(targets) > 1 or patient.id == who.id:
        raise Refusal("Stabilizing is done by one person for one other. Name the medic, then the patient.")
    if patient.dead:
        raise already_dead(patient, "patient")
    if "death" not in saves_due(patient):
        raise Refusal(f"{patient.name} is not dying, so there is nothing to stabilize. Use heal to empty boxes.")
    skill = max(tables.MEDICAL_SKILLS, key=lambda name: who.skills.get(name, 0))
    if roll_check(scene, who, "tech", skill, Term("wounds", patient.wounds), situation(scene, (), mod), luck):
        scene.change(patient, stabilized=True)
        scene.say(patient.name, outcome="stabilized: no more death saves", tone="good")
        scene.tell(f"{who.name} stabilizes {patient.name}", who, patient)
