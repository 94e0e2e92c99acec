"""What a player may propose, and reading what they send. It changes nothing: the GM accepts it, or does not.

Offers are tried against the fight as the player knows it, so no refusal can tell a secret.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from attrs import evolve

from firefight.rules.engine.action import Action, Words
from firefight.rules.engine.prefill import applying, draft_of, drafted_action, prefilled
from firefight.rules.engine.resolve import refusal_of, verbs_of
from firefight.rules.engine.verbs import Draft, Param, ToPlayers, Verb
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import played_with
from firefight.rules.fight.weapons import in_hand
from firefight.rules.schema.errors import Refusal, printable

MOST_LETTERS = 200
"""The longest text in which a player can say what they do."""
_MOST_TARGETS = 30


class Blank(NamedTuple):
    """A field of a proposal, with all that may go in it."""

    name: str
    title: str
    kind: Literal["several", "one", "number", "text"]
    required: bool
    options: tuple[str, ...] = ()
    """For a text, these are only suggestions."""
    numbers: range = range(0)
    usual: str = ""


class Offer(NamedTuple):
    """Something that a player may propose."""

    who: str
    verb: str
    label: str
    blanks: tuple[Blank, ...]
    given: Mapping[str, str]
    secret: bool = False


def as_known_to(encounter: Encounter, character: Combatant) -> Encounter:
    """The fight without those who are hidden from this player, and without what its systems keep to themselves."""
    known = tuple(_as_seen(encounter, who) for who in encounter.combatants if not who.secret or who is character)
    systems = (one if one.revealed else evolve(one, trace=None, stance=one.STANCES[0]) for one in encounter.systems)
    return evolve(
        encounter,
        combatants=known,
        systems=tuple(evolve(one, events=(), plan=()) for one in systems),
        zones=tuple(zone for zone in encounter.zones if zone.seen),
        devices=tuple(device for device in encounter.devices if device.found),
        timers=(),
    )


def _as_seen(encounter: Encounter, who: Combatant) -> Combatant:
    """Of an opponent, a player knows the weapon in hand and what the crew is doing to them."""
    if who.crew:
        return who
    ours = (one for one in who.conditions if (source := encounter.combatant(one.source)) and source.crew)
    weapons = (in_hand(who.in_hand, who.weapons),) if who.weapons else ()
    return evolve(who, weapons=weapons, items=(), conditions=tuple(ours))


def offers(encounter: Encounter, character: Combatant, up: str | None) -> tuple[Offer, ...]:
    """List what a player may propose, likeliest first. `up` is the name of whoever they see as acting."""
    known = as_known_to(encounter, character)
    own = played_with(known, character)
    acting = next((who for who in own if who.name == up), None)
    drones = [one for one in known.driven_by(acting) if one in own and not one.dead] if acting else []
    declared = [(verb, offer) for verb in verbs_of(known.rules).values() for offer in verb.offers]
    found = (
        offered._replace(label=f"{who.name}: {offered.label}") if who in drones else offered
        for verb, offer in sorted(declared, key=lambda pair: pair[1].rank)
        if offer.off_turn == (acting is None) and not (acting and acting.down and verb.params)
        for who in ([acting, *(drones if verb.by_drone else ())] if acting else own)
        if not verb.suits or verb.suits(who)
        for offered in _offered(verb, offer, Draft(known, who, {"who": who.name}))
    )
    return tuple(found)


def _offered(verb: Verb, offer: ToPlayers, draft: Draft) -> Iterator[Offer]:
    for given in [{offer.each: word} for word in _in_order(verb.param(offer.each), draft)] if offer.each else [{}]:
        one = draft.given(**given)
        if (not offer.when or offer.when(one)) and (blanks := _blanks(verb, offer, one)) is not None:
            label = offer.label.format(*given.values(), who=draft.who.name)
            yield Offer(draft.who.name, verb.name, label, blanks, given, offer.secret)


def _in_order(param: Param, draft: Draft) -> list[str]:
    likeliest = param.likeliest(draft)
    return sorted(param.options(draft), key=lambda word: word != likeliest)


def _blanks(verb: Verb, offer: ToPlayers, draft: Draft) -> tuple[Blank, ...] | None:
    """Return the fields of an offer, or None if the rules would refuse it however it is filled in."""
    params, blanks = [verb.param(name) for name in offer.asks if verb.takes(name)], []
    for param in params:
        if param.among:
            candidates = (one.name for one in param.among(draft)[:_MOST_TARGETS])
            names = tuple(name for name in candidates if not _refusal(verb, draft.given(**{param.name: name})))
            if not names:
                return None
            draft = draft.given(**{param.name: names[0]})
            kind: Literal["several", "one"] = "several" if param.kind == "targets" else "one"
            blanks.append(Blank(param.name, _title(param), kind, True, names, usual=names[0]))
    if not (blanks or offer.secret) and _refusal(verb, draft):
        return None
    full = prefilled(verb, draft)
    others = (_blank(verb, param, full) for param in params if not param.among and param in applying(verb, full))
    return (*blanks, *(blank for blank in others if blank.options or blank.numbers[1:] or blank.kind == "text"))


def _blank(verb: Verb, param: Param, draft: Draft) -> Blank:
    blank = Blank(param.name, _title(param), "one", param.place == "required")
    if param.kind == "number":
        return blank._replace(
            kind="number", numbers=range(max(0, param.low), (param.most(draft) if param.most else 0) + 1)
        )
    if param.kind == "text" and not (blank.required and param.options(draft)):
        return blank._replace(kind="text", options=tuple(param.options(draft)))
    words = ("yes",) if param.kind == "flag" else param.offered(draft)
    if not blank.required or param.kind != "text":  # a list of skills is long, and none of them is ever refused
        words = [word for word in words if not _refusal(verb, draft.given(**{param.name: word}))]
    usual = draft.word(param.name) or ("".join(words[:1]) if blank.required else "")
    return blank._replace(options=tuple(words), usual=usual if usual in words else "")


def _title(param: Param) -> str:
    return param.title or param.name.replace("-", " ").capitalize()


def _refusal(verb: Verb, draft: Draft) -> Refusal | None:
    """Try the draft against the rules. A required parameter that is still empty gets its first option."""
    draft = prefilled(verb, draft)
    empty = (param for param in verb.params if param.place == "required" and param.name not in draft.args)
    stand_ins = {param.name: next(iter(param.options(draft)), "something") for param in empty}
    return refusal_of(draft.encounter, drafted_action(verb, draft.given(**stand_ins)))


def proposed(encounter: Encounter, character: Combatant, offer: Offer, filled: Mapping[str, Sequence[str]]) -> Action:
    """Turn a player's filled-in offer into an action. Values for which the offer has no blank are ignored."""
    verb = verbs_of(encounter.rules)[offer.verb]
    args: dict[str, Words] = {"who": offer.who, **offer.given} if verb.params else {}
    for blank in offer.blanks:
        words = tuple(dict.fromkeys(filter(None, (printable(word).strip() for word in filled.get(blank.name, ())))))
        allowed = {*blank.options, *map(str, blank.numbers)}
        if blank.required and not words:
            raise Refusal(f"Fill in {blank.name} first.")
        if blank.kind == "text" and sum(map(len, words)) > MOST_LETTERS:
            raise Refusal(f"That is too long. Keep it to {MOST_LETTERS} characters.")
        if (blank.kind != "text" and not allowed.issuperset(words)) or (blank.kind != "several" and len(words) > 1):
            raise Refusal(f"That is not on offer for {blank.name}. Pick again.")
        if words:
            args[blank.name] = words if blank.kind == "several" else words[0]
    if not offer.secret and (refusal := _refusal(verb, draft_of(as_known_to(encounter, character), args))):
        raise Refusal(cause_alone(refusal))
    return Action(offer.verb, args)


def cause_alone(refusal: Refusal) -> str:
    """Drop the remedy from a refusal, since it names commands that only the GM has."""
    return refusal.cause.rpartition(". ")[0] + "." if ". " in refusal.cause else refusal.cause
