"""Keys, clicks and pastes that come at an awkward moment, or hold too much."""

from textual import events

from firefight.app.screen.widgets.text_field import TypedLine
from firefight.rules.schema import limits
from support.fights import INIT, start
from support.screen import playing


async def test_a_double_click_on_a_key_hint_acts_once(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.click("n next", times=2)
        assert screen.fight.place.step == 2


async def test_a_key_between_press_and_release_cancels_the_click(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type("<escape>")  # clears the opening message, so that the foot keeps its height
        x, y = screen.place_of("n next")
        screen.app.post_message(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))
        await screen.type("<down>")
        screen.app.post_message(events.MouseUp(None, x, y, 0, 0, 1, False, False, False))
        await screen.settle()
        assert screen.fight.place.step == 1


def test_pasted_text_becomes_one_line_without_control_codes():
    line = TypedLine()
    line.insert("one\ntwo\x1b[2J")
    assert line.text == "one two\ufffd[2J"


def test_a_huge_paste_is_cut_short():
    line = TypedLine()
    line.insert("x" * 10 * limits.TEXT)
    assert limits.TEXT < len(line.text) <= 2 * limits.TEXT
