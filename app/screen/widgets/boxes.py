"""Wound and stun boxes. They differ by glyph as well as by color."""

from collections.abc import Sequence
from itertools import pairwise

from firefight.app.screen.rows import Row, Span, joined
from firefight.rules.fight.panel import Track

WOUND, STUN, EMPTY = "█", "▒", "·"


def _boxes(track: Track, start: int, end: int) -> Row:
    wounds = max(0, min(track.wounds, end) - start)
    stun = max(0, min(track.wounds + track.stun, end) - start - wounds)
    parts = ((WOUND * wounds, "wound"), (STUN * stun, "stun"), (EMPTY * (end - start - wounds - stun), "dim"))
    return [Span(text, style) for text, style in parts if text]


def track_row(track: Track, width: int) -> Row:
    """A track too long for its place shows the levels around the last mark, after a count of those before."""
    label = [Span(f"{track.label} ", "dim")] if track.label else []
    width -= 2 * len(label)
    levels = list(pairwise((0, *track.breaks, track.size)))
    if track.size + len(levels) - 1 <= width:
        return [*label, *joined((_boxes(track, *level) for level in levels), " ")]
    size = levels[0][1]
    even = len(levels) > 1 and all(end - start == size for start, end in levels)
    if not even and track.size <= width:
        return [*label, *_boxes(track, 0, track.size)]
    if not even:
        return [
            *label,
            Span(
                f"{track.wounds + track.stun}/{track.size}",
                "wound" if track.wounds else "stun" if track.stun else "dim",
            ),
        ]
    room = max(1, (width + 1) // (size + 1))
    last = max(0, track.wounds + track.stun - 1) // size
    if last < room:
        return [*label, *joined((_boxes(track, *level) for level in levels[:room]), " ")]
    shown = levels[last - max(1, room - 1) + 1 : last + 1]
    before = Span(f"{shown[0][0]}+".rjust(size), "wound" if track.wounds else "stun")
    return [*label, *joined([[before], *(_boxes(track, *level) for level in shown)], " ")]


def tracks_row(tracks: Sequence[Track], width: int) -> Row:
    each = (width + 1) // len(tracks) - 1
    if len(tracks) > 1 and each < tracks[0].size + 2:  # glyphs tell the tracks apart when labels do not fit
        tracks = [track._replace(label="") for track in tracks]
    return joined((track_row(track, each) for track in tracks), " ")
