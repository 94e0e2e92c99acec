"""Surprise: one attack at +5 against someone who does not see it coming, and cannot shoot back until then.

It lasts to the end of the round at most.
"""

from collections.abc import Sequence

from attrs import evolve

from firefight.rules.cyberpunk.checks import narration
from firefight.rules.cyberpunk.checks.contests import roll_off, sized_up
from firefight.rules.cyberpunk.checks.mechanics import Side
from firefight.rules.cyberpunk.checks.skill_check import side_for
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.engine import effects
from firefight.rules.engine.checks import must_be_apart, those_who_can
from firefight.rules.fight.effects import Effect
from firefight.rules.fight.report import Term, nonzero, total
from firefight.rules.fight.roster import names


def surprise(scene: CyberpunkScene, who: Sequence[Sheet]) -> None:
    """The victims are surprised with no roll, and cannot attack anyone of another side."""
    victims = [one for one in who if one.is_person and not one.dead] or who
    scene.headline(names(victims), outcome="surprised")
    for one in victims:
        _catch_out(scene, one, [other for other in scene.combatants if other.side != one.side])


def ambush(scene: CyberpunkScene, who: Sequence[Sheet], targets: Sequence[Sheet], mod: int = 0) -> None:
    """The clumsiest hider rolls INT + Stealth once, and each victim must beat that with INT + Awareness."""
    headline = scene.headline(f"{names(who)} {'ambush' if who[1:] else 'ambushes'} {names(targets)}")
    must_be_apart(who, targets)
    hiders = [side_for(scene, one, "int", "stealth", nonzero(Term("GM", mod))) for one in those_who_can(who)]
    hidden = roll_off(
        scene, sized_up(scene, min(hiders, key=lambda side: total(side.terms)), Side(()))[0], Side(())
    ).roll
    scene.say("Hiding", hidden.terms, outcome="fumble" if hidden.fumbled else "")
    caught = []
    for victim in () if hidden.fumbled else targets:
        to_beat = Side((Term("Stealth", total(hidden.terms)), Term("to beat it", 1)))
        looking = side_for(scene, victim, "int", "awareness")._replace(kind="defense")
        contest = roll_off(scene, sized_up(scene, looking, to_beat)[0], to_beat)
        narration.working(scene, contest, "notices" if contest.success else "SURPRISED", text=victim.name)
        if not contest.success:
            _catch_out(scene, victim, who)
            caught.append(victim)
    scene.conclude(headline, f"{names(caught)} surprised" if caught else "nobody is surprised", "plain")


def _catch_out(scene: CyberpunkScene, who: Sheet, by: Sequence[Sheet]) -> None:
    bonus, spares = scene.settings.all_modifiers["ambush"], tuple(one.id for one in by)
    effect = Effect(name="surprised", against={"attack": bonus}, forbids=("defend",), spares=spares)
    effect = evolve(effect, ends_on=("attacked", "round"))
    effects.give(scene, who, effect)
    if who.crew:
        scene.tell(f"{who.name}: surprised", who)
