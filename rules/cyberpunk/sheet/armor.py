"""Layered armor, and its wear."""

from collections.abc import Iterator

from firefight.rules.cyberpunk.sheet.character import Sheet
from firefight.rules.cyberpunk.sheet.gear import Armor
from firefight.rules.cyberpunk.sheet.locations import LOCATIONS
from firefight.rules.fight.effects import armor_terms
from firefight.rules.fight.house import house
from firefight.rules.fight.report import total
from firefight.rules.schema.spans import in_span
from firefight.rules.schema.values import changed

MOST_LAYERS = 3


def layered(who: Sheet, inner: int, outer: int) -> int:
    """The larger SP, plus a bonus that shrinks with the difference. A layer at 0 is skipped."""
    if not inner or not outer:
        return inner or outer
    gap = abs(inner - outer)
    usual = max(inner, outer) + in_span(who.settings.layer_bonus, gap)
    return max(0, house(who, "layers", usual, inner=inner, outer=outer, gap=gap))


def stopping_power(who: Sheet, location: str) -> int:
    worn = who.sp.get(location)
    if worn is None:
        worn = 0
        for piece in who.armor:
            worn = layered(who, worn, piece.sp_at(location))
    return max(0, worn + total(armor_terms(who.effects)))


def is_hard(who: Sheet, location: str) -> bool:
    return any(piece.hard and piece.sp_at(location) for piece in who.armor)


def worn_down(who: Sheet, location: str, points: int) -> Sheet:
    """Every layer at the location loses that much SP."""

    def worn(piece: Armor) -> Armor:
        return changed(piece, wear={**piece.wear, location: min(piece.wear.get(location, 0) + points, piece.sp)})

    if location in who.sp:
        return changed(who, sp={**who.sp, location: max(0, who.sp[location] - points)})
    return changed(who, armor=tuple(worn(piece) if piece.sp_at(location) else piece for piece in who.armor))


def layering_warnings(who: Sheet) -> Iterator[str]:
    stacks = [[piece for piece in who.armor if piece.protects(location)] for location in LOCATIONS]
    if any(len(stack) > MOST_LAYERS for stack in stacks):
        yield "wears more than the book's three layers"
    if any(sum(piece.hard for piece in stack) > 1 for stack in stacks):
        yield "wears two hard layers, where the book allows one"
