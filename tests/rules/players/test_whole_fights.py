"""Over whole random fights, a phone offers what the rules accept, and shows the GM's numbers."""

import re
from collections import Counter
from contextlib import suppress

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from firefight.app.session.commands import parse
from firefight.app.session.showing import as_json
from firefight.rules import Refusal, resolve
from firefight.rules.engine.prefill import draft_of, drafted_action, prefilled
from firefight.rules.engine.resolve import refusal_of, tried, verbs_of
from firefight.rules.engine.rule_set import rule_set_names
from firefight.rules.fight.placing import zones_in_view
from firefight.rules.fight.roster import characters, is_over, played_with
from firefight.rules.players.known import as_known_to
from firefight.rules.players.offers import offers, proposed
from firefight.rules.players.view import own_sheet
from firefight.saves.prep import prep_files

DEMOS = ("alley", "heist", "getaway", "tower", "extraction", "warehouse", "laboratory")
FIGHTS, STEPS = 2, 30
EVERY = 6
"""The slower checks look at one turn in so many."""
ONLY_THE_GM_CAN_TELL = re.compile(
    "is not dying|for these wounds|seen to today|First aid is for|who has Physical damage"
)
"""How badly an opponent is hurt is secret."""


class Turn:
    """A player's turn in a random fight."""

    def __init__(self, encounter, player, who):
        self.encounter, self.player, self.who = encounter, player, who
        self.offers = offers(encounter, player, who.name)

    def as_the_gm_accepts(self, offer, form):
        action = proposed(self.encounter, self.player, offer, form).action
        return self.filled_in(action.verb, action.args)

    def filled_in(self, name, args):
        verb = verbs_of(self.encounter.rules)[name]
        return drafted_action(verb, prefilled(verb, draft_of(self.encounter, args)))

    def is_in_sight(self, one):
        return one.crew or not (one.secret or (one.zone and one.zone not in zones_in_view(self.encounter)))

    @property
    def looks_won_and_is_not(self):
        return is_over(as_known_to(self.encounter, self.player).encounter) and not is_over(self.encounter)


def usual_form(offer):
    return {one.name: [one.usual or (*one.options, "ducks")[0]] for one in offer.blanks if one.usual or one.required}


def forms(offer):
    """The offer as it starts, and then with the first two and the last of the values of each field."""
    yield usual_form(offer)
    for blank in offer.blanks:
        values = (*blank.options, *blank.numbers)
        for value in dict.fromkeys((*values[:2], *values[-1:])):
            yield usual_form(offer) | {blank.name: [str(value)]}


def play(encounter, random):
    """The crew take any offer, or do as the tactics would. The opponents follow their tactics."""
    encounter = resolve(evolve(encounter, seed=random.randrange(999)), parse(encounter, "init")).encounter
    for _ in range(STEPS):
        acting, lines = encounter.combatant(encounter.acting), [random.choice(("auto", "auto", "next"))]
        for player in characters(encounter):
            if acting in played_with(encounter, player):
                yield (turn := Turn(encounter, player, acting))
                offer = random.choice([one for one in turn.offers if one.verb not in ("flee", "surrender")])
                with suppress(Refusal):
                    form = random.choice([*forms(offer)])
                    encounter = resolve(encounter, turn.as_the_gm_accepts(offer, form)).encounter
        if random.random() < 0.15:
            lines.append(f"wound {random.choice(encounter.combatants).tag} {random.randint(1, 13)}")
        for line in lines:
            with suppress(Refusal):
                encounter = resolve(encounter, parse(encounter, line)).encounter


@pytest.fixture(scope="module", params=[*DEMOS, "heist by the book"])
def turns(request, tmp_path_factory):
    text = prep_files.example(request.param.split()[0]).read_text("utf-8")
    path = tmp_path_factory.mktemp("demo") / "prep.toml"
    path.write_text(text.replace('"cyberpunk"', '"cyberpunk-2020"') if "book" in request.param else text, "utf-8")
    encounter, found = prep_files.load(path).encounter, []

    @settings(max_examples=FIGHTS, phases=["generate"])
    @given(st.randoms(use_true_random=True))
    def fight(random):
        found.extend(play(encounter, random))

    fight()
    assert found
    return found


def test_whatever_is_offered_the_rules_accept(turns):
    faults = Counter()
    for turn in turns[::EVERY]:
        for offer in (one for one in turn.offers if not one.secret):
            for form in forms(offer):
                try:
                    tried(turn.encounter, turn.as_the_gm_accepts(offer, form))
                except Refusal as refusal:
                    if not (ONLY_THE_GM_CAN_TELL.search(refusal.cause) or turn.looks_won_and_is_not):
                        faults[f"{offer.label}: {refusal.cause}"] += 1
    assert not faults


def attempts(turn):
    """Each verb with each of the things that it can be done with, to each of those in sight."""
    for verb in verbs_of(turn.encounter.rules).values():
        for offer in verb.offers:
            if offer.off_turn or offer.secret or (verb.suits and not verb.suits(turn.who)):
                continue
            draft = draft_of(turn.encounter, {"who": turn.who.name})
            for one in (
                [draft.given(**{offer.each: w}) for w in things(turn, verb, offer, draft)] if offer.each else [draft]
            ):
                if offer.when and not offer.when(one):
                    continue
                whom = next(
                    (verb.param(name) for name in offer.asks if verb.takes(name) and verb.param(name).among), None
                )
                for target in filter(turn.is_in_sight, whom.among(one)) if whom else [None]:
                    yield verb, one.args | ({whom.name: target.name} if target else {})


def things(turn, verb, offer, draft):
    param, encounter = verb.param(offer.each), turn.encounter
    unknown = {one.name for one in encounter.devices if not one.found} | {z.name for z in encounter.zones if not z.seen}
    unknown |= {one.name for one in encounter.combatants if not turn.is_in_sight(one)}
    words = [one.name for one in param.among(draft)] if param.among else param.offered(draft)
    return [word for word in words if word not in unknown]


def is_offered(turn, verb, args):
    def covers(offer):
        allowed = {"who": [offer.who]} | {name: [word] for name, word in offer.given.items()}
        allowed |= {blank.name: blank.options for blank in offer.blanks}
        return offer.verb == verb and all(word in allowed.get(name, ()) for name, word in args.items())

    return any(map(covers, turn.offers))


def test_whatever_a_player_may_do_is_offered(turns):
    missing = Counter()
    for turn in (one for one in turns[::EVERY] if not one.who.down):
        for verb, args in attempts(turn):
            action = turn.filled_in(verb.name, args)
            if not (is_offered(turn, verb.name, args) or refusal_of(turn.encounter, action)):
                is_secret = verb.name == "stabilize" and not draft_of(turn.encounter, args).combatants()[0].down
                if tried(turn.encounter, action) != turn.encounter and not is_secret:
                    missing[f"{verb.name} {args}"] += 1
    assert not missing


def test_whatever_the_tactics_would_do_first_is_offered(turns):
    missing = Counter()
    for turn in turns:
        with suppress(Refusal):
            for move in resolve(turn.encounter, parse(turn.encounter, "auto")).action.moves[:1]:
                is_theirs = move.args.get("who") in (one.who for one in turn.offers)
                is_theirs &= all(map(turn.is_in_sight, draft_of(turn.encounter, move.args).combatants("toward")))
                is_idle = tried(turn.encounter, move) == turn.encounter
                if is_theirs and not is_idle and move.verb not in (one.verb for one in turn.offers):
                    missing[f"{move.verb} {move.args}"] += 1
    assert not missing


def test_every_number_on_a_sheet_is_the_gms(turns):
    for turn in turns:
        shown = {one["name"]: one for one in as_json(turn.encounter, 0)["combatants"]}
        for who in (one for one in turn.encounter.combatants if one.crew and one.is_person):
            gms, (member, sections, _) = shown[who.name], own_sheet(turn.encounter, who)
            values = {title: {one.name.lower(): one.value for one in figures} for title, figures in sections.items()}
            assert (member.wounds, member.stun, member.dead) == (gms["wounds"], gms["stun"], gms["dead"])
            assert values["Stats"] == gms["present"]
            assert values["Armor"] == gms.get("sp", gms.get("armor"))
            assert [*values.get("Skills", {}).values()] == [*gms["skills"].values()]
            assert [one.value for one in sections.get("Weapons", ())] == [one["loaded"] for one in gms["weapons"]]
            assert [one.value for one in sections.get("Gear", ())] == [one["doses"] for one in gms["items"]]
            pools = {
                "luck": "luck",
                "karma": "karma",
                "combat": "pool",
                "magic": "magic_pool",
                "hacking": "hacking_pool",
            }
            for name in values.get("Pools", {}).keys() & pools.keys():
                assert values["Pools"][name] == gms[pools[name]]


@pytest.mark.parametrize("rules", rule_set_names())
def test_every_action_has_an_offer_unless_it_is_the_gms_to_call_for(rules):
    without = {verb.name for verb in verbs_of(rules).values() if verb.section.is_action and not verb.offers}
    assert without <= {"again", "stand", "cross", "crash", "spot"}
