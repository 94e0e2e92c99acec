import pytest

from firefight.rules.cyberpunk.sheet.damage_codes import damage_code


@pytest.mark.parametrize(
    ("written", "read"),
    {
        **{"4D6": "4d6", "6D6-1": "6d6-1", "2D6+ 3": "2d6+3", "2D6+1D3+1": "2d6+1d3+1", "3D6 AP": "3d6 AP"},
        **{"6d6AP": "6d6 AP", "1d6/2": "1d6/2", "1/2d6": "1d6/2", "2d6x3": "2d6x3", "4d6/3d6/2d6": "4d6/3d6/2d6"},
        **{"4D6 (00)": "4d6 (00)", "3d6*": "3d6*", "Stun-2": "Stun-2", "Special": "Special"},
    }.items(),
)
def test_damage_is_read_as_catalogues_spell_it(written, read):
    assert damage_code(written) == damage_code(read) == read
