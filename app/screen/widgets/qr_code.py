"""A link as a QR code, two modules to a cell."""

from functools import lru_cache
from itertools import zip_longest

import segno

from firefight.app.screen.rows import Row, Span

_LIGHT_HALVES = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}


@lru_cache(maxsize=8)
def qr_code(link: str, width: int, height: int, *, ascii_only: bool) -> tuple[Row, ...]:
    """Draw the code with the widest margin that fits. Return no rows if it does not fit at all."""
    code = segno.make_qr(link, error="L")
    for border in (4, 3, 2, 1):
        modules = [list(row) for row in code.matrix_iter(border=border)]
        if ascii_only:
            rows = [[Span("  ", "qr" if dark else "qr solid") for dark in row] for row in modules]
        else:
            pairs = zip_longest(modules[::2], modules[1::2], fillvalue=[0] * len(modules))
            rows = [[Span("".join(map(_LIGHT_HALVES.__getitem__, zip(*pair, strict=True))), "qr")] for pair in pairs]
        if len(rows) <= height and len(modules) * (1 + ascii_only) <= width:
            return tuple(rows)
    return ()
