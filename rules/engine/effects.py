"""How effects begin, run down and end."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Literal

from attrs import evolve

from firefight.rules.engine.dice import dice_terms
from firefight.rules.engine.rule_set import game_of, panel_of, rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.telling import tell_state
from firefight.rules.fight.effects import Doing, Effect, Ending, Item, as_effect
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.report import total
from firefight.rules.schema import limits
from firefight.rules.schema.dice_codes import parse_dice
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import key, listed

_ENDINGS_OF_STATES = ("ed", "ing", "prone", "held", "asleep", "on fire")
"""Someone can be dazed or prone, but not adrenaline."""
_PACES = ("walking", "running")


def give(scene: AnyScene, who: Combatant, effect: Effect, *, counting_this_turn: bool = False) -> None:
    """An effect with the same name as one already held renews it, and does not stack."""
    who = scene.now(who)
    others = [held for held in who.conditions if key(held.name) != key(effect.name)]
    if len(others) >= limits.RATING:
        raise Refusal(f"{who.name} has {len(others)} conditions already. Clear some first.")
    fresh = bool(effect.turns) and who.turn("acting") is not None and not counting_this_turn
    fresh = fresh or (bool(effect.until) and effect.until == scene.encounter.acting)
    scene.change(who, conditions=(*others, evolve(effect, fresh=fresh)))


def end(scene: AnyScene, who: Combatant, ending: Sequence[Effect], *, quietly: bool = False) -> None:
    """End the effects, and give the aftereffect of any that has one."""
    scene.change(who, conditions=tuple(held for held in scene.now(who).conditions if held not in ending))
    for effect in ending:
        if not (quietly or who.dead):
            is_a_state = effect.name.islower() and effect.name.endswith(_ENDINGS_OF_STATES)
            scene.say(f"{who.name} is no longer {effect.name}" if is_a_state else f"{who.name}: {effect.name} ends")
        if effect.then and not effect.delay:
            give(scene, who, as_effect(effect.then))
            scene.say(f"{who.name}: {effect.then}", outcome=effect.then.numbers(), tone="warning")


def end_on(scene: AnyScene, who: Combatant, event: Ending) -> None:
    if (conditions := scene.now(who).conditions) and (ending := [one for one in conditions if event in one.ends_on]):
        end(scene, who, ending)


def with_breath_caught(encounter: Encounter) -> Encounter:
    """Once the fight is over, nobody is hindered by how they moved in its last round, or short of pool dice."""

    def rested(who: Combatant) -> Combatant:
        conditions = tuple(one for one in who.conditions if one.name not in _PACES)
        new: Combatant = rules_of(encounter).after_a_breather(changed(who, conditions=conditions))
        return who if new == who else new

    return changed(encounter, combatants=tuple(map(rested, encounter.combatants)))


def lapse(scene: AnyScene) -> None:
    """An effect that someone keeps up ends once they are down or gone. This runs after every action."""
    for who in _bearers(scene, "source"):
        end(scene, who, [one for one in who.conditions if one.source and _has_let_go(scene, one.source)])


def _bearers(scene: AnyScene, field: Literal["source", "until", "due"]) -> Iterable[Combatant]:
    """Those who are under an effect that has this field set. Few effects do."""
    return {who.id: who for who in scene.combatants for one in who.conditions if getattr(one, field)}.values()


def _has_let_go(scene: AnyScene, source_id: str) -> bool:
    source = scene.encounter.combatant(source_id)
    return source is None or source.down


def must_be_able(scene: AnyScene, who: Combatant, doing: Doing, targets: Sequence[Combatant] = ()) -> None:
    if who.down:
        state = next(iter(panel_of(scene.encounter, who).states), "down")
        scene.cannot(f"{who.name} is {state}", "Pick someone else")
    if not who.effects:
        return
    spared = ((effect, target) for effect in who.effects for target in targets if target.id in effect.spares)
    effect, target = next(spared, (who.barred_from(doing), None))
    if effect:
        what = f"attack {target.name}" if target else doing
        scene.cannot(f"{who.name} cannot {what}: {effect.name}", f'End it with: clear "{who.name}" {effect.name}')


def round_ends(scene: AnyScene) -> None:
    def older(effect: Effect) -> Effect:
        if effect.delay:
            return evolve(effect, delay=effect.delay - 1)
        if effect.damage or effect.wounds or effect.save:
            effect = evolve(effect, age=min(effect.age + 1, limits.NUMBER), due=True)
        return effect if effect.rounds is None else evolve(effect, rounds=effect.rounds - 1)

    for who in scene.combatants:
        if who.conditions and not who.reserve:
            for effect in who.conditions:
                if effect.delay == 1:
                    scene.say(f"{who.name}: {effect.name} takes hold", outcome=effect.numbers())
            _run_down(scene, who, older, partial(_ends_with_the_round, scene))


def turn_comes_to(scene: AnyScene, whose: Combatant, moment: Literal["start", "end"]) -> None:
    """End what lasts until this moment of someone's turn. The turn in which it was given does not count."""
    for who in _bearers(scene, "until"):
        waiting = [one for one in who.conditions if one.until == whose.id]
        end(scene, who, [one for one in waiting if one.until_turn == moment and not one.fresh])
        held = (evolve(one, fresh=False) if one in waiting else one for one in scene.now(who).conditions)
        scene.change(who, conditions=tuple(held))


def _ends_with_the_round(scene: AnyScene, effect: Effect) -> bool:
    if effect.until_turn and not (
        (whose := scene.encounter.combatant(effect.until)) and whose.takes_turns and not whose.sidelined
    ):
        return True
    return not effect.delay and (effect.rounds in (0, 1) or "round" in effect.ends_on)


def turn_ends(scene: AnyScene, who: Combatant) -> None:
    def older(effect: Effect) -> Effect:
        if not effect.turns or effect.delay:
            return effect
        return evolve(effect, turns=effect.turns - (not effect.fresh), fresh=False)

    _run_down(scene, who, older, lambda effect: effect.turns == 1 and not (effect.fresh or effect.delay))
    turn_comes_to(scene, who, "end")


def _run_down(
    scene: AnyScene, who: Combatant, older: Callable[[Effect], Effect], over: Callable[[Effect], bool]
) -> None:
    if held := scene.now(who).conditions:
        scene.change(who, conditions=tuple(effect if over(effect) else older(effect) for effect in held))
        end(scene, who, [effect for effect in held if over(effect)])


def apply_ongoing_damage(scene: AnyScene, whose_turn: Combatant) -> None:
    """An effect does its damage once a round, on the first turn of whoever keeps it up, or else of its bearer."""
    for who in _bearers(scene, "due"):
        due = [effect for effect in who.conditions if effect.due and (effect.source or who.id) == whose_turn.id]
        if due:
            scene.change(who, conditions=tuple(evolve(one, due=one.due and one not in due) for one in who.conditions))
        for effect in due:
            if effect.wounds and not (before := scene.now(who)).dead:
                headline = scene.headline(f"{who.name}, {effect.name}")
                scene.put(game_of(scene.encounter).mark(before, effect.wounds, 0))
                scene.conclude(headline, scene.now(who).harm_since(before) or "no worse", "wound")
                tell_state(scene, before)
            if not scene.now(who).dead:
                code = effect.damage[min(effect.age, len(effect.damage)) - 1] if effect.damage else ""
                rules_of(scene.encounter).suffers(scene, scene.now(who), effect, code)


def wear_off(scene: AnyScene, who: Combatant, rounds: int, *, but: Sequence[Effect] = ()) -> None:
    """Let many rounds pass at once. Effects that are counted in turns, or end with the fight or by treatment, end."""
    ran_out = [one for one in scene.now(who).conditions if one.rounds is not None and one.delay + one.rounds <= rounds]
    kept = []
    for effect in scene.now(who).conditions:
        if effect in ran_out and effect.then:
            if effect.then.rounds is None:
                kept.append(as_effect(effect.then))
            elif (left := effect.delay + (effect.rounds or 0) + effect.then.rounds - rounds) > 0:
                kept.append(evolve(as_effect(effect.then), rounds=left))
        elif effect.rounds is not None and effect not in ran_out:
            kept.append(
                evolve(
                    effect, delay=max(0, effect.delay - rounds), rounds=effect.rounds - max(0, rounds - effect.delay)
                )
            )
        elif effect in but or not (effect.momentary or effect.ends_on):
            kept.append(effect)
    gone = [one.name for one in scene.now(who).conditions if one.name not in {other.name for other in kept}]
    if gone and not who.dead:
        scene.say(f"{who.name}: over by now", outcome=listed(gone))
    scene.change(who, conditions=tuple({key(one.name): one for one in kept}.values()))


def use_a_dose(scene: AnyScene, who: Combatant, item: Item) -> None:
    items = (evolve(one, used=one.used + 1) if one == item and one.doses else one for one in scene.now(who).items)
    scene.change(who, items=tuple(items))


def with_its_time_rolled(scene: AnyScene, who: Combatant, effect: Effect) -> Effect:
    if not effect.lasts:
        return effect
    dice = parse_dice(effect.lasts)
    terms = dice_terms(dice, scene.roll(who, "roll", dice.sides, f"rounds of {effect.name}", total_will_do=True))
    scene.say("Rounds", terms)
    return evolve(effect, rounds=max(1, min(total(terms), limits.NUMBER)), lasts="")
