import pytest

from firefight.rules import Refusal


@pytest.mark.parametrize(
    ("words", "modifier"),
    [
        (("point-blank", "pb", "1", "0.5m"), 5),
        (("close", "2", "25"), 0),
        (("medium", "26", "50M"), -5),
        (("long", "51", "100m"), -10),
        (("extreme", "101", "200"), -15),
    ],
)
def test_range_is_a_band_or_metres(duel, words, modifier):
    for word in words:
        assert f"= {13 + modifier} vs" in duel().preview(f"attack rook thug range={word}")


def test_a_target_past_twice_the_range_is_refused(duel):
    with pytest.raises(Refusal, match="reaches 200 m"):
        duel().do("attack rook thug range=201")
