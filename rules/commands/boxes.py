"""Marking and emptying boxes directly, with no roll."""

from collections.abc import Sequence

from firefight.rules.engine.rule_set import game_of, panel_of, rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.telling import tell_state
from firefight.rules.engine.verbs import ANYONE, BOXES_AND_SAVES, Param, Verb
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import is_won
from firefight.rules.schema import limits


def _mark(scene: AnyScene, who: Combatant, what: str, wounds: int = 0, stun: int = 0) -> None:
    marked = game_of(scene.encounter).mark(who, wounds, stun)
    headline = scene.headline(f"{who.name} {what}")
    scene.put(marked)
    scene.conclude(headline, boxes(scene, marked), "wound" if wounds > 0 else "stun" if stun else "good")
    scene.score("wounds", max(0, marked.wounds - who.wounds), None, who)
    tell_state(scene, who)


def boxes(scene: AnyScene, who: Combatant) -> str:
    panel = rules_of(scene.encounter).panel(who, scene.settings)
    parts = [f"wounds {who.wounds}", f"stun {who.stun}", panel.level, panel.penalty, *panel.states]
    return ", ".join(dict.fromkeys(filter(None, parts)))


def wound(scene: AnyScene, who: Sequence[Combatant], boxes: int) -> None:
    for one in who:
        _mark(scene, one, f"is wounded for {boxes}", wounds=boxes)


def stun(scene: AnyScene, who: Sequence[Combatant], boxes: int) -> None:
    for one in who:
        _mark(scene, one, f"takes {boxes} stun", stun=boxes)


def heal(scene: AnyScene, who: Sequence[Combatant], boxes: int) -> None:
    for one in who:
        _mark(scene, one, f"heals {min(boxes, one.wounds)}", wounds=-boxes)


def recover(scene: AnyScene, who: Sequence[Combatant], recovery: str = "rest") -> None:
    for one in who:
        scene.put(game_of(scene.encounter).recover(one, recovery))
        now = scene.now(one)
        state = ", ".join(panel_of(scene.encounter, now).kit) if recovery == "supplies" else boxes(scene, now)
        scene.headline(f"{one.name}, {recovery}", "good", state)
        tell_state(scene, one)


def _anyone_can_get_up(encounter: Encounter, _: Combatant) -> bool:
    return is_won(encounter) and any(who.crew and who.may_recover for who in encounter.combatants)


_BOXES = (ANYONE, Param("boxes", "number", "how many boxes", "required", low=0, high=limits.NUMBER))
_RECOVER = (
    ANYONE,
    Param(
        "recovery",
        "choice",
        "what they get back",
        "required",
        options=lambda draft: [*game_of(draft.encounter).recoveries],
    ),
)

VERBS = (
    Verb("wound", "Mark wound boxes, with no armor and no save", wound, _BOXES, "w", BOXES_AND_SAVES),
    Verb("stun", "Mark stun boxes, with no save", stun, _BOXES, "W", BOXES_AND_SAVES),
    Verb("heal", "Empty wound boxes", heal, _BOXES, "H", BOXES_AND_SAVES),
    Verb("rest", "Catch a breath: all stun goes", recover, (ANYONE,), "", BOXES_AND_SAVES, fits=_anyone_can_get_up),
    Verb("recover", "Downtime: get something back in full", recover, _RECOVER, "", BOXES_AND_SAVES),
)
