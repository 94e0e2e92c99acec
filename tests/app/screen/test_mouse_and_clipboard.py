"""Selecting, copying, scrolling, and clicks that come too fast."""

from firefight.app.screen.widgets.combatant_panels import CombatantPanels
from firefight.app.screen.widgets.log import Log
from firefight.app.screen.widgets.tally_meter import TallyMeter
from firefight.app.screen.widgets.timeline import Timeline
from support.fights import play, start
from support.screen import playing


async def test_the_stylesheet_puts_the_log_under_the_panels_or_beside_them(tmp_path):
    async with playing(start(tmp_path)) as screen:
        timeline, panels, log, meter = map(screen.app.screen.query_one, (Timeline, CombatantPanels, Log, TallyMeter))
        assert timeline.region.bottom <= panels.region.y < panels.region.bottom == log.region.y
        await screen.resize(120, 40)
        assert (panels.region.y, panels.region.right) == (log.region.y, log.region.x)
        assert meter.region.width == 120


async def test_a_drag_over_the_log_copies_its_text(tmp_path):
    fight = start(tmp_path)
    play(fight, "note the door is barred")
    async with playing(fight) as screen:
        await screen.type("<escape>")
        x, y = screen.place_of("door is")
        await screen.drag((x, y), (x + 6, y))
        assert screen.app.clipboard == "door is"
        assert "Copied." in screen


async def test_a_key_copies_the_step_picked_in_the_log(tmp_path):
    fight = start(tmp_path)
    play(fight, "roll 2d6 @roll=3,4")
    async with playing(fight) as screen:
        await screen.type("lc")
        assert "[3 4]" in screen.app.clipboard


async def test_the_mouse_places_the_cursor_and_selects_for_cut_and_paste(tmp_path):
    async with playing(start(tmp_path)) as screen:
        await screen.type(":note one two")
        await screen.click("one two")
        await screen.type("just ")
        x, y = screen.place_of("just one")
        await screen.drag((x, y), (x + 5, y))
        await screen.type("<ctrl+x><end> <ctrl+v> so")
        assert ":note one two just so" in screen


async def test_ctrl_c_copies_a_selection_and_does_not_quit(tmp_path):
    async with playing(start(tmp_path)) as screen:
        await screen.type(":note wait<shift+left><shift+left><ctrl+c>")
        assert screen.app.clipboard == "it"
        assert ":note wait" in screen


async def test_a_long_list_has_a_scrollbar_that_turns_pages(tmp_path):
    async with playing(start(tmp_path)) as screen:
        await screen.type("?")
        thumb = [line[-1] for line in screen.lines].index("┃")
        await screen.drag((79, 21), (79, 21))
        assert [line[-1] for line in screen.lines].index("┃") > thumb


async def test_a_second_click_before_the_repaint_is_not_taken_for_a_click_on_what_the_first_opened(tmp_path):
    async with playing(start(tmp_path), (100, 50)) as screen:
        await screen.type("enew crew<enter>Moth<enter>")
        await screen.click(" weapons ", times=2)
        assert "› weapons" in screen
        await screen.type("<escape>")
        assert "Moth" in screen
