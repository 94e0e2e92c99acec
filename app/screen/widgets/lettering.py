"""Letters three rows tall, to be read from across a table."""

import unicodedata

from firefight.app.screen.rows import Row, Span

# Five rows of pixels for each character.
_FONT = {
    "A": ".##. #..# #### #..# #..#",
    "B": "###. #..# ###. #..# ###.",
    "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.",
    "E": "#### #... ###. #... ####",
    "F": "#### #... ###. #... #...",
    "G": ".### #... #.## #..# .###",
    "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###",
    "J": "...# ...# ...# #..# .##.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#... #... #... #... ####",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.",
    "T": "##### ..#.. ..#.. ..#.. ..#..",
    "U": "#..# #..# #..# #..# .##.",
    "V": "#...# #...# #...# .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#...# .#.#. ..#.. .#.#. #...#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
    "Z": "#### ...# .##. #... ####",
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    " ": ".. .. .. .. ..",
    "-": "... ... ### ... ...",
    ".": ". . . . #",
    "'": "# # . . .",
}
_CELLS = {"##": "█", "#.": "▀", ".#": "▄", "..": " "}


def lettering(text: str, style: str, width: int, *, scale: int = 1) -> list[Row]:
    """Return no rows if the text is too long, or has a character that the font lacks."""
    letters = [char for char in unicodedata.normalize("NFKD", text.upper()) if not unicodedata.combining(char)]
    if not letters or any(char not in _FONT for char in letters):
        return []
    pixels = [".".join(parts) for parts in zip(*(_FONT[char].split() for char in letters), strict=True)]
    pixels = ["".join(pixel * scale for pixel in row) for row in pixels for _ in range(scale)]
    if len(pixels[0]) > width:
        return []
    pairs = zip(pixels[::2], [*pixels[1::2], "." * len(pixels[0])], strict=False)
    return [[Span("".join(_CELLS[a + b] for a, b in zip(upper, lower, strict=True)), style)] for upper, lower in pairs]
