"""Finding and checking themes."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from firefight.rules.schema.documents import Document
from firefight.rules.schema.errors import Refusal, printable
from firefight.rules.schema.words import key, quoted, suggestion

SHIPPED = Path(__file__).parent
DEFAULT = "neon"
ROLES = (
    *("background", "bar", "selection", "text", "dim", "faint", "accent"),
    *("wound", "stun", "acting", "crew", "opponent", "tally", "good", "warning"),
)
ReadToml = Callable[[Path], Document]


class Theme(NamedTuple):
    name: str
    title: str
    colors: Mapping[str, str]


def theme_files(own_folder: Path) -> dict[str, Path]:
    """By name. A user's theme replaces a shipped one of the same name."""
    return {key(path.stem): path for folder in (SHIPPED, own_folder) for path in sorted(folder.glob("*.toml"))}


def load(path: Path, read: ReadToml) -> Theme:
    """Colors that a theme leaves out are the default theme's."""
    document = {key(word): value for word, value in read(path).items()}
    table = document.pop("colors", None) or document.pop("colours", None)
    if not isinstance(table, dict):
        raise Refusal(f'{path.name} has no [colors] table. Add one, with lines such as wound = "#ff3355".')
    if stray := document.keys() - {"name"}:
        raise Refusal(f"{path.name} has a key {quoted(min(stray))}. Colors go under [colors].")
    colors = {}
    for word, value in table.items():
        if key(word) not in ROLES:
            raise Refusal(f"{path.name} has a color {quoted(word)}. {suggestion(word, ROLES)}")
        digits = re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", str(value).strip().lower())
        if not digits:
            raise Refusal(f'{path.name}: {word} is {quoted(value)}. Write a color such as "#ff3355".')
        colors[key(word)] = "#" + (digits[1] if len(digits[1]) == 6 else "".join(digit * 2 for digit in digits[1]))
    if len(colors) < len(ROLES):
        colors = {**load(SHIPPED / f"{DEFAULT}.toml", read).colors, **colors}
    return Theme(key(path.stem), printable(str(document.get("name", path.stem)))[:60], colors)
