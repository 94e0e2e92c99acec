"""What a player may propose, and reading what they send. It changes nothing: the GM accepts it, or does not.

A proposal is checked against its offer alone, never against the rules, whose refusals may tell secrets.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from attrs import evolve

from firefight.rules.engine.action import Action
from firefight.rules.engine.again import last_attack
from firefight.rules.engine.resolve import verbs_of
from firefight.rules.engine.rule_set import game_of
from firefight.rules.engine.telling import played_with
from firefight.rules.engine.verbs import ROSTER_KINDS, Param, Proposable, Verb, Words
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.players_view import Blank, Offer
from firefight.rules.schema.errors import Refusal, printable

MOST_LETTERS = 200
"""In which a player says what they do."""
_METRES = {"metres": 50}
_END_TURN = Proposable("next", "End turn")
_MOVES = (
    Proposable("move", "Move toward", ("toward", "metres"), most=_METRES),
    Proposable("move", "Move away", ("away", "metres"), most=_METRES),
)
_ANY_GAME = (
    Proposable("use", "Use", ("item", "target"), at="friend"),
    Proposable("shake-off", "Shake off", ("text",)),
    *_MOVES,
    Proposable("cover", "Take cover"),
    Proposable("get-out", "Get out"),
    Proposable("act", "Something else", ("text",)),
    Proposable("hold", "Hold"),
    _END_TURN,
)


def offers(encounter: Encounter, character: Combatant, up: str | None) -> tuple[Offer, ...]:
    """`up` is the name of whoever this player sees as acting."""
    known = tuple(who for who in encounter.combatants if not who.secret or who is character)
    seen, game = evolve(encounter, combatants=known, systems=()), game_of(encounter)
    own = played_with(seen, character)
    acting = next((who for who in own if who.name == up), None)
    if acting is None:
        return tuple(one for who in own for one in _offers(seen, who, [Proposable("step-in", f"{who.name} steps in")]))
    if acting.down:
        return tuple(_offers(seen, acting, [_END_TURN]))
    pool = next((one.most.get("pool", 0) for one in game.proposable(acting) if one.verb == "attack"), 0)

    def at_the_controls(one: Proposable) -> Proposable:
        return one._replace(most={**one.most, "pool": pool}) if "pool" in one.most else one

    mounted = (
        offer._replace(label=f"{vehicle.name}: {offer.label}")
        for vehicle in seen.driven_by(acting)
        if vehicle in own and not vehicle.dead
        for offer in _offers(seen, vehicle, (*map(at_the_controls, game.proposable(vehicle)), *_MOVES))
    )
    return (*_offers(seen, acting, game.proposable(acting)), *mounted, *_offers(seen, acting, _ANY_GAME))


def _offers(seen: Encounter, who: Combatant, proposables: Iterable[Proposable]) -> Iterator[Offer]:
    verbs = verbs_of(seen.rules)
    for one in proposables:
        if (verb := verbs.get(one.verb)) and (one.fits_anyway or _fits(seen, who, verb)):
            params = {param.name: param for param in verb.params}
            blanks = [_blank(seen, who, one, params[name]) for name in one.params if name in params]
            if all(blank.options or blank.kind == "text" for blank in blanks if blank.required):
                open_ones = (blank for blank in blanks if blank.options or blank.numbers[1:] or blank.kind == "text")
                yield Offer(who.name, one.verb, one.label, tuple(open_ones), one.given)


def _fits(seen: Encounter, who: Combatant, verb: Verb) -> object:
    return verb.fits(seen, who) if verb.fits else not verb.suits or verb.suits(who)


def _blank(seen: Encounter, who: Combatant, proposable: Proposable, param: Param) -> Blank:
    required = param.place == "required"
    if param.kind == "number":
        return Blank(param.name, "number", required, numbers=range(proposable.most.get(param.name, 0) + 1))
    if param.kind in ROSTER_KINDS:
        names = tuple(one.name for one in _targets(seen, who, proposable.at))
        last = [seen.tagged(word) for word in last_attack(seen, who).get("targets", ())]
        again = [one.name for one in last if one and not one.down and one.name in names and proposable.at != "friend"]
        usual = next(iter((*again, *names)), "")
        return Blank(param.name, "several" if param.kind == "targets" else "one", True, names, usual=usual)
    options = ("yes",) if param.kind == "flag" else tuple(param.options(seen, who)) if param.options else ()
    if param.kind == "text" and not param.options:
        return Blank(param.name, "text", required)
    usual = param.prefill(seen, who) if param.prefill else options[0] if options and required else ""
    return Blank(param.name, "one", required, options, usual=usual if usual in options else "")


def _targets(seen: Encounter, who: Combatant, at: str) -> list[Combatant]:
    """The likeliest first: an enemy who is standing, or a friend who is hurt."""
    there = [one for one in seen.combatants if not one.dead and one.left != "fled" and bool(one.ice) == (at == "ice")]
    if at == "friend":
        return sorted(there, key=lambda one: (not one.crew, not (one.crew and one.wounds), one is not who))
    return sorted((one for one in there if one is not who), key=lambda one: (one.crew, one.down))


def proposed(offer: Offer, filled: Mapping[str, Sequence[str]]) -> Action:
    """Whatever the offer has no blank for is ignored."""
    args: dict[str, Words] = {} if offer.verb == _END_TURN.verb else {"who": offer.who, **offer.given}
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
    return Action(offer.verb, args)
