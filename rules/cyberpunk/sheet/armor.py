"""Layered armor, wear and encumbrance."""

from collections.abc import Iterator

from firefight.rules.cyberpunk.sheet.character import Sheet
from firefight.rules.cyberpunk.sheet.gear import Armor
from firefight.rules.cyberpunk.sheet.locations import LOCATIONS
from firefight.rules.cyberpunk.sheet.tables import LAYER_BONUS, LAYER_ENCUMBRANCE, look_up
from firefight.rules.fight.effects import armor_terms
from firefight.rules.fight.report import total
from firefight.rules.schema.values import changed

MOST_LAYERS = 3


def layered(inner: int, outer: int) -> int:
    """The larger SP, plus a bonus that shrinks with the difference. A layer at 0 is skipped."""
    if not inner or not outer:
        return inner or outer
    return max(inner, outer) + look_up(LAYER_BONUS, abs(inner - outer))


def stopping_power(who: Sheet, location: str) -> int:
    worn = who.sp.get(location)
    if worn is None:
        worn = 0
        for piece in who.armor:
            worn = layered(worn, piece.sp_at(location))
    return max(0, worn + total(armor_terms(who.effects)))


def is_hard(who: Sheet, location: str) -> bool:
    return any(piece.hard and piece.sp_at(location) for piece in who.armor)


def worn_down(who: Sheet, location: str) -> Sheet:
    """Every layer at the location loses 1 SP."""

    def worn(piece: Armor) -> Armor:
        return changed(piece, wear={**piece.wear, location: piece.wear.get(location, 0) + 1})

    if location in who.sp:
        return changed(who, sp={**who.sp, location: max(0, who.sp[location] - 1)})
    return changed(who, armor=tuple(worn(piece) if piece.sp_at(location) else piece for piece in who.armor))


def encumbrance(who: Sheet) -> int:
    """The pieces' own EV; and on the most layered location, 1 for a second layer and 2 more for a third."""
    if len(who.armor) < 2:
        return who.armor[0].ev if who.armor else 0
    worn = [piece for piece in who.armor if piece.sp and not piece.under_skin]
    layers = max(sum(piece.protects(location) for piece in worn) for location in LOCATIONS) if len(worn) > 1 else 0
    return sum(piece.ev for piece in who.armor) + look_up(LAYER_ENCUMBRANCE, layers)


def layering_warnings(who: Sheet) -> Iterator[str]:
    stacks = [[piece for piece in who.armor if piece.protects(location)] for location in LOCATIONS]
    if any(len(stack) > MOST_LAYERS for stack in stacks):
        yield "wears more than the book's three layers"
    if any(sum(piece.hard for piece in stack) > 1 for stack in stacks):
        yield "wears two hard layers, where the book allows one"
