import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firefight.rules.engine.forecast import in_percent
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.formulas import evaluate, parse_formula
from support.playtest import Playtest

ACE = {
    "name": "Ace",
    "side": "crew",
    "stats": {"ref": 8, "body": 6, "cool": 7},
    "skills": {"handgun": 5, "combat_sense": 2},
    "weapons": [{"name": "Pistol", "damage": "2d6+1", "shots": 12}],
}
BO = {"name": "Bo", "stats": {"ref": 6, "body": 6}, "armor": [{"sp": 4}]}
SHOT = "attack ace bo range=close @attack=5 @location=2 @damage=4,4 @stun=1"


def duel(rules="cyberpunk-2020", **own):
    return Playtest(rules, ACE, BO, **own)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("7\xa0//\xa02", 3),
        ("7 / 2", 3),
        ("ceil(7 / 2)", 4),
        ("round(5 / 2)", 3),
        ("MAX(1, 2) − 3", -1),
        ("2 if 1 < 2 else 3", 2),
    ],
)
def test_arithmetic(text, value):
    assert evaluate(text, ()) == value


@pytest.mark.parametrize(
    "text",
    [
        *("__import__('os')", "open('x')", "usual.real", "9 ** 9 ** 9", "1 << 999", "[x for x in 'ab']", "lambda: 1"),
        *("f'{usual}'", "'a'[0]", "(x := 1)", "{1: 2}", "max(*usual)", "max(1, key=abs)", "1e999", "b'a'", "...", "1j"),
        *("-" * 300 + "1", "(" * 240 + "1" + ")" * 240, "1 + " * 130 + "1", "\0"),
    ],
)
def test_only_arithmetic_is_accepted(text):
    with pytest.raises(Refusal):
        parse_formula(text)


@pytest.mark.parametrize("text", ["'ab' * 999999", "(1, 2) * 999999", "'%999999999d' % 1", "1 / 0", "max()", "'a'"])
def test_what_cannot_give_a_number_is_refused_when_it_is_worked_out(text):
    with pytest.raises(Refusal):
        evaluate(text, ())


PIECES = (
    *("usual", "ref", "'a'", "1", "0", "999999999", "0.5", "2d6", "max(", "floor(", "(", ")", "[", "]", ",", ".", "_"),
    *("+", "-", "*", "/", "//", "%", "**", "<", "==", " if ", " else ", " in ", " not ", " or ", " for ", "lambda "),
)


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=20))
def test_any_text_is_refused_or_gives_a_number_within_the_limit(text):
    try:
        formula = parse_formula(text)
        result = evaluate(text, (3,) * len(formula.names), (7,) * len(formula.dice))
    except Refusal:
        return
    assert type(result) is int
    assert abs(result) <= limits.NUMBER


def test_the_working_marks_the_tables_own_terms():
    log = duel(formulas={"roll": "usual + cool // 3", "wounds": "usual + 2"}, ranges={"close": 16}).do(SHOT)
    assert "REF 8 + Handgun 5 + house rule 2 + [5] = 20 vs close (house) 16" in log
    assert "- BTM 2 + house rule 2 = 5" in log


def test_initiative_may_roll_dice_of_its_own():
    table = duel(formulas={"initiative": "ref + combat_sense + cool // 3 + 2d6"})
    table.do("init bo=1 @init=3,4")
    assert table["Ace"].initiative == 8 + 2 + 2 + 7


def test_a_formula_that_fails_refuses_the_action_by_name_and_changes_nothing():
    table = duel(formulas={"wounds": "usual // (armor - 4)"})
    before = table.encounter
    with pytest.raises(Refusal, match='house rule "wounds" fails for Bo, because it divides by zero'):
        table.do(SHOT)
    assert table.encounter is before


def test_the_odds_follow_the_formulas_exactly():
    """13 + 2 + 1d10 reaches 20 on a 5 or more."""
    table = duel(formulas={"roll": "usual + 2", "wounds": "0"})
    assert table.odds("attack ace bo range=medium") == {"success": pytest.approx(0.6), "wound": 0}


def test_odds_that_cannot_be_exact_are_sampled_and_say_so():
    """A burst hits 9 times in 10, and its first bullet always wounds."""
    table = Playtest("cyberpunk-2020", {**ACE, "weapons": ["SMG"], "skills": {"smg": 5}}, BO, formulas={"wounds": "1"})
    odds = table.odds("attack ace bo range=close bullets=3")
    assert odds["wound"] == pytest.approx(0.9, abs=odds["about"])
    assert in_percent(odds)["wound"].startswith("about ")


def test_a_trigger_does_not_set_off_another():
    table = duel(triggers=[{"on": "wound", "wounds": 1}, {"on": "wound", "wounds": 1}])
    table.do(SHOT)
    assert table["Bo"].wounds == 3 + 1 + 1


def row(on, **more):
    return {"on": on, "at": "body", **more}


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ({"formulas": {"wound": "1"}}, 'no step "wound". Did you mean wounds?'),
        ({"formulas": {"wounds": "usual + reff"}}, 'no name "reff" here. Did you mean ref?'),
        ({"formulas": {"wounds": "usual + 1d6"}}, "only the formula for initiative may have dice"),
        ({"formulas": {"wounds": "range == 'pointblanc'"}}, "Did you mean point-blank?"),
        ({"formulas": {"wounds": "1 if range = 'close' else 0"}}, "To compare, write =="),
        ({"formulas": {"wounds": "1" + " " * 500 + "+ 1"}}, "Keep it to 500"),
        ({"locations": {"dice": "1d6", "rows": [row("1-2"), row("5-6")]}}, "no row is for 3-4"),
        ({"locations": {"dice": "1d6", "rows": [row("1-4"), row("4-6")]}}, "overlap at 4"),
        ({"locations": {"dice": "1d101", "rows": [row(str(n)) for n in range(1, 102)]}}, "Keep it to 100"),
        ({"triggers": [{"on": "round", "text": "Tick"}] * 51}, "Keep them to 50"),
        ({"triggers": [{"on": "round"}]}, "it does nothing"),
        ({"triggers": [{"on": "round", "effect": "bleding"}]}, "Did you mean bleeding?"),
        ({"tables": {"loop": {"dice": "1d2", "rows": [{"on": "1-2", "table": "loop"}]}}}, "for ever"),
    ],
)
def test_a_mistake_is_refused_with_its_remedy(own, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        duel(**own)


MEDIC = {
    "name": "Doc",
    "side": "crew",
    "stats": {"body": 4, "quickness": 4, "intelligence": 4},
    "skills": {"biotech": 9},
}


@pytest.mark.parametrize("help_given", ["first-aid doc sam", "downtime 10m"])
def test_bleeding_marks_a_box_a_round_until_it_is_treated(help_given):
    table = Playtest("shadowrun", MEDIC, {**MEDIC, "name": "Sam", "conditions": ["bleeding"]})
    table.do("init sam=9 doc=5", "init sam=9 doc=5")
    assert table["Sam"].wounds == 1
    table.do(help_given)
    assert not table["Sam"].conditions


def test_the_turns_after_stepping_in_follow_the_phase_step():
    table = Playtest("shadowrun", MEDIC, {**MEDIC, "name": "Sam"}, phase_step=5)
    table.do("init doc=25 sam=21", "hold", "step-in doc")
    assert [turn.phase for turn in table["Doc"].turns] == [21, 16, 11, 6, 1]
