"""Matching what people type against what exists."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal
from unicodedata import normalize

from firefight.rules.schema.errors import Refusal

_MOST_LISTED = 13
_SEPARATORS = re.compile(r"[\W_]+")


@lru_cache(maxsize=1024)
def key(text: str) -> str:
    """`Combat Sense` and `combat-sense` are both `combat_sense`."""
    return _SEPARATORS.sub("_", normalize("NFKC", text).casefold()).strip("_") or text.strip()


def spoken(name: str) -> str:
    return name.replace("_", " ")


def titled(name: str) -> str:
    """`combat_sense` is Combat Sense."""
    return "SMG" if name == "smg" else spoken(name).title()


def quoted(value: object) -> str:
    text = str(value)
    return f'"{text if len(text) <= 40 else text[:37] + "..."}"'


def listed(names: Iterable[str], joiner: str = "and") -> str:
    items = list(names)
    if len(items) > _MOST_LISTED + 1:
        items[_MOST_LISTED:] = [f"{len(items) - _MOST_LISTED} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def joined(*parts: str | Literal[False]) -> str:
    """Join the parts with commas, leaving out those that are empty or false."""
    return ", ".join(part for part in parts if part)


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    import difflib  # only mistakes pay for the import

    by_key = {key(name): name for name in known}
    matches = difflib.get_close_matches(key(word)[:60], by_key, n=1, cutoff=cutoff)
    return by_key[matches[0]] if matches else None


def suggestion(word: str, known: Iterable[str]) -> str:
    names = list(known)
    if match := closest(word, names):
        return f"Did you mean {match}?"
    return f"Use {listed(names, 'or')}." if names else "There is none to choose from."


def matching(word: str, known: Sequence[str]) -> list[str]:
    """The names that a word could mean, by the strictest reading that finds any."""
    folded = word.casefold()
    if exact := [name for name in known if name.casefold() == folded]:
        return exact[:1]
    wanted = key(word).replace("_", "")
    keys = {name: key(name).replace("_", "") for name in known}
    return (
        [name for name in keys if keys[name] == wanted]
        or [name for name in keys if folded and name.casefold().startswith(folded)]
        or [name for name in keys if wanted and keys[name].startswith(wanted)]
        or [name for name in keys if _abbreviates(wanted, name)]
    )


def _abbreviates(word: str, name: str) -> bool:
    """`g2` is Ganger 2, and `pistol` is Heavy pistol."""
    parts = key(name).split("_")
    if len(parts) > 1 and parts[-1].isdigit() and word.endswith(parts[-1]):
        stem = word.removesuffix(parts[-1])
        return bool(stem) and "".join(parts[:-1]).startswith(stem)
    return len(word) > 2 and any(part.startswith(word) for part in parts[1:])


def pick(word: str, known: Iterable[str], what: str) -> str:
    """The one name that a word or a unique prefix means."""
    names = list(known)
    matches = matching(word, names)
    if len(matches) > 1:
        raise Refusal(f"{quoted(word)} could be {listed(matches, 'or')}. Give more of the name.")
    if not matches:
        raise Refusal(f"There is no {what} {quoted(word)}. {suggestion(word, names)}")
    return matches[0]


def whole_number(raw: object) -> int:
    if isinstance(raw, int) and not isinstance(raw, bool) and abs(raw) < 2**63:
        return raw
    if isinstance(raw, int | float) and abs(raw) >= 2**63:
        raise Refusal("That number is far too large. Use a smaller one.")
    text = str(raw).strip().replace("−", "-").replace("–", "-")
    if match := re.fullmatch(r"([+-]?) ?(\d{1,19})(?:\.0+)?", text):
        return whole_number(int(match[1] + match[2]))
    if re.fullmatch(r"[+-]?\d+", text):
        raise Refusal("That number is far too large. Use a smaller one.")
    raise Refusal(f"{quoted(raw)} is not a whole number. Write one such as 3.")


def yes_or_no(raw: object) -> bool:
    word = str(raw).strip().casefold()
    if word in ("true", "yes", "y", "on", "1"):
        return True
    if word in ("false", "no", "n", "off", "0"):
        return False
    raise Refusal(f"{quoted(raw)} is neither yes nor no. Write true or false.")


def shown(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{spoken(name)} {shown(item)}" for name, item in value.items()) or "none"
    if isinstance(value, tuple):
        return ", ".join(map(shown, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str | int | float):
        return str(value) or "none"
    return "none" if value is None else getattr(value, "name", None) or _described(value)


def _described(record: object) -> str:
    return str(record) if type(record).__str__ is not object.__str__ else type(record).__name__.lower()


def percent(chance: float) -> str:
    """Never rounds a chance to a certainty."""
    if 0.01 <= chance <= 0.99 or round(chance, 9) in (0, 1):
        return f"{abs(chance):.0%}"
    return f"{min(max(chance, 0.0001), 0.9999):.2%}"
