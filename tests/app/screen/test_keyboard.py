"""Esc and then a key, or an Alt key: only the way that the bytes arrive tells them apart."""

import pytest

from firefight.app.screen.keyboard import KeyParser, key_name


@pytest.mark.parametrize(("reads", "keys"), [(["\x1bb"], ["alt+b"]), (["\x1b", "b"], ["escape", "b"])])
def test_esc_and_a_letter_are_an_alt_key_only_when_they_arrive_together(reads, keys):
    parser = KeyParser()
    assert [key_name(event) for data in reads for event in parser.feed(data)] == keys
