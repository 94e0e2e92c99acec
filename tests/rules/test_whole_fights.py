"""What must hold all through any fight: the demos, played by tactics with random commands thrown in."""

from contextlib import suppress

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from firefight.app.session.commands import parse
from firefight.rules import Refusal, Unanswered, line_text, resolve
from firefight.rules.engine.action import Action
from firefight.rules.engine.questions import OFFERS
from firefight.rules.engine.resolve import verbs_of
from firefight.rules.engine.rule_set import game_of
from firefight.rules.engine.verbs import ANYWAY
from firefight.rules.fight.references import by_name, linked
from firefight.rules.fight.report import HEADLINE
from firefight.rules.fight.roster import find_combatant
from firefight.rules.fight.timeline import paying_turn
from firefight.rules.shadowrun.sheet.pools import pool_left
from firefight.saves.files.folders import unused
from firefight.saves.library import Library
from firefight.saves.prep import prep_files
from firefight.saves.prep.exporting import export
from support.commands import EXAMPLES, a_command
from support.stages import staged

DEMOS = {name: prep_files.load(path).encounter for name, path in prep_files.examples().items()}
LIBRARIES = {name: Library(game_of(fight).name) for name, fight in DEMOS.items()}
OFTEN = [
    "remove",
    "drive",
    "get-in",
    "move",
    "attack",
    "surprise",
    "ambush",
    "condition",
    "cover",
    "place",
    "open",
    "give",
    "carry",
]
every_demo = pytest.mark.parametrize("demo", DEMOS)


def played(data, demo, lines, **mode):
    """Each command that was carried out, with the fight before it and its outcome. A line of "" is a random one."""
    fight = evolve(DEMOS[demo], seed=data.draw(st.integers(0, 999)))
    for line in lines:
        verb = data.draw(st.sampled_from(["", *OFTEN])) if not line else ""
        line = line or a_command(data.draw, fight, verb)
        with suppress(Refusal):
            outcome = resolve(fight, parse(fight, line), shelves=LIBRARIES[demo], **mode)
            yield fight, outcome
            fight = outcome.encounter


def a_whole_fight(data, demo):
    steps = list(played(data, demo, ["init", *["auto onward=yes", ""] * 30]))
    assert len(steps) > 5
    return steps


@every_demo
@settings(max_examples=6)
@given(data=st.data())
def test_nothing_points_at_anyone_who_is_gone(demo, data):
    for _, outcome in a_whole_fight(data, demo):
        assert linked(outcome.encounter) == (outcome.encounter, [])


@every_demo
@settings(max_examples=6)
@given(data=st.data())
def test_whoever_is_harmed_is_named_in_a_headline(demo, data):
    for before, outcome in a_whole_fight(data, demo):
        headlines = " ".join(line_text(line) for line in outcome.report.lines if line.depth == HEADLINE)
        for who in outcome.encounter.combatants:
            if (was := before.combatant(who.id)) and who.harm_since(was):
                assert who.name in headlines, outcome.action


DONE_TO_THEM = ("get-in", "get-out", "crash", "cross", "jack-out", "drop", "put-down")


@pytest.mark.parametrize("state", ["unconscious", "dead"])
@pytest.mark.parametrize(
    ("rules", "verb"),
    [(rules, verb.name) for rules in EXAMPLES for verb in verbs_of(rules).values() if verb.takes(ANYWAY.name)],
)
def test_the_helpless_do_nothing_that_they_could_have_done(rules, verb, state):
    fight, action = staged(rules, verb)
    shelves = Library(game_of(fight).name)
    resolve(fight, action, shelves=shelves)
    who = find_combatant(fight, action.args["who"])
    fight = resolve(fight, parse(fight, f"condition {who.tag} {state if who.is_person else 'dead'}")).encounter
    if verb not in DONE_TO_THEM:
        with pytest.raises(Refusal):
            resolve(fight, action, shelves=shelves)


@every_demo
@settings(max_examples=6)
@given(data=st.data())
def test_every_passing_state_ends(demo, data):
    fight = a_whole_fight(data, demo)[-1][1].encounter
    last_round = fight.round + 2
    with suppress(Refusal):
        while fight.round < last_round:
            fight = resolve(fight, Action("next")).encounter
    passing = ("surprised", "startled", "running", "walking", "dodging", "parrying")
    left = [one for who in fight.combatants if who.turns for one in who.conditions if one.name in passing]
    assert [one for one in left if (one.rounds or one.turns or 0) < 1 and not one.source] == []
    later = resolve(fight, Action("downtime", {"days": "1"})).encounter
    assert [one for who in later.combatants if not who.reserve for one in who.conditions if one.momentary] == []


@every_demo
@settings(max_examples=4)
@given(seed=st.integers(0, 999))
def test_no_opponent_harms_a_player_who_had_a_choice_and_was_not_asked(demo, seed):
    fight = resolve(evolve(DEMOS[demo], seed=seed), Action("init")).encounter
    for _ in range(40):
        action, asked = Action("auto", {"onward": "yes"}), set()
        while True:
            try:
                outcome = resolve(fight, action, ask=True)
                break
            except Unanswered as unanswered:
                asked |= {question.asked for question in unanswered.questions if question.kind in OFFERS}
                action = evolve(
                    action, answers=(*action.answers, *(one.usual_answer() for one in unanswered.questions))
                )
        for move in outcome.action.moves[:1]:
            for who in (find_combatant(fight, name) for name in move.args.get("targets", ()) if move.verb == "attack"):
                if who.crew and outcome.encounter.combatant(who.id).harm_since(who) and has_a_choice(fight, who):
                    assert who.id in asked
        fight = outcome.encounter


def has_a_choice(fight, who):
    if fight.rules == "shadowrun":
        return pool_left(who, "combat") and not who.jacked_in
    return fight.rules == "cyberpunk" and paying_turn(who) and not (who.down or who.conditions)


@every_demo
@settings(max_examples=12)
@given(data=st.data())
def test_a_prepared_fight_that_is_exported_starts_as_it_was(demo, data, tmp_path):
    steps = [outcome.encounter for _, outcome in played(data, demo, [""] * 12)]
    fight = next((one for one in reversed(steps) if not one.round), DEMOS[demo])
    path = unused(tmp_path, "prep")
    export(fight, path)

    def as_the_gm_sees_it(encounter):
        awaited = [event for system in encounter.systems for event in system.upcoming()]
        return [
            evolve(by_name(encounter, who), id="", letter="", last_attack={}, reserve=who.reserve or is_awaited)
            for who in encounter.combatants
            for is_awaited in [any(event.sends(who.name, who.group) for event in awaited)]
        ]

    again = prep_files.load(path).encounter
    assert as_the_gm_sees_it(again) == as_the_gm_sees_it(fight)
    assert (again.settings, again.light, again.smoke, again.name) == (
        fight.settings,
        fight.light,
        fight.smoke,
        fight.name,
    )
    assert [(one.name, one.tally, one.stance) for one in again.systems] == [
        (s.name, s.tally, s.stance) for s in fight.systems
    ]
