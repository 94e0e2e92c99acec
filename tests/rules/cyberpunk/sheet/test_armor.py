import pytest

from firefight.rules.cyberpunk.sheet.gear import encumbrance


def wearing(*sps, body=6, **piece):
    return {"stats": {"ref": 6, "body": body}, "armor": [{"sp": sp, "covers": ["all"], **piece} for sp in sps]}


def sp(table, location="body"):
    return table.shown("Thug")["sp"][location]


@pytest.mark.parametrize(
    ("layers", "combined"),
    [
        *[((12, 10), 17), ((12, 10, 20), 25), ((12, 0), 12), ((30, 26), 35), ((30, 25), 34), ((30, 22), 34)],
        *[((30, 21), 33), ((30, 16), 33), ((30, 15), 32), ((30, 10), 32), ((30, 9), 31), ((30, 4), 31), ((30, 3), 30)],
    ],
)
def test_layers_combine_from_the_inside_out(duel, layers, combined):
    assert sp(duel(thug=wearing(*layers))) == combined


def test_a_hit_that_gets_through_wears_every_layer_there(duel):
    table = duel(thug=wearing(12, 10))
    assert "damage 30 - SP and cover 25 - BTM 2 = 3" in table.do("damage thug 30 cover=20")
    assert [piece.sp_at("body") for piece in table["Thug"].armor] == [11, 9]


def test_ablation_can_be_turned_off(duel):
    table = duel(thug=wearing(12), ablation=False)
    table.do("damage thug 20")
    assert sp(table) == 12


@pytest.mark.parametrize(
    ("armor", "expected"),
    [
        ([{"sp": 9, "ev": 1}, {"sp": 9, "ev": 2, "covers": ["legs"]}], 3),
        ([{"sp": 9}, {"sp": 9}], 1),
        ([{"sp": 9}, {"sp": 9}, {"sp": 9, "ev": 1}], 4),
        ([{"name": "Skinweave", "sp": 9}, {"sp": 9}], 0),
        ([{"sp": 0}, {"sp": 9}], 0),
    ],
)
def test_encumbrance(duel, armor, expected):
    thug = duel(thug={"armor": armor})["Thug"]
    assert encumbrance(thug, thug.armor) == expected


@pytest.mark.parametrize(
    ("armor", "warning"), [("Vest,Jacket,Leathers,Long coat", "three layers"), ("Helmet,Combat plate", "two hard")]
)
def test_too_many_layers_is_a_warning(duel, armor, warning):
    assert warning in duel().do(f'add Ganger armor="{armor}"')
