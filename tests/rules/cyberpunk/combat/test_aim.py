def test_aiming_gives_up_to_three_on_the_next_attack_alone(duel):
    table = duel()
    table.do(*["aim rook"] * 4)
    assert "+ aim 3" in table.do("attack rook thug mod=-30")
    assert "aim" not in table.preview("attack rook thug")
