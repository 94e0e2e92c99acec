"""Carrying out a table's triggers, and rolling on its tables. Nothing that they do sets off another trigger."""

from typing import Any

from firefight.rules.engine import effects
from firefight.rules.engine.dice import dice_terms
from firefight.rules.engine.house_checks import trigger_step
from firefight.rules.engine.rule_set import game_of, rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.telling import tell_state
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.house import NO_FACTS, Facts, worked_out
from firefight.rules.fight.report import Term, total
from firefight.rules.fight.triggers import Table, Trigger, Upshot
from firefight.rules.schema.dice_codes import parse_dice
from firefight.rules.schema.words import counted, joined, listed, spoken


def set_off(scene: AnyScene, on: str, who: Combatant, facts: Facts = NO_FACTS) -> None:
    """Note each trigger that holds now. They are carried out when the action is over."""
    settings = scene.settings
    for trigger in settings.triggers if who.is_person and not scene.is_in_a_trigger else ():
        if trigger.on == on:
            known = {**facts, "round": scene.encounter.round}
            if not trigger.when or worked_out(
                trigger.when, trigger.name or trigger.when, who, trigger_step(settings, on), known
            ):
                scene.triggered.append((trigger, who, known))


def round_begins(scene: AnyScene) -> None:
    if scene.settings.triggers:
        for on in ("fight", "round") if scene.encounter.round == 1 else ("round",):
            for who in scene.combatants:
                if not who.sidelined:
                    set_off(scene, on, who)
        carry_out_triggers(scene)


def carry_out_triggers(scene: AnyScene) -> None:
    """A trigger that only says something says it once, for all whom it concerns."""
    due, scene.triggered, scene.is_in_a_trigger = scene.triggered, [], True
    try:
        for upshot in {id(upshot): upshot for upshot, _, _ in due}.values():
            cases = [(scene.now(who), facts) for one, who, facts in due if one is upshot and scene.now(who)]
            title = f"House rule, {upshot.name}" if upshot.name else "House rule"
            if upshot.summary() == upshot.text:
                scene.headline(f"{title}, {listed(dict.fromkeys(who.name for who, _ in cases))}", "note", upshot.text)
                continue
            for who, facts in cases:
                if not scene.now(who).dead:
                    headline, before = scene.headline(f"{title}, {who.name}"), scene.now(who)
                    scene.conclude(headline, carry_out(scene, upshot, who, facts) or "nothing happens", "note")
                    tell_state(scene, before)
    finally:
        scene.is_in_a_trigger = False


def carry_out(scene: AnyScene, upshot: Upshot, who: Combatant, facts: Facts) -> str:
    """Apply a trigger or a row, and say in a few words what came of it."""
    game, rules = game_of(scene.encounter), rules_of(scene.encounter)
    if upshot.unless and _is_avoided(scene, upshot, scene.now(who), facts):
        return "avoided"
    words = [upshot.text]
    if upshot.recover:
        scene.put(game.recover(scene.now(who), upshot.recover))
        words.append(f"recovers {upshot.recover}")
    if upshot.wounds or upshot.stun:
        scene.put(game.mark(scene.now(who), upshot.wounds, upshot.stun))
        words.append(
            joined(upshot.wounds > 0 and counted(upshot.wounds, "wound"), upshot.stun > 0 and f"{upshot.stun} stun")
        )
    if upshot.effect:
        effects.give(scene, who, effect := effects.with_its_time_rolled(scene, who, upshot.effect))
        words.append(str(effect))
        if who.crew:
            scene.tell(f"{who.name}: {effect.name}", who)
    if upshot.does:
        words.append(rules.does(scene, scene.now(who), upshot.does, facts))
    if upshot.save and not scene.now(who).dead:
        words.append(rules.calls_for_a_save(scene, scene.now(who), upshot.save, upshot.save_modifier))
    if upshot.table:
        row = roll_on(scene, who, scene.settings.tables[upshot.table], spoken(upshot.table).capitalize())
        words.append(joined(row.name, carry_out(scene, row, who, facts)))
    return joined(*words)


def _is_avoided(scene: AnyScene, upshot: Upshot, who: Combatant, facts: Facts) -> bool:
    step = trigger_step(scene.settings, upshot.on if isinstance(upshot, Trigger) else "wound")
    number, dice = (
        worked_out(upshot.unless, upshot.name or upshot.unless, who, step, facts),
        parse_dice(upshot.unless_dice),
    )
    text = f"{upshot.name or 'a house rule'}, {number} or under"
    terms = dice_terms(dice, scene.roll(who, "roll", dice.sides, text, total_will_do=True, aloud=text))
    scene.say("", terms, [Term(upshot.unless, number)], "passes" if total(terms) <= number else "fails")
    return total(terms) <= number


def roll_on(scene: AnyScene, who: Combatant, table: Table, title: str, kind: str = "roll") -> Any:
    dice, text = parse_dice(table.dice), f"the {title.casefold()} table"
    faces = scene.roll(who, kind, dice.sides, text, total_will_do=True, aloud=text)
    row = table.row_for(dice.total(sum(faces)))
    scene.say(f"{title} table [{' '.join(map(str, faces))}]", outcome=row.name or str(row))
    return row
