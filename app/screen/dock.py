"""The foot of the screen: what the mode on top adds, any messages, and the key hints."""

from collections.abc import Sequence

from firefight.app.screen.rows import Row, Span, fit, flow, padded, styled, wrap

Hint = tuple[str, str]
"""A key, and what it does."""


_KEY_LABELS = {
    **{"escape": "Esc", "enter": "Enter", "tab": "Tab", "shift+tab": "Shift+Tab"},
    **{"backspace": "Bksp", "delete": "Del", "space": "Space"},
}


_MOST_MESSAGE_ROWS = 4


def key_label(key: str) -> str:
    return _KEY_LABELS.get(key, key)


def _on_bar(row: Row, width: int) -> Row:
    return styled(fit(row, width), "on:bar")


def dock_rows(own: Sequence[Row], messages: Sequence[tuple[str, str]], width: int, height: int) -> list[Row]:
    said = [row for text, style in messages for row in wrap([Span(text, style)], width - 2, 2)]
    if len(said) > (most := max(_MOST_MESSAGE_ROWS, height // 4)):
        said[most - 1 :] = [[Span(f"… and {len(said) - most + 1} more lines", "warning")]]
    return [_on_bar(row, width) for row in padded([*own, *said])]


def hint_rows(hints: Sequence[Hint], width: int, most: int) -> list[Row]:
    parts = (
        styled([Span(key_label(key), "accent bold"), Span(f" {label}", "dim")], click=("key", key))
        for key, label in hints
        if key
    )
    return [_on_bar(row, width) for row in padded(flow(parts, width - 1)[:most])]
