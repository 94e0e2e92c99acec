"""What a player may propose, and reading what they send. It changes nothing: the GM accepts it, or does not.

Offers are tried against the fight as the player knows it, so no refusal can tell a secret.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import dropwhile
from typing import Literal, NamedTuple

from firefight.rules.engine.action import Action, Words
from firefight.rules.engine.effects import with_breath_caught
from firefight.rules.engine.prefill import applying, draft_of, drafted_action, prefilled
from firefight.rules.engine.resolve import tried, verbs_of
from firefight.rules.engine.verbs import Draft, Param, ToPlayers, Verb
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import is_over, is_won, played_with
from firefight.rules.players.known import as_known_to
from firefight.rules.schema.errors import Refusal, printable
from firefight.rules.schema.values import changed

MOST_LETTERS = 200
"""The longest text in which a player can say what they do."""
_MOST_TARGETS = 30
_IDLE = Refusal("That would change nothing.")
"""The rules allow such an action, as a move of 0 m, but it is not worth offering."""
_RANK_WITH_NO_TARGET = 7


class Blank(NamedTuple):
    """A field of a proposal, with all that may go in it."""

    name: str
    title: str
    kind: Literal["several", "one", "number", "text"]
    required: bool
    options: tuple[str, ...] = ()
    """For a text, these are only suggestions."""
    numbers: tuple[int, ...] = ()
    usual: str = ""
    if_empty: str = "usual"
    """What a number comes to when none is picked."""


class Offer(NamedTuple):
    """Something that a player may propose."""

    who: str
    verb: str
    label: str
    blanks: tuple[Blank, ...]
    given: Mapping[str, str]
    secret: bool = False


class Proposed(NamedTuple):
    """A filled-in offer."""

    action: Action
    """It is for the GM alone, since it may name what the player has no name for."""
    offer: Offer
    filled: Mapping[str, Words]

    def in_words(self) -> str:
        kinds = {blank.name: blank for blank in self.offer.blanks}
        parts = (
            ", ".join(words)
            if isinstance(words, tuple)
            else words
            if kinds[name].kind == "text" or kinds[name].required
            else f"{kinds[name].title.lower()} {words}"
            for name, words in self.filled.items()
        )
        return " · ".join((self.offer.label, *parts))


def offers(encounter: Encounter, character: Combatant, up: str | None) -> tuple[Offer, ...]:
    """List what a player may propose, likeliest first. `up` is the name of whoever they see as acting."""
    own = played_with(encounter, character)
    acting = next((who for who in own if who.name == up), None)
    drones = [one for one in encounter.driven_by(acting) if one in own and not one.dead] if acting else []
    is_done = not character.down and looks_over(encounter, character)
    need_not_wait = acting is None and is_done

    def who_may(verb: Verb, offer: ToPlayers) -> list[Combatant]:
        if acting is None and offer.off_turn:
            return own
        if acting is None:
            return [character] if need_not_wait and verb.unhurried else []
        if offer.off_turn or (acting.down and verb.params):
            return []
        return [acting, *(drones if verb.by_drone else ())]

    candidates = [
        (verb, offer, who)
        for verb in verbs_of(encounter.rules).values()
        for offer in verb.offers
        for who in who_may(verb, offer)
        if not verb.suits or verb.suits(who)
    ]
    if not candidates:
        return ()
    known, ranked = as_known_to(encounter, character).encounter, []
    rested = with_breath_caught(known) if is_done else known
    for verb, offer, who in candidates:
        fight = rested if verb.unhurried else known
        draft = Draft(fight, fight.combatant(who.id) or who, {"who": who.name})
        for one in _offered(verb, offer, draft):
            if need_not_wait and offer.helps and not offer.helps(draft._replace(args=one.given)):
                continue  # a healing spell need not wait, and a harmful one must
            has_no_target = any(blank.kind == "several" and not blank.usual for blank in one.blanks)
            label = f"{who.name}: {one.label}" if who in drones else one.label
            ranked.append((_RANK_WITH_NO_TARGET if has_no_target else offer.rank, one._replace(label=label)))
    return tuple(one for _, one in sorted(ranked, key=lambda pair: pair[0]))


def looks_over(encounter: Encounter, character: Combatant) -> bool:
    """It goes by what the player knows, so that a hidden opponent is not given away."""
    in_sight = changed(encounter, combatants=tuple(who for who in encounter.combatants if not who.secret))
    return is_won(in_sight) and is_over(as_known_to(encounter, character).encounter)


def _offered(verb: Verb, offer: ToPlayers, draft: Draft) -> Iterator[Offer]:
    for given in [{offer.each: word} for word in _in_order(verb.param(offer.each), draft)] if offer.each else [{}]:
        one = draft.given(**given)
        if offer.when and not offer.when(one):
            continue
        tries = (_blanks(verb, offer, start) for start in _starting_points(verb, offer, one))
        if (blanks := next((found for found in tries if found is not None), None)) is not None:
            label = offer.label.format(*given.values(), who=draft.who.name)
            yield Offer(draft.who.name, verb.name, label, blanks, given, offer.secret)


def _starting_points(verb: Verb, offer: ToPlayers, draft: Draft) -> Iterator[Draft]:
    yield draft
    if offer.or_another:
        yield from (draft.given(**{offer.or_another: word}) for word in _values(verb.param(offer.or_another), draft))


def _values(param: Param, draft: Draft) -> list[str]:
    if param.kind == "number":
        return [*map(str, range(max(0, param.low), (param.most(draft) if param.most else 0) + 1))]
    return ["yes"] if param.kind == "flag" else param.offered(draft)


def _in_order(param: Param, draft: Draft) -> list[str]:
    if param.among:
        return [one.name for one in param.among(draft)[:_MOST_TARGETS]]
    likeliest = param.likeliest(draft)
    return sorted(param.offered(draft), key=lambda word: word != likeliest)


def _blanks(verb: Verb, offer: ToPlayers, draft: Draft) -> tuple[Blank, ...] | None:
    """Return the fields of an offer, or None if the rules would refuse it however it is filled in."""
    params, blanks = [verb.param(name) for name in offer.asks if verb.takes(name)], []
    for param in params:
        if param.among:
            if not (blank := _whom(verb, offer, param, draft)).options:
                return None
            blanks.append(blank)
            draft = draft.given(**{param.name: blank.options[0]})
    if not (blanks or offer.secret) and _refusal(verb, draft):
        return None
    full = prefilled(verb, draft)
    for param in params:
        if not param.among and param in applying(verb, full):
            blank = _blank(verb, param, full, is_tried=not offer.secret)
            if param.name in draft.args:  # the usual value was refused
                blanks.append(blank._replace(required=True, usual=draft.word(param.name)))
            elif blank.options or blank.numbers[1:] or blank.kind == "text":
                blanks.append(blank)
    return tuple(blanks)


def _whom(verb: Verb, offer: ToPlayers, param: Param, draft: Draft) -> Blank:
    """An offer never starts with harm to a friend or the beaten, or help to an enemy. Then the player must pick."""
    names = _accepted(verb, param, draft, _in_order(param, draft))
    may_be_empty = param.place == "optional" and not param.likeliest(draft) and not _refusal(verb, draft)
    blank = Blank(param.name, _title(param), "one", not may_be_empty, names, usual="".join(names[:1]))
    if param.kind != "targets":
        return blank
    first, helps = draft.given(targets=blank.usual).combatants(), offer.helps and offer.helps(draft)
    is_fitting = all(one.crew if helps else not (one.crew or one.down) for one in first)
    return blank._replace(kind="several", usual=blank.usual if is_fitting else "")


def _blank(verb: Verb, param: Param, draft: Draft, *, is_tried: bool) -> Blank:
    blank = Blank(param.name, _title(param), "one", param.place == "required")
    words: Sequence[str] = _values(param, draft)
    if param.kind == "number":
        words = _trimmed(verb, param, draft, words) if is_tried else words
        if_empty = "none" if param.adds_nothing and param.adds_nothing(draft) else blank.if_empty
        return blank._replace(kind="number", numbers=tuple(map(int, words)), if_empty=if_empty)
    if param.kind == "text" and not (blank.required and param.options(draft)):
        return blank._replace(kind="text", options=tuple(words))
    if is_tried:
        words = _accepted(verb, param, draft, words)
    usual = draft.word(param.name) if draft.word(param.name) in words else "".join(words[:1] if blank.required else ())
    return blank._replace(options=tuple(words), usual=usual)


def _accepted(verb: Verb, param: Param, draft: Draft, words: Sequence[str]) -> tuple[str, ...]:
    return tuple(word for word in words if not _refusal(verb, draft.given(**{param.name: word})))


def _trimmed(verb: Verb, param: Param, draft: Draft, numbers: Sequence[str]) -> list[str]:
    """Drop the numbers that are refused at either end. Trying all of them would hold up the GM's screen."""

    def is_refused(number: str) -> bool:
        return bool(_refusal(verb, draft.given(**{param.name: number})))

    downward = [*dropwhile(is_refused, reversed(numbers))]
    return [*dropwhile(is_refused, reversed(downward))] if param.low else downward[::-1]


def _title(param: Param) -> str:
    return param.title or param.name.replace("-", " ").capitalize()


def _refusal(verb: Verb, draft: Draft) -> Refusal | None:
    """Try the draft against the rules. A required parameter that is still empty gets its first option."""
    draft = prefilled(verb, draft)
    empty = (param for param in verb.params if param.place == "required" and param.name not in draft.args)
    stand_ins = {param.name: next(iter(param.options(draft)), "something") for param in empty}
    try:
        after = tried(draft.encounter, drafted_action(verb, draft.given(**stand_ins)))
    except Refusal as refusal:
        return refusal
    return _IDLE if after == draft.encounter and not verb.unhurried else None


def proposed(encounter: Encounter, character: Combatant, offer: Offer, form: Mapping[str, Sequence[str]]) -> Proposed:
    """Turn a player's filled-in offer into the action that was tried. Values that it has no blank for are ignored."""
    filled = {blank.name: words for blank in offer.blanks if (words := _read(blank, form.get(blank.name, ())))}
    verb, known = verbs_of(encounter.rules)[offer.verb], as_known_to(encounter, character)
    if why := _why_not(known.encounter, offer, filled):
        raise Refusal(why)
    draft = _draft(known.encounter, offer, filled)
    args = {**drafted_action(verb, prefilled(verb, draft)).args, **draft.args}
    for name in {"zone", "system"} & args.keys():
        args[name] = known.real_names.get(str(args[name]), args[name])
    return Proposed(Action(verb.name, args), offer, filled)


def _read(blank: Blank, sent: Sequence[str]) -> Words:
    words = tuple(dict.fromkeys(filter(None, (printable(word).strip() for word in sent))))
    allowed = {*blank.options, *map(str, blank.numbers)}
    if blank.required and not words:
        raise Refusal(f"Fill in {blank.name} first.")
    if blank.kind == "text" and sum(map(len, words)) > MOST_LETTERS:
        raise Refusal(f"That is too long. Keep it to {MOST_LETTERS} characters.")
    if (blank.kind != "text" and not allowed.issuperset(words)) or (blank.kind != "several" and len(words) > 1):
        raise Refusal(f"That is not on offer for {blank.name}. Pick again.")
    return words if blank.kind == "several" else "".join(words)


def _draft(known: Encounter, offer: Offer, filled: Mapping[str, Words]) -> Draft:
    takes_who = verbs_of(known.rules)[offer.verb].takes("who")
    return draft_of(known, {"who": offer.who, **offer.given, **filled} if takes_who else {})


def why_not(encounter: Encounter, character: Combatant, proposal: Proposed) -> str:
    """Say why the rules would now refuse a proposal, if its player could know the reason."""
    return _why_not(as_known_to(encounter, character).encounter, proposal.offer, proposal.filled)


def _why_not(known: Encounter, offer: Offer, filled: Mapping[str, Words]) -> str:
    """The remedy is dropped from the refusal, since it names commands that only the GM has."""
    refusal = None if offer.secret else _refusal(verbs_of(known.rules)[offer.verb], _draft(known, offer, filled))
    if refusal is None or refusal is _IDLE:
        return ""
    return refusal.cause.rpartition(". ")[0] + "." if ". " in refusal.cause else refusal.cause
