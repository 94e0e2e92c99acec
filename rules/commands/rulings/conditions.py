"""Giving and ending conditions, and using the items that bring them."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, TypeVar

from attrs import evolve

from firefight.rules.commands.params import TEXT, friends_first
from firefight.rules.commands.rulings.states import in_state, set_state_word
from firefight.rules.engine import effects
from firefight.rules.engine.attacking import must_be_beside
from firefight.rules.engine.effect_checks import effect_problems
from firefight.rules.engine.rule_set import game_of, rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.telling import tell_state
from firefight.rules.engine.verbs import ANYONE, RULINGS, WHO, Draft, Param, ToPlayers, Verb, fixed, nothing, of_actor
from firefight.rules.fight.effects import Effect, Item, as_effect
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.roster import names
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import Name
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import read
from firefight.rules.schema.words import closest, counted, joined, key, matching, pick

_ENDING = ("rounds", "turns", "lasts", "ends_on", "shake_off")
E = TypeVar("E", bound=Effect)


def condition(
    scene: AnyScene,
    who: Sequence[Combatant],
    text: str,
    mod: int | None = None,
    rounds: int | None = None,
    turns: int | None = None,
    by: Combatant | None = None,
    until: Combatant | None = None,
    turn: Literal["start", "end"] = "end",
) -> None:
    """A name in the library brings its numbers, unless the GM gives one."""
    if 0 in (rounds, turns):
        _end(scene, who, read(Name, text))
        return
    effect = from_the_library(scene, Effect, text)
    if effect is None and mod is None and (marked := in_state(scene.encounter, who[0], text, holds=True)):
        if not (rounds or turns or by or until):
            set_state_word(scene, who, text, holds=True)
            return
        effect = Effect(name=read(Name, text), forbids=("act",) if marked.down else ())
    effect = effect or Effect(name=read(Name, text))
    if mod is not None:
        effect = Effect(name=effect.name, mod=mod, **{name: getattr(effect, name) for name in _ENDING})
    if rounds or turns:
        effect = evolve(effect, rounds=rounds, turns=turns, lasts="")
    if until:
        effect = evolve(effect, rounds=rounds, turns=None, lasts="", until=until.id, until_turn=turn)
    if by:
        effect = evolve(effect, source=by.id)
    _take_hold(scene, scene.headline(names(who)), who, effect)
    known = scene.stocked(Effect.SHELF)
    if (
        not (scene.entries or effect.forbids)
        and mod is None
        and (meant := next(iter(matching(text, known)), None) or closest(text, known, 0.8))
    ):
        scene.warn(f"That is a plain label, with no numbers. Did you mean {meant}?")


def from_the_library(scene: AnyScene, kind: type[E], name: str) -> E | None:
    effect = scene.off_the_shelf(kind, name)
    if effect is None:
        return None
    if problem := next(iter(effect_problems(game_of(scene.encounter), effect)), None):
        raise Refusal(f"In the library, {problem}")
    return effect


def _take_hold(scene: AnyScene, headline: int, who: Sequence[Combatant], effect: Effect) -> None:
    effect = effects.with_its_time_rolled(scene, who[0], effect)
    scene.conclude(headline, str(effect), "plain")
    if words := joined(effect.numbers(), effect.notes):
        scene.say(words[0].upper() + words[1:])
    for one in who:
        effects.give(scene, one, effect)
        if one.crew:
            scene.tell(f"{one.name}: {effect.name}", one)


def _end(scene: AnyScene, who: Sequence[Combatant], name: str) -> None:
    scene.headline(names(who), outcome=f"no longer {name}")
    for one in who:
        scene.put(game_of(scene.encounter).injuries(one).get(name, one))
        effects.end(scene, one, [held for held in one.conditions if key(held.name) == key(name)], quietly=True)
        if one.crew:
            scene.tell(f"{one.name}: no longer {name}", one)


def clear(scene: AnyScene, who: Sequence[Combatant], text: str) -> None:
    held = dict.fromkeys(name for one in who for name in _held(Draft(scene.encounter, one)))
    if key(text) not in map(key, held) and in_state(scene.encounter, who[0], text, holds=False):
        set_state_word(scene, who, text, holds=False)
        return
    _end(scene, who, pick(text, held, "condition"))


def use(scene: AnyScene, who: Combatant, item: str, target: Combatant | None = None) -> None:
    """An item with neither doses nor a duration is a switch: using it again turns it off."""
    carried = {one.name: one for one in who.items}
    if not scene.entries and matching(item, [*carried]):
        thing = carried[pick(item, carried, "item")]
    else:
        name = item if scene.entries else pick(item, dict.fromkeys([*carried, *scene.stocked(Item.SHELF)]), "item")
        thing = from_the_library(scene, Item, name) or carried[name]
    bearer = target or who
    if thing.always and thing in bearer.items:
        scene.headline(f"{bearer.name}'s {thing.name}", "note", "it works all the time, and needs no switching on")
        return
    if thing.always and thing in who.items:
        raise Refusal(f"{thing.name} is part of {who.name}, and works for nobody else. Pick another item.")
    if thing.doses_left == 0:
        raise Refusal(f'{who.name} has no {thing.name} left. Restock with: recover "{who.name}" supplies')
    if thing.doses is None and thing.rounds is None and not thing.lasts and bearer.has(key(thing.name)):
        scene.headline(f"{who.name} turns {thing.name} off")
        effects.end(
            scene, bearer, [held for held in bearer.conditions if key(held.name) == key(thing.name)], quietly=True
        )
        return
    headline = scene.headline(f"{who.name} uses {thing.name}" + (f" on {bearer.name}" if bearer is not who else ""))
    if thing not in who.items:
        scene.warn(f"{thing.name} is not on {who.name}'s sheet, so it is not counted")
    elif thing.doses_left:
        effects.use_a_dose(scene, who, thing)
        scene.say(f"{counted(thing.doses_left - 1, 'dose')} left")
    must_be_beside(scene, who, bearer)
    if thing.free or thing.always:
        effects.must_be_able(scene, who, "act")
    else:
        rules_of(scene.encounter).spend_action(scene, who)
    if outcome := rules_of(scene.encounter).applies(scene, thing, scene.now(bearer)):
        scene.conclude(headline, outcome, "note")
        tell_state(scene, bearer)
    else:
        _take_hold(scene, headline, [bearer], as_effect(thing))


def shake_off(scene: AnyScene, who: Sequence[Combatant], text: str = "") -> None:
    held = dict.fromkeys(name for one in who for name in _shakeable(one))
    if not held:
        raise Refusal(f"{names(who)}: there is nothing that an action would end. Use clear for any condition.")
    name = pick(text, held, "condition that an action ends") if text else next(iter(held))
    for one in who:
        for effect in (effect for effect in one.conditions if effect.name == name):
            headline = scene.headline(f"{one.name} {effect.shake_off}")
            if not shaken_off(scene, one, effect):
                scene.conclude(headline, "FAILS", "bad")


def shaken_off(scene: AnyScene, who: Combatant, effect: Effect) -> bool:
    if done := rules_of(scene.encounter).shakes_off(scene, scene.now(who), effect):
        effects.end(scene, who, [effect], quietly=True)
        scene.tell(f"{who.name} {effect.shake_off}", who)
    return done


def _held(draft: Draft) -> list[str]:
    who = draft.who
    return [*(held.name for held in who.conditions), *game_of(draft.encounter).injuries(who)] if who else []


def _shakeable(who: Combatant) -> list[str]:
    return [held.name for held in who.conditions if held.shake_off]


def _usable(who: Combatant) -> list[str]:
    return [item.name for item in who.items if not item.always and item.doses_left != 0]


def _themselves_first(draft: Draft) -> list[Combatant]:
    return sorted(friends_first(draft), key=lambda one: one is not draft.who)


OFFERED = ("prone", "surprised", "pinned", "in cover", "on fire", "grappled", "held", "blinded", "dazed", "asleep")
_CONDITION = (
    ANYONE,
    TEXT._replace(options=fixed(*OFFERED)),
    Param("mod", "number", "a modifier on their rolls, in place of its own numbers", key="m"),
    Param("rounds", "number", "how long, counting this round", key="r", low=0, high=limits.NUMBER),
    Param("turns", "number", "how long, in turns of their own", key="t", low=0, high=limits.NUMBER),
    Param("until", "who", "it lasts until this combatant's next turn", key="u"),
    Param(
        "turn",
        "choice",
        "until its start, or its end",
        options=fixed("end", "start"),
        applies=lambda draft: draft.word("until"),
    ),
    Param("by", "who", "it ends when this combatant goes down", key="b"),
)
_USE = (
    WHO,
    Param("item", "text", "a drug, a patch or a booster", "required", options=of_actor(_usable)),
    Param(
        "target",
        "who",
        "on whom, if not on themselves",
        "optional",
        "t",
        among=_themselves_first,
        likely=nothing,
        title="On",
    ),
)

VERBS = (
    Verb("condition", "Give a condition, with a modifier and a time", condition, _CONDITION, "c", RULINGS),
    Verb(
        "clear",
        "End a condition",
        clear,
        (ANYONE, TEXT._replace(options=_held)),
        "C",
        RULINGS,
        suits=lambda who: who.conditions,
    ),
    Verb(
        "use",
        "A drug, a patch or a booster",
        use,
        _USE,
        "y",
        offers=(ToPlayers("Use: {}", ("target",), "item"),),
        unhurried=True,
        fits=lambda _, who: _usable(who),
        hint=10,
    ),
    Verb(
        "shake-off",
        "Spend an action to end a condition, such as putting out flames",
        shake_off,
        (ANYONE, TEXT._replace(place="optional", help="which, if not the first", options=of_actor(_shakeable))),
        "Z",
        offers=(ToPlayers("Shake off: {}", each="text"),),
        fits=lambda _, who: _shakeable(who),
        hint=9,
    ),
    Verb("stand", "Stand up", partial(shake_off, text="prone"), (ANYONE,)),
)
