"""Wound and stun boxes. They differ by glyph as well as by color."""

from collections.abc import Sequence
from itertools import groupby

from firefight.app.screen.rows import Row, Span, joined
from firefight.rules.fight.panel import Track

_GLYPHS = {"wound": "█", "stun": "▒", "": "·"}


def _boxes(boxes: Sequence[str]) -> Row:
    return [Span(_GLYPHS[fill] * len([*run]), fill or "dim") for fill, run in groupby(boxes)]


def track_row(track: Track, width: int) -> Row:
    """A track too long for its place shows the levels around the last mark, after a count of those before."""
    label = [Span(f"{track.label} ", "dim")] if track.label else []
    width -= 2 * len(label)
    levels = track.levels()
    if track.size + len(levels) - 1 <= width:
        return [*label, *joined(map(_boxes, levels), " ")]
    size = len(levels[0])
    even = len(levels) > 1 and all(len(level) == size for level in levels)
    if not even and track.size <= width:
        return [*label, *_boxes([box for level in levels for box in level])]
    if not even:
        style = "wound" if track.wounds else "stun" if track.stun else "dim"
        return [*label, Span(track.amount(), style)]
    room = max(1, (width + 1) // (size + 1))
    last = max(0, track.wounds + track.stun - 1) // size
    if last < room:
        return [*label, *joined(map(_boxes, levels[:room]), " ")]
    first = last - max(1, room - 1) + 1
    before = Span(f"{first * size}+".rjust(size), "wound" if track.wounds else "stun")
    return [*label, *joined([[before], *map(_boxes, levels[first : last + 1])], " ")]


def tracks_row(tracks: Sequence[Track], width: int) -> Row:
    each = (width + 1) // len(tracks) - 1
    if len(tracks) > 1 and each < tracks[0].size + 2:  # glyphs tell the tracks apart when labels do not fit
        tracks = [track._replace(label="") for track in tracks]
    return joined((track_row(track, each) for track in tracks), " ")
