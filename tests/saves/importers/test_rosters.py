import csv
import io
from datetime import date

import openpyxl
import pytest

from firefight.app.session.importing import Source, read_sources, source_at
from firefight.rules import Refusal
from firefight.rules.schema import limits

ROWS = [
    ["Name", "Count", "Side", "REF", "BODY", "Handgun", "Dodge & Escape", "Weapon", "Damage", "Shots", "Armor"],
    ["Zoë, the Elder", "", "crew", "9", "8", "5", "3", "Pistol", "2d6+1", "12", "Vest (SP 10)"],
    ["Dock hand", "3", "union", "6", "7", "", "", "Club", "1d6+1", "", "4"],
]


def saved(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def test_columns_are_found_by_their_headings(cyberpunk):
    pasted = cyberpunk(saved(ROWS))
    zoe, hand = pasted.added[:2]
    assert pasted.names == ["Zoë, the Elder", "Dock hand 1", "Dock hand 2", "Dock hand 3"]
    assert (zoe.side, zoe.stats, zoe.skills) == ("crew", {"ref": 9, "body": 8}, {"handgun": 5, "dodge": 3})
    assert (zoe.weapons[0].shots, zoe.armor[0].sp, hand.weapons[0].skill, hand.armor[0].sp) == (12, 10, "melee", 4)
    assert not pasted.said("Not understood")


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_spreadsheets_save_it(cyberpunk, session, tmp_path, separator, encoding):
    rows = [["Pier fight", "", ""], [], [heading.upper() for heading in ROWS[0]], ROWS[1], [""] * 11, ROWS[2]]
    (tmp_path / "pier.csv").write_bytes(saved([["", *row[::-1]] for row in rows], separator).encode(encoding))
    reading = read_sources([*map(source_at, [str(tmp_path / "pier.csv")])], *session("cyberpunk"))
    assert [one.sheet for one in reading.combatants] == cyberpunk(saved(ROWS)).sheets
    assert reading.left_out == ('in pier.csv, "Pier fight", above the header',)


def test_stats_and_skills_in_one_cell_each(shadowrun):
    who = shadowrun(
        'name,stats,skills,weapon,damage,armor,init\nGuard,B4 Q5 I3,"Firearms 4, Stealth 2",Pistol,9M,\'5/3,4+2d6'
    ).who
    assert (who.stats["quickness"], who.skills["stealth"], who.impact, who.initiative_dice) == (5, 2, 3, 2)


def test_numbered_weapons_and_armor_by_location(cyberpunk):
    who = cyberpunk(
        "Name;REF;BOD;Weapon 1;Damage 1;Weapon 2;Damage 2;Head;Torso SP\nAsh;7,0;6;Rifle;5d6;Knife;1d6;4;14"
    ).who
    assert [(w.name, w.damage) for w in who.weapons] == [("Rifle", "5d6"), ("Knife", "1d6")]
    assert [(piece.sp, piece.covers) for piece in who.armor] == [(4, ("head",)), (14, ("body",))]


def test_nothing_is_dropped_in_silence(shadowrun):
    pasted = shadowrun("Name,B,Q,I,Armor,Cost\nGuard,4,4,3,03-May,50,extra\nGhost,,,,,1\nTotal,4,4,3,,51")
    assert pasted.names == ["Guard"]
    for part in ("03-May", "Cost: 50", "extra", "Ghost", "Total"):
        assert part in pasted.said("Not understood")


def test_a_stray_quote_does_not_swallow_later_rows(cyberpunk):
    assert "Birch" in cyberpunk('Name,REF,BODY\nAsh,7,6\n"Alder,7,6\nBirch,5,5').names


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("corner", ["Name", "", "Stat"])
def test_a_column_for_each_combatant(cyberpunk, separator, corner):
    columns = [list(column) for column in zip(*ROWS, strict=True)]
    columns[0][0] = corner
    assert cyberpunk(saved([["Pier fight"], [], *columns], separator)).sheets == cyberpunk(saved(ROWS)).sheets


def test_a_column_for_each_in_markdown(cyberpunk):
    pasted = cyberpunk("| | Rook | Vex |\n|-|-|-|\n| REF | 8 | 7 |\n| BODY | 7 | 6 |\n| Handgun | 5 | - |")
    assert [(who.name, who.stats["ref"], who.skills) for who in pasted.added] == [
        ("Rook", 8, {"handgun": 5}),
        ("Vex", 7, {}),
    ]


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Old" else "visible"
        for row in rows:
            sheet.append([int(cell) if str(cell).isdigit() else cell or None for cell in row])
    book.save(data)
    return Source("pier.xlsx", data.getvalue())


@pytest.mark.parametrize("rows", [ROWS, list(zip(*ROWS, strict=True))], ids=["rows", "columns"])
def test_a_workbook_reads_as_its_csv_does(cyberpunk, rows):
    pasted = cyberpunk(workbook(Costs=[["Rent", "300"]], Gang=[["Pier fight"], [], *rows], Old=ROWS))
    assert pasted.sheets == cyberpunk(saved(ROWS)).sheets
    for part in ('"Costs". It holds no stat block', '"Old". It is hidden'):
        assert part in pasted.said("Not understood")


def test_a_date_or_an_unsolved_formula_in_a_workbook_is_reported(shadowrun):
    pasted = shadowrun(workbook(Gang=[["Name", "B", "Q", "I", "Armor"], ["Guard", 4, 4, "=B2+1", date(2026, 5, 3)]]))
    assert pasted.who.armor == ()
    for part in ("03-May", "formula"):
        assert part in pasted.said("Not understood")


def test_a_damaged_workbook_is_refused(cyberpunk):
    whole = workbook(Gang=ROWS)
    with pytest.raises(Refusal, match=r"pier\.xlsx: It is a damaged workbook"):
        cyberpunk(whole._replace(data=whole.data[:-30]))


def test_two_weapons_of_the_longest_name_are_still_told_apart(cyberpunk):
    name = "x" * limits.NAME
    who = cyberpunk(f"Name,REF,BODY,Weapon,Damage,Weapon 2,Damage 2\nAsh,7,6,{name},1d6,{name},2d6").who
    assert len({weapon.name for weapon in who.weapons}) == 2
