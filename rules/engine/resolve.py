"""Every action is carried out here: (encounter, action) -> (new encounter, report)."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, partial
from typing import Any

from attrs import evolve

from firefight.rules.engine import effects
from firefight.rules.engine.action import Action, Outcome, Words
from firefight.rules.engine.again import AGAIN, remember, repeated
from firefight.rules.engine.binding import bind
from firefight.rules.engine.bodies import let_go_of_the_lost
from firefight.rules.engine.chases import take_up_pursuits
from firefight.rules.engine.forecast import ABOUT, NEXT_EVENT, TO_BE_SAMPLED, Forecast, Foreseen, Odds
from firefight.rules.engine.questions import DiceCup, Unanswered
from firefight.rules.engine.rule_set import panel_of, rule_set_named, rule_set_names, rules_of
from firefight.rules.engine.scene import AnyScene, Scene
from firefight.rules.engine.triggering import carry_out_triggers
from firefight.rules.engine.verbs import ACTIONS, ANYWAY, Draft, Param, Verb
from firefight.rules.engine.watch import keep_watch
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.report import Term
from firefight.rules.fight.roster import is_over
from firefight.rules.schema.documents import Shelves
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import matching, pick, quoted, suggestion

_WHOSE = {"player": "{}'s own dice, from the phone", "GM": "The GM gave {}'s dice", "app": "The app rolled for {}"}


_SAMPLES = 1_000


@cache
def verbs_of(rules: str) -> Mapping[str, Verb]:
    return {verb.name: verb for verb in rule_set_named(rules).verbs}


def verb_named(encounter: Encounter, word: str, others: Sequence[str] = ()) -> str:
    """The full name of a verb, or of one of `others`."""
    if word in verbs_of(encounter.rules):
        return word
    known = [*verbs_of(encounter.rules), *others]
    for name in () if matching(word, known) else rule_set_names():
        if word.casefold() in verbs_of(name):
            raise Refusal(f"{_other_game(encounter, word, name)} Use act for anything that has no command.")
    return pick(word, known, "command")


def _other_game(encounter: Encounter, word: str, rules: str) -> str:
    return f"{word} belongs to {rule_set_named(rules).title}, and this fight is {rules_of(encounter).title}."


def resolve(
    encounter: Encounter,
    action: Action,
    *,
    ask: bool = False,
    shelves: Shelves | None = None,
    seated: Collection[str] = (),
    at_the_table: bool | None = None,
) -> Outcome:
    """Carry out an action, or raise `Refusal`.

    With `ask`, raises `Unanswered` for dice and choices that should come from the table. Without it the
    app rolls, and choices take their defaults. `seated` has the ids of those whose players answer for themselves.
    With `at_the_table`, which defaults to `ask`, a defender's choices take their usual answers when not asked.
    """
    at_the_table = ask if at_the_table is None else at_the_table
    scene = scene_for(encounter, action, shelves, asking=ask, seated=seated, at_the_table=at_the_table)
    return outcome_of(scene, lambda: perform(scene, action))


def outcome_of(scene: AnyScene, play: Callable[[], Action]) -> Outcome:
    try:
        done = play()
    except Unanswered as unanswered:
        unanswered.so_far = tuple(scene.lines)
        raise
    for kind, faces in scene.cup.left_over().items():
        scene.warn(f"Left over and ignored: @{kind}={','.join(map(str, faces))}")
    _say_whose_dice(scene)
    _must_be_drawable(scene)
    scene.update(rolls=scene.cup.counter)
    done = evolve(done, answers=tuple(scene.cup.used), entries=tuple(scene.entries), moves=tuple(scene.moves))
    return Outcome(scene.encounter, scene.report(), done, tuple(scene.cup.fresh))


def _must_be_drawable(scene: AnyScene) -> None:
    """A formula that makes up a sheet may fail on what an action leaves, and then the action is refused."""
    formulas = scene.settings.formulas
    if formulas and any(scene.settings.STEPS[step].is_of_the_sheet or "pool" in step for step in formulas):
        for who in scene.combatants:
            panel_of(scene.encounter, who)


def _say_whose_dice(scene: AnyScene) -> None:
    rolls: dict[tuple[str, str], dict[str, None]] = {}
    for answer in scene.cup.used:
        if answer.by and answer.dice:
            rolls.setdefault((answer.who, answer.by), {})[answer.kind] = None
    for (who, by), kinds in rolls.items():
        scene.say(_WHOSE[by].format(who), outcome=", ".join(kinds))


def preview(
    encounter: Encounter, action: Action, *, shelves: Shelves | None = None, at_the_table: bool = False
) -> Forecast:
    """What an action would do, up to its first die. Touches no dice."""
    scene = scene_for(encounter, action, shelves, previewing=True, at_the_table=at_the_table)
    try:
        perform(scene, action)
    except Foreseen as foreseen:
        exact = foreseen.forecast.odds
        return foreseen.forecast._replace(odds=exact and partial(_with_samples, encounter, action, exact))
    return Forecast(tuple(scene.lines))


def _with_samples(encounter: Encounter, action: Action, exact: Callable[[], Odds]) -> Odds:
    """A chance to wound that cannot be worked out is found by making the attack many times, from fixed seeds."""
    found = exact()
    if found.get("wound") != TO_BE_SAMPLED:
        return found
    action = evolve(_spelled_out(encounter, action), faces={}, also=None)
    target, wounded = _bound(encounter, action)[1]["targets"][0], 0
    for number in range(_SAMPLES):
        scene: AnyScene = Scene(encounter, DiceCup(number, 0, {}, ()), unread=True)
        perform(scene, action)
        wounded += scene.now(target).wounds > target.wounds or scene.now(target).dead
    return {**found, "wound": wounded / _SAMPLES, ABOUT: _SAMPLES**-0.5}


def odds(encounter: Encounter, action: Action) -> Odds:
    """Exact chances from 0 to 1: `success`, and `wound` or `tally` where they apply."""
    work_out = preview(encounter, supposing(encounter, action)).odds
    if work_out is None:
        raise Refusal("That has no odds, since nothing in it can miss or fail. Ask about a shot, a check or a hack.")
    return {name: min(1.0, max(0.0, round(chance, 7))) for name, chance in work_out().items() if name != NEXT_EVENT}


def tried(encounter: Encounter, action: Action) -> Encounter:
    """Try an action on a copy of the fight, with other dice, and return that copy."""
    scene: AnyScene = Scene(encounter, DiceCup(0, 0, {}, ()), unread=True)
    perform(scene, action, by_tactics=True)
    return scene.encounter


def refusal_of(encounter: Encounter, action: Action) -> Refusal | None:
    """Try an action, and return its refusal if there is one."""
    try:
        tried(encounter, action)
    except Refusal as refusal:
        return refusal
    return None


def supposing(encounter: Encounter, action: Action) -> Action:
    """Add anyway=yes, so that odds are also given for what could only be done by overruling."""
    may_overrule = ANYWAY in _verb(encounter, action).params
    return evolve(action, args={**action.args, ANYWAY.name: "yes"}) if may_overrule else action


def scene_for(encounter: Encounter, action: Action, shelves: Shelves | None, **mode: Any) -> AnyScene:
    cup = DiceCup(encounter.seed, encounter.rolls, action.faces, action.answers)
    return Scene(encounter, cup, shelves=shelves, entries=action.entries, **mode)


def perform(scene: AnyScene, action: Action, *, by_tactics: bool = False) -> Action:
    """What the tactics do is not remembered for `again`, which repeats what the GM chose."""
    if action.also is None:
        return _run(scene, action, remembered=not by_tactics)
    first, second = (_spelled_out(scene.encounter, one) for one in (evolve(action, also=None), action.also))
    if second.also or not _go_together(scene.encounter, first, second):
        raise Refusal("Only two actions by the same combatant go together, such as: act rook run & attack rook vex")
    # Each action takes the other's penalties, so both are sized up before either is rolled.
    first_terms, second_terms = (_modifiers(scene, one) for one in (first, second))
    scene.alongside = second_terms
    first = _run(scene, first)
    scene.alongside = first_terms
    return evolve(first, also=_run(scene, second))


def _go_together(encounter: Encounter, *actions: Action) -> bool:
    actors: set[str] = set()
    for action in actions:
        verb, values, _ = _bound(encounter, action)
        if verb.section != ACTIONS or "who" not in values:
            return False
        who = values["who"]
        actors |= {one.id for one in (who if isinstance(who, tuple) else [who])}
    return len(actors) == 1


def _modifiers(scene: AnyScene, action: Action) -> tuple[Term, ...]:
    try:
        return preview(scene.encounter, evolve(action, faces={})).modifiers
    except Refusal:
        return ()  # it may only become possible once the other is done, as a shot after a reload


def _run(scene: AnyScene, action: Action, *, remembered: bool = True) -> Action:
    action = _spelled_out(scene.encounter, action)
    scene.unhurried = _verb(scene.encounter, action).unhurried and is_over(scene.encounter)
    if scene.unhurried:
        scene.encounter = effects.with_breath_caught(scene.encounter)
    verb, values, spelled = _bound(scene.encounter, action)
    scene.happening, scene.befell = "", {}
    scene.anyway = values.pop(ANYWAY.name, False)
    scene.range_given, scene.doing = "range" in values, {"action": verb.name}
    verb.run(scene, **values)
    if verb.repeats and remembered:
        remember(scene, verb, values, spelled)
    scene.anyway = scene.unhurried = scene.range_given = False
    apply_consequences(scene)
    return Action(verb.name, spelled)


def apply_consequences(scene: AnyScene) -> None:
    rules = rules_of(scene.encounter)
    rules.after_action(scene)
    if scene.triggered:
        carry_out_triggers(scene)
        rules.after_action(scene)
    effects.lapse(scene)
    let_go_of_the_lost(scene)
    take_up_pursuits(scene)
    keep_watch(scene)


def _verb(encounter: Encounter, action: Action) -> Verb:
    return verbs_of(encounter.rules)[verb_named(encounter, action.verb)]


@cache
def _params_of(rules: str, name: str) -> tuple[Mapping[str, Param], list[Param]]:
    params = verbs_of(rules)[name].params
    return {param.name: param for param in params}, [param for param in params if param.place == "required"]


def _bound(encounter: Encounter, action: Action) -> tuple[Verb, dict[str, Any], dict[str, Words]]:
    verb, args = _verb(encounter, action), action.args
    params, required = _params_of(encounter.rules, verb.name)
    if unknown := args.keys() - params.keys():
        raise Refusal(_unknown_option(encounter, verb, min(unknown)))
    for param in required:
        if args.get(param.name, "") in ("", ()):
            raise Refusal(f"{verb.name} needs {param.name.upper()}: {param.help}.", [verb.usage()])
    values: dict[str, Any] = {}
    spelled: dict[str, Words] = {}
    draft = Draft(encounter, None, args)
    for name, param in params.items():
        if name not in args and not param.implied:
            continue
        if (words := args.get(name, "")) in ("", ()) and param.implied:
            words = param.assumption(draft)
        if words not in ("", ()):
            value, spelled[name] = bind(param, words, draft)
            values["named" if name == "with" else name.replace("-", "_")] = value
            if name == "who":
                draft = Draft(encounter, value[0] if isinstance(value, tuple) else value, args)
    return verb, values, spelled


def _unknown_option(encounter: Encounter, verb: Verb, name: str) -> str:
    for rules in rule_set_names():
        twin = verbs_of(rules).get(verb.name)
        if twin and twin.takes(name):
            return f"{_other_game(encounter, f'{name}=', rules)} Leave it out."
    named = [f"{param.name}=" for param in verb.params if param.place == "named"]
    return f"{verb.name} has no option {quoted(name)}. {suggestion(name, named) if named else 'Leave it out.'}"


def _spelled_out(encounter: Encounter, action: Action) -> Action:
    if verb_named(encounter, action.verb) != AGAIN.name:
        return action
    attack = repeated(encounter, str(_bound(encounter, action)[2].get("who", "")))
    for word in attack.args.get("targets", ()):
        target = encounter.tagged(word)
        if target is None or target.down:
            raise Refusal(f"{target.name + ' is down' if target else 'The last target is gone'}. Attack someone else.")
    return attack
