"""Wound and stun boxes. They differ by glyph as well as by color, and an empty one may carry its level's mark."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from firefight.app.screen.rows import Row, Span, cells, fit, joined, width_of, wrap
from firefight.rules.fight.panel import Track

_GLYPHS = {"wound": "█", "stun": "▒", "": "·"}

PAIR_WIDTH = 23
"""Two tracks of ten boxes need this much, with their letters."""


def _boxes(boxes: Sequence[str], marks: str = "") -> Row:
    """A level's mark goes once any box under it is filled, since half a mark would read as another."""
    row = [Span(_GLYPHS[fill] * len([*run]), fill or "dim") for fill, run in groupby(boxes)]
    if marks.strip() and not boxes[len(marks) - len(marks.lstrip())]:
        row[-1] = Span(marks[-len(row[-1].text) :].replace(" ", _GLYPHS[""]), "dim")
    return row


def _levels(track: Track) -> list[Row]:
    edges = pairwise((0, *track.breaks, track.size))
    return [_boxes(level, track.marks[a:b]) for level, (a, b) in zip(track.levels(), edges, strict=True) if level]


def _unbroken(track: Track) -> Row:
    return _boxes([box for level in track.levels() for box in level])


def _ink(track: Track) -> str:
    return "wound" if track.wounds else "stun" if track.stun else "dim"


def _lone(track: Track, width: int) -> Row:
    """A track too long for its place shows the levels around the last mark, after a count of those before."""
    levels = _levels(track)
    if track.size + len(levels) - 1 <= width:
        return joined(levels, " ")
    size = width_of(levels[0])
    if len(levels) == 1 or any(width_of(level) != size for level in levels):
        return _unbroken(track) if track.size <= width else in_figures((track,))
    room = max(1, (width + 1) // (size + 1))
    last = max(0, track.wounds + track.stun - 1) // size
    first = last - max(1, room - 1) + 1
    before = [Span(f"{first * size}+".rjust(size), _ink(track))]
    row = joined(levels[:room] if last < room else [before, *levels[first : last + 1]], " ")
    return row if width_of(row) <= width else in_figures((track,))


def _several(tracks: Sequence[Track]) -> Iterator[Row]:
    """The ways to draw tracks side by side, the roomiest first."""
    yield joined([Span(f"{track.title} "), *joined(_levels(track), " ")] for track in tracks)
    yield joined([Span(f"{track.label}: "), *joined(_levels(track), " ")] for track in tracks)
    yield joined(([Span(track.label), *_unbroken(track)] for track in tracks), " ")


@lru_cache(maxsize=512)
def tracks_row(tracks: tuple[Track, ...], width: int) -> Row:
    if len(tracks) == 1:
        return _lone(tracks[0], width)
    return next((row for row in _several(tracks) if width_of(row) <= width), in_figures(tracks))


def in_figures(tracks: Sequence[Track]) -> Row:
    """The boxes as a count, such as `W7` or `P3 S2`. Only what counts down is a fraction, as a vehicle's `64/70`."""
    texts = (one.amount() if one.counts_down else f"{one.label or 'W'}{one.wounds + one.stun}" for one in tracks)
    return joined(([Span(text, _ink(track))] for text, track in zip(texts, tracks, strict=True)), " ")


@lru_cache(maxsize=128)
def whole_tracks(tracks: tuple[Track, ...], width: int) -> list[Row]:
    """Every box, on as many rows as that takes. Where the levels' names fit, they stand over their boxes."""
    if len(tracks) > 1:
        if width_of(abreast := next(_several(tracks))) <= width:
            return [abreast]
        titles = max(cells(track.title) for track in tracks) + 1
        return [[*fit([Span(track.title)], titles), *_lone(track, width - titles)] for track in tracks]
    track = tracks[0]
    if track.names:
        levels = _levels(track._replace(marks=""))
        widths = [max(cells(name), width_of(level)) for name, level in zip(track.names, levels, strict=True)]
        if sum(widths) + len(widths) - 1 <= width:
            names = [[Span(name, "dim")] for name in track.names]
            return [joined(map(fit, parts, widths), " ") for parts in (names, levels)]
    if not track.breaks:
        return wrap(_lone(track, track.size), width) if track.size <= 2 * width else [in_figures(tracks)]
    levels = _levels(track)
    across = max(1, (width + 1) // (max(map(width_of, levels)) + 1))
    return [joined(levels[start : start + across], " ") for start in range(0, len(levels), across)]
