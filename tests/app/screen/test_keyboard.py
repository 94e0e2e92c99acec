"""Esc and then a key, or an Alt key: only the way that the bytes arrive tells them apart."""

import inspect
import sys

import pytest

from firefight.app.screen.keyboard import KeyParser, key_name, use_key_parser


@pytest.mark.parametrize(("reads", "keys"), [(["\x1bb"], ["alt+b"]), (["\x1b", "b"], ["escape", "b"])])
def test_esc_and_a_letter_are_an_alt_key_only_when_they_arrive_together(reads, keys):
    parser = KeyParser()
    assert [key_name(event) for data in reads for event in parser.feed(data)] == keys


@pytest.mark.parametrize("alone", ["57358u", "57358;65u", "57358;1;65u", "57441;2u", "57442;5u", "57360;129u"])
def test_under_the_kitty_protocol_caps_lock_or_shift_alone_is_no_key(alone):
    assert [key_name(event) for event in KeyParser().feed(f"\x1b[{alone}\x1b[97;65;65u")] == ["A"]


@pytest.mark.skipif(sys.platform == "win32", reason="the other driver")
def test_textual_still_has_what_the_parser_relies_on(monkeypatch):
    """Neither is public, which is why Textual's minor version is pinned."""
    from textual.drivers import linux_driver

    assert "XTermParser(" in inspect.getsource(linux_driver.LinuxDriver.run_input_thread)
    assert [*inspect.signature(KeyParser.__base__._sequence_to_key_events).parameters] == ["self", "sequence", "alt"]
    monkeypatch.setattr(linux_driver, "XTermParser", linux_driver.XTermParser)
    use_key_parser()
    assert linux_driver.XTermParser is KeyParser
