"""Ceilings far above real play, so that a slip of the finger is refused instead of hanging the table."""

COMBATANTS = 500
SYSTEMS = 50
ZONES = 100
DEVICES = 500
TIMERS = 100
BULLETS = 1_000
DICE = 100
SIDES = 1_000
NUMBER = 9_999
MONEY = 1_000_000_000
RATING = 100
ITEMS = 1_000
NAME = 120
TEXT = 10_000
FORMULA = 500
ROWS = 100
TRIGGERS = 50
FILE_BYTES = 10_000_000


def clamped(value: int, most: int) -> int:
    return max(-most, min(value, most))
