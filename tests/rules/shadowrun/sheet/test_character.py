"""What a sheet takes."""

import pytest

from firefight.rules.schema.errors import Refusal
from firefight.rules.shadowrun.sheet.damage_codes import damage_code, parse_damage


def order(table):
    return [(slot["phase"], slot["name"]) for slot in table.json["timeline"]]


@pytest.mark.parametrize("code", ["9M", "10S Stun", "(STR+2)M", "(STR)M Stun", "10S (-1/m)", "9S(f)", "9M/7M", "6D"])
def test_a_damage_code_reads_back_however_it_is_spaced_or_cased(code):
    assert damage_code(code.lower().replace(" ", "")) == code


def test_prose_is_kept_as_a_note_and_first_edition_is_named():
    assert parse_damage("Special") == ()
    with pytest.raises(Refusal, match="first-edition"):
        parse_damage("6M2")


@pytest.mark.parametrize("stats", [{"ref": 7}, {"body": -1}, {"body": 10**6}, {"body": 4.5}])
def test_an_impossible_attribute_is_refused(fight, stats):
    with pytest.raises(Refusal):
        fight({"stats": stats})
