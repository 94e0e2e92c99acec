"""Surprise: in your next phase you may act only on foes who scored fewer successes."""

from collections.abc import Sequence

from firefight.rules.commands.movement import field_verbs
from firefight.rules.engine import effects
from firefight.rules.engine.checks import must_be_apart, those_who_can
from firefight.rules.engine.verbs import ANYONE
from firefight.rules.fight.effects import Effect
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.fight.roster import names
from firefight.rules.shadowrun.checks.battlefield import COVER, take_cover
from firefight.rules.shadowrun.checks.success_test import Test, stat_term, take
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import hindrances

AMBUSHER_TN, VICTIM_TN = 2, 4
SURPRISED = Effect(name="surprised", turns=1, forbids=("act",))


def surprise(scene: ShadowrunScene, who: Sequence[Sheet]) -> None:
    """The victims lose their next phase, with no test."""
    victims = [one for one in who if not (one.dead or one.ice)] or who
    scene.headline(names(victims), outcome="surprised, and the next phase is lost")
    for one in victims:
        _catch_out(scene, one, SURPRISED)


def ambush(scene: ShadowrunScene, who: Sequence[Sheet], targets: Sequence[Sheet], mod: int = 0) -> None:
    """Everyone tests Reaction. Whoever outscores no foe, and is outscored by one, loses the phase."""
    headline = scene.headline(f"{names(who)} {'ambush' if who[1:] else 'ambushes'} {names(targets)}")
    must_be_apart(who, targets)
    hiders, victims = those_who_can(who), those_who_can(targets)
    scores = {one.id: _react(scene, one, Term("ambush", AMBUSHER_TN)) for one in hiders}
    scores |= {one.id: _react(scene, one, Term("surprise", VICTIM_TN), *nonzero(Term("GM", mod))) for one in victims}
    lost = []
    for ours, foes in ((hiders, victims), (victims, hiders)):
        for one in ours:
            safe = [foe for foe in foes if scores[foe.id] >= scores[one.id]]
            if len(safe) == len(foes) and any(scores[foe.id] > scores[one.id] for foe in foes):
                _catch_out(scene, one, SURPRISED)
                lost.append(one)
            elif safe:
                scene.say(f"{one.name} cannot act on {names(safe)} in their next phase")
                _catch_out(scene, one, Effect(name="startled", turns=1, spares=tuple(foe.id for foe in safe)))
    scene.conclude(headline, f"{names(lost)} surprised" if lost else "nobody loses a phase", "plain")


def _react(scene: ShadowrunScene, who: Sheet, *against: Term) -> int:
    test = Test(who, "check", who.name, stat_term(who, "reaction"), (*against, *hindrances(who, "surprise")))
    return take(scene, test).successes


def _catch_out(scene: ShadowrunScene, who: Sheet, effect: Effect) -> None:
    """A victim whose turn it is, and who has not acted yet, loses this phase instead of the next."""
    turn = who.turn("acting")
    effects.give(scene, who, effect, counting_this_turn=turn is not None and not turn.actions)
    if who.crew:
        scene.tell(f"{who.name}: {effect.name}", who)


VERBS = field_verbs(take_cover, (ANYONE, COVER), surprise, ambush)
