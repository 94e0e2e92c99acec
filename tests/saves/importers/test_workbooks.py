"""What only a workbook has: merged cells, hidden rows, and cells far from the rest."""

import io
import zipfile

import openpyxl
import pytest

from firefight.app.session.importing import Source
from firefight.rules import Refusal

HEADER = ["Name", "Side", "REF", "BODY", "Weapon", "Damage"]
ROWS = [HEADER, ["Ann", "gang", 8, 7, "Pip", "2d6"], ["Bob", None, 6, 9, "Tom", "3d6"]]


def workbook(rows=ROWS, merged=(), hidden=(), more_rows=""):
    book, saved, data = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    for number in hidden:
        book.active.row_dimensions[number].hidden = True
    book.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", f"{more_rows}</sheetData>".encode()))
    return Source("pier.xlsx", data.getvalue())


def test_a_merged_cell_holds_for_all_its_rows_and_a_title_is_still_a_title(cyberpunk):
    added = cyberpunk(workbook([["The pier"], *ROWS], merged=["A1:F1", "B3:B4"])).added
    assert [(who.name, who.side) for who in added] == [("Ann", "gang"), ("Bob", "gang")]


def test_and_for_all_its_columns(cyberpunk):
    added = cyberpunk(workbook(list(zip(*ROWS, strict=True)), merged=["B2:C2"])).added
    assert [(who.name, who.side) for who in added] == [("Ann", "gang"), ("Bob", "gang")]


def test_rows_that_share_most_of_their_cells_are_one_combatant(cyberpunk):
    (ann,) = cyberpunk(workbook(merged=["A2:A3", "B2:B3", "C2:C3", "D2:D3"])).added
    assert [(weapon.name, weapon.damage) for weapon in ann.weapons] == [("Tom", "3d6"), ("Pip", "2d6")]


def test_a_hidden_row_is_left_out_and_said_to_be(cyberpunk):
    pasted = cyberpunk(workbook(hidden=[2]))
    assert (pasted.names, 'row 2, "Ann gang 8 7 Pip 2d6", which is hidden' in pasted.said("Not understood")) == (
        ["Bob"],
        True,
    )


def test_hidden_and_reserve_columns(cyberpunk):
    added = cyberpunk("Name,REF,BODY,Hidden?,Reserve\nAnn,8,7,x,\nBob,6,9,FALSE,round 3\nCy,6,9,no,0").added
    assert [(who.hidden, who.reserve) for who in added] == [(True, False), (False, True), (False, False)]


def test_a_cell_far_below_is_refused(cyberpunk):
    with pytest.raises(Refusal, match="past row 5,000"):
        cyberpunk(workbook(more_rows='<row r="2000000000"><c r="A2000000000"><v>1</v></c></row>'))


def test_empty_cells_far_to_the_right_are_passed_over(cyberpunk):
    styled = "".join(f'<row r="{n}"><c r="XFD{n}" s="0"/></row>' for n in range(4, 4_000))
    assert cyberpunk(workbook(more_rows=styled)).names == ["Ann", "Bob"]
