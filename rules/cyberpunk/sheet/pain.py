"""The wound levels, and what pain does to the stats."""

LEVELS = 10
LIGHT, SERIOUS, CRITICAL, MORTAL = range(4)
HINDERED = ("ref", "int", "cool")
PAIN = {SERIOUS: "REF -2", CRITICAL: "REF INT COOL 1/2", MORTAL: "REF INT COOL 1/3"}


def level_name(row: int) -> str:
    return ("Light", "Serious", "Critical")[row] if row < MORTAL else f"Mortal {row - MORTAL}"


def in_pain(stat: str, value: int, row: int) -> int:
    """Return the stat as pain lowers it, rounded up. Stun causes no pain, and the levels do not add up."""
    if stat not in HINDERED or row == LIGHT:
        return value
    if row == SERIOUS:
        return max(1, value - 2) if stat == "ref" else value
    return -(-value // (2 if row == CRITICAL else 3))
