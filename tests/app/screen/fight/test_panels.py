"""What the cards and the roster say about the boxes."""

import pytest

from firefight.app.screen.rows import width_of
from firefight.app.screen.widgets.boxes import tracks_row, whole_tracks
from firefight.app.screen.widgets.sheet import sheet_rows
from firefight.rules.engine.rule_set import panel_of
from firefight.rules.schema.reader import read
from firefight.rules.shadowrun.sheet.awakened import Spell
from firefight.saves.library import Library
from firefight.saves.prep import prep_files
from support.fights import INIT, play, start
from support.screen import playing


def example(folder, name, *commands):
    return start(folder, *commands, text=prep_files.example(name).read_text("utf-8"))


def tracks_of(fight):
    return panel_of(fight.encounter, fight.encounter.combatants[0]).tracks


def text(row):
    return "".join(span.text for span in row)


@pytest.mark.parametrize(
    ("name", "commands", "shows"),
    [
        ("alley", (), "L··· S··· C··· M0·· M1··"),
        ("alley", ("wound #A 13",), "████ ████ ████ █··· M1··"),
        ("alley", ("set fight boxes_per_level 2", "wound #A 2"), "██ S· C· M0 M1"),
        ("alley", ("set fight boxes_per_level 1",), "L S C 0 1 2 3 4 5 6"),
        ("warehouse", ("wound #A 3", "stun #A 2"), "Physical █ ██ ··S ···D  Stun ▒ ▒M ··S ···D"),
        ("warehouse", ("set fight wound_boxes 2,5,8",), "Physical ·L ··M ··S ·D"),
    ],
)
def test_a_levels_mark_is_in_the_box_that_reaches_it(tmp_path, name, commands, shows):
    with example(tmp_path, name, *commands) as fight:
        assert text(tracks_row(tracks_of(fight), 60)).startswith(shows)


@pytest.mark.parametrize("per_level", [1, 4, 10])
def test_a_track_is_never_wider_than_its_place(tmp_path, per_level):
    with start(tmp_path, f"set fight boxes_per_level {per_level}") as fight:
        (empty,) = tracks_of(fight)
    for wounds in range(empty.size + 1):
        tracks = (empty._replace(wounds=wounds),)
        for width in (9, 14, 26, 34, 75):
            assert width_of(tracks_row(tracks, width)) <= width
            assert sum(text(row).count("█") for row in whole_tracks(tracks, width)) == wounds


async def test_the_detail_card_names_the_levels_and_gives_the_penalty_and_the_next_save(tmp_path):
    async with playing(example(tmp_path, "tower", "wound rook 9"), (120, 36)) as screen:
        (names, y), (boxes, _) = screen.place_of("Critical Mortal 0 1"), screen.place_of("█···     ····")
        assert (names, "█···" in screen.lines[y + 1]) == (boxes, True)
        assert "Critical, REF INT COOL 1/2" in screen
        assert "stun save 6" in screen


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (180, 50)])
async def test_the_dying_show_their_penalty_and_their_save_at_every_size(tmp_path, size):
    async with playing(start(tmp_path, "wound rook 14"), size) as screen:
        assert [part for part in ("DYING", "REF INT COOL 1/3", "death save 8") if part not in screen] == []


async def test_a_narrow_roster_letters_both_monitors_and_cuts_no_state(tmp_path):
    fight = example(tmp_path, "warehouse", "wound flint 3", "stun flint 2", "wound gimbal 1")
    play(fight, "condition gimbal blinded")
    async with playing(fight) as screen:
        for part in ("P███······· S▒▒········ Moderate", "P1 S0  blinded (3)", "spell defense 2", "autopilot"):
            assert part in screen
        assert "…" not in screen


async def test_the_saves_to_come_are_not_cut_in_the_middle(tmp_path):
    async with playing(start(tmp_path, INIT, "wound g1 13", "wound g2 13", "wound g3 13")) as screen:
        assert "next round: Ganger 1 death save 6 …" in screen


@pytest.mark.parametrize("name", ["heist", "getaway"])
@pytest.mark.parametrize(("mode", "bullets"), [("b", 3), ("f", 30)])
async def test_a_bursts_preview_has_its_chance_to_wound(tmp_path, name, mode, bullets):
    async with playing(example(tmp_path, name, "init #A=40")) as screen:
        await screen.type(f"af{mode}")
        await screen.odds()
        assert f"bullets {bullets} " in screen
        assert "%  wound " in screen


async def test_a_narrow_roster_drops_a_remark_in_brackets_before_it_cuts_a_name(tmp_path):
    async with playing(start(tmp_path, "add 'Big Tom (Nomad)' ref=5 body=5")) as screen:
        assert "E Big Tom  " in screen


def test_a_spell_in_the_library_shows_its_kind_and_its_damage():
    spell = read(Spell, "Mind spike", Library("shadowrun"))
    rows = [text(row).split() for row in sheet_rows(spell, 60)]
    assert rows[1:4] == [["kind", "combat"], ["damage", "M"], ["target", "willpower"]]
