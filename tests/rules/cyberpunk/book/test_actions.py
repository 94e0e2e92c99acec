"""What costs an action by the book, and what lapses with the round."""

import pytest

from support.street import by_the_book, street

INIT = "init ace=19 thug=12"
ARMED = {"weapons": ["Pistol", "SMG", "Knife", "Claws", "Grenade"]}


@pytest.mark.parametrize(
    "first", ["attack ace t1 weapon=smg", "attack ace t1 weapon=knife", "suppress ace weapon=smg bullets=9"]
)
def test_changing_weapons_is_an_action_by_the_book_alone(first):
    book, house = by_the_book(ace=ARMED), street(ace=ARMED)
    assert "spends an action to change" in book.do(INIT, f"{first} @attack=2")
    assert "3rd action 6" in book.preview("attack ace t2")
    assert "change" not in house.do(INIT, first)


@pytest.mark.parametrize(
    "lines",
    [
        ["attack ace t1 weapon=claws"],
        ["attack ace t1 weapon=punch"],
        ["attack ace t1 weapon=grenade"],
        ["fast-draw ace", "attack ace t1 weapon=smg"],
        ["set ace in_hand SMG", "attack ace t1 weapon=smg"],
        ["attack ace t1 weapon=pistol & attack ace t2 weapon=smg"],
    ],
)
def test_when_it_is_free(lines):
    assert "2nd action" not in by_the_book(ace=ARMED).do(INIT, *lines)


def test_an_aim_that_is_not_kept_up_leaves_the_card():
    play = by_the_book()
    play.do(INIT, "aim ace", INIT)
    assert play["ace"].aim == 1
    play.do(INIT)
    assert play["ace"].aim == 0


@pytest.mark.parametrize(("setting", "chance"), [("at-least-one", 0.6), ("margin", 0.5)])
def test_the_odds_of_full_auto_are_those_of_a_hit(setting, chance):
    play = by_the_book(ace={"weapons": ["SMG"], "skills": {"smg": 2}}, auto_hits=setting)
    assert play.odds("attack ace t1 bullets=5")["success"] == pytest.approx(chance)
