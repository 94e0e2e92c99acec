import pytest
from attrs import evolve

from firefight.app.session.commands import parse
from firefight.rules import Action, Answer, Refusal, Unanswered, resolve
from support.playtest import Playtest


def asked(table, line, *answers):
    with pytest.raises(Unanswered) as unanswered:
        resolve(table.encounter, evolve(parse(table.encounter, line), answers=answers), ask=True)
    return unanswered.value.questions


def who_is_asked(table, line):
    """Every question of an action, leaving each roll to the app."""
    action, questions = parse(table.encounter, line), []
    while True:
        try:
            resolve(table.encounter, evolve(action, answers=tuple(q.answer() for q in questions)), ask=True)
        except Unanswered as unanswered:
            questions += unanswered.questions
        else:
            return [f"{question.who} {question.kind}" for question in questions]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, []),
        ({"dice": "players"}, ["Rook damage"]),
        ({"dice": "table"}, ["Rook damage", "Thug stun"]),
        ({"dice": "table", "real_rolls": ["stun"]}, ["Thug stun"]),
        ({"dice": "table", "rook": {"dice": "app"}}, ["Thug stun"]),
        ({"thug": {"dice": "table"}}, ["Thug stun"]),
    ],
)
def test_settings_say_whose_rolls_are_asked_for(duel, options, expected):
    assert who_is_asked(duel(**options), "attack rook thug @attack=6,5") == expected


def test_a_question_says_who_rolls_what_and_the_next_follows_its_answer(duel):
    table, line = duel(dice="table"), "check rook ref vs 25"
    (first,) = asked(table, line)
    assert (first.who, first.kind, first.sides, first.may_decline) == ("Rook", "check", (6, 6), False)
    (second,) = asked(table, line, first.answer((6, 2)))
    assert (second.nth, second.sides, second.may_decline) == (2, (6,), True)


def test_initiative_is_asked_for_all_at_once_and_once_for_a_group(duel):
    table = duel({"name": "Punk", "count": 3}, dice="table")
    assert [question.who for question in asked(table, "init thug=5")] == ["Rook", "Punk"]


def test_a_choice_is_asked_for_and_its_answer_taken(duel):
    table, line = duel(), "attack rook thug defense=active"
    table.do("init rook=5 thug=9", "next")
    (question,) = asked(table, line)
    assert list(question.options) == ["aware", "unaware"]
    action = evolve(parse(table.encounter, line), answers=(question.answer(choice="unaware"),))
    assert any("unaware instead" in line.text for line in resolve(table.encounter, action, ask=True).report.lines)


def test_answers_are_matched_by_who_and_what_and_not_by_order(duel):
    answers = (Answer("Thug", "defense", faces=(5, 5)), Answer("Rook", "damage", faces=(7,)))
    action = Action(
        "attack", {"who": "Rook", "targets": "Thug"}, answers=(*answers, Answer("Rook", "attack", faces=(6, 5)))
    )
    assert resolve(duel().encounter, action).encounter.combatants[1].wounds == 5


def test_the_same_state_rolls_the_same_dice_and_previews_touch_none(duel):
    one, other = duel(), duel()
    other.preview("attack rook thug")
    other.odds("attack rook thug")
    assert one.do("attack rook thug bullets=9") == other.do("attack rook thug bullets=9")
    assert duel(seed=2).do("roll 20d6") != duel(seed=1).do("roll 20d6")


def test_a_recorded_action_gives_the_same_report_under_any_seed(duel):
    table = duel()
    table.do("attack rook thug bullets=9")
    replayed = resolve(duel(seed=99).encounter, table.outcome.action)
    assert (replayed.report, replayed.fresh) == (table.outcome.report, ())


def test_faces_not_given_are_rolled_and_spare_ones_are_noted(duel):
    table = duel()
    assert "[4 " in table.do("roll 2d6 @roll=4")
    assert table.encounter.rolls == 1
    assert "ignored: @roll=5" in table.do("roll 1d6 @roll=4,5")


def test_a_total_will_do_where_faces_do_not_matter(duel):
    assert duel().do("roll 3d6+1 @roll==11").startswith("Roll 3d6+1: 12")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("attack rook thug @attack=7,1", "A d6 cannot show 7"),
        ("attack rook thug @attack==7", "faces matter"),
        ("attack rook thug @attack=x", "Only a reroll"),
        ("roll 2d6 @roll==13", "Give 2 to 12"),
    ],
)
def test_impossible_dice_are_refused(duel, line, cause):
    with pytest.raises(Refusal, match=cause):
        duel().do(line)


def all_asked(play, line):
    """Every question of an action, each left to the app or given its usual answer."""
    action, asked = parse(play.encounter, line), []
    while True:
        try:
            resolve(play.encounter, action, ask=True)
        except Unanswered as unanswered:
            asked.append(question := unanswered.questions[0])
            answer = question.answer() if question.sides else question.usual_answer()
            action = evolve(action, answers=(*action.answers, answer))
        else:
            return asked


@pytest.mark.parametrize(("rules", "stats"), [("cyberpunk-2020", {"ref": 8}), ("shadowrun", {"reaction": 5})])
def test_each_roll_of_a_spray_names_its_own_target(rules, stats):
    ace = {"name": "Ace", "side": "crew", "stats": {"body": 5, **stats}, "weapons": ["SMG"], "skills": {"firearms": 5}}
    settings = {"tests": "dice"} if rules == "shadowrun" else {}
    play = Playtest(rules, ace, {"template": "Guard", "count": 2}, dice="players", **settings)
    rolls = [one for one in all_asked(play, "attack ace g1 g2 bullets=8 mod=0") if one.kind == "attack"]
    assert [one.happening[0] for one in rolls] == [f"Ace attacks Guard {n} with the SMG" for n in (1, 2)]


def test_a_second_attack_in_one_action_says_what_the_first_did():
    ace = {"name": "Ace", "side": "crew", "stats": {"body": 9, "quickness": 4, "intelligence": 4, "willpower": 4}}
    guard = {"template": "Guard", "weapons": [{"name": "Pistol", "damage": "9L"}], "skills": {"firearms": 5}}
    play = Playtest("shadowrun", ace | {"fallback": "none"}, guard)
    play.do("init guard=30")
    first, second = (one.happening for one in all_asked(play, "auto guard") if one.kind == "pool")
    assert (len(first), second[1].startswith("Just now, Ace: ")) == (1, True)
