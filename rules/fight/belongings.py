"""What someone carries, and how a part of it passes to another with its shots, doses and wear."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from firefight.rules.fight.effects import Item
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.panel import weapon_text
from firefight.rules.fight.weapons import BaseWeapon, RestingPlace, W, in_hand, swapped, with_clips
from firefight.rules.schema import limits
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import joined, key, spoken

CASH = "cash"


class Belonging(NamedTuple):
    name: str
    kind: Literal["weapons", "armor", "items", "clips", "cash"]
    piece: Any = None
    """The weapon, armor or item. For clips, it is their gun."""
    number: int = 1
    """How many there are of something that can be shared out, such as grenades or doses."""
    ammo: str = ""

    def __str__(self) -> str:
        if self.kind == "weapons" and not self.piece.is_thrown:
            return joined(weapon_text(self.piece), self.piece.spares_text(), self.piece.trouble)
        if self.kind == "armor":
            return f"{self.name}  {self.piece.protection}"
        return f"{self.name} x{self.number}" if self.number > 1 or self.kind == "clips" else self.name


def belongings(who: Combatant) -> list[Belonging]:
    """The weapon in hand comes first. Cyberware that is always on is part of the body, and is not listed."""
    weapons = [one for one in who.weapons if not one.built_in]
    weapons.sort(key=lambda one: one is not in_hand(who.in_hand, who.weapons))
    found = [Belonging(one.name, "weapons", one, _thrown_left(one)) for one in weapons]
    found += (
        Belonging(f"{gun.name} {'' if kind == 'standard' else spoken(kind) + ' '}clips", "clips", gun, count, kind)
        for gun in weapons
        for kind, count in gun.clips.items()
    )
    found += (Belonging(one.name, "items", one, _doses_left(one)) for one in who.items if not one.always)
    found += (
        Belonging(one.name, "armor", one) for one in getattr(who, "armor", ()) if not getattr(one, "under_skin", False)
    )
    return [one for one in (*found, Belonging(CASH, "cash", number=who.awards.get(CASH, 0))) if one.number]


def _thrown_left(weapon: BaseWeapon) -> int:
    return weapon.shots_left if weapon.is_thrown and weapon.shots_left is not None else 1


def _doses_left(item: Item) -> int:
    return 1 if item.doses_left is None else item.doses_left


def without_belonging(who: Combatant, thing: Belonging, count: int) -> Combatant:
    if thing.kind == "cash":
        return with_award(who, CASH, -count)
    piece, pieces = thing.piece, list(getattr(who, "weapons" if thing.kind == "clips" else thing.kind))
    place = pieces.index(piece)
    if thing.kind == "clips":
        pieces[place] = with_clips(piece, thing.ammo, -count)
    elif count == thing.number:
        del pieces[place]
    elif thing.kind == "weapons":
        pieces[place] = changed(piece, loaded=thing.number - count)
    else:
        pieces[place] = changed(piece, used=piece.used + count)
    who = changed(who, **{"weapons" if thing.kind == "clips" else thing.kind: tuple(pieces)})
    if thing.kind == "items" and piece.doses is None:  # what was switched on goes with it
        who = changed(who, conditions=tuple(one for one in who.conditions if one.name != piece.name))
    return who if any(one.name == who.in_hand for one in who.weapons) else changed(who, in_hand="")


def with_belonging(who: Combatant, thing: Belonging, count: int) -> Combatant:
    """Grenades and doses join any of the same name. A second gun of a name is numbered."""
    piece = thing.piece
    if thing.kind == "cash":
        return with_award(who, CASH, count)
    if thing.kind == "clips":
        return changed(
            who,
            weapons=swapped(
                who.weapons, with_clips(gun_for(who, piece) or in_hand(who.in_hand, who.weapons), thing.ammo, count)
            ),
        )
    pieces = getattr(who, thing.kind)
    twin = next((one for one in pieces if key(one.name) == key(piece.name)), None)
    if thing.kind == "weapons":
        piece = changed(piece, dropped=False, lies_at=None)
        if piece.is_thrown and piece.shots:
            is_alike = twin is not None and twin.shots and twin.damage == piece.damage
            twin, had = (twin, twin.shots_left) if twin and is_alike else (None, 0)
            held = min(had + count, limits.NUMBER)
            piece = changed(
                twin or piece, shots=max(held, twin.shots if twin else 0), loaded=held, dropped=False, lies_at=None
            )
        else:
            twin = None
        piece = piece if twin else changed(piece, name=_free_name(piece.name, pieces))
    elif thing.kind == "items" and piece.doses is not None:
        twin = twin if twin and twin.doses is not None else None
        held = min((twin.doses_left if twin else 0) + count, limits.NUMBER)
        most = max(held, twin.doses if twin else 0)
        piece = changed(twin or piece, doses=most, used=most - held)
    else:
        twin = None
    return changed(
        who, **{thing.kind: tuple(piece if one is twin else one for one in pieces) + (() if twin else (piece,))}
    )


def gun_for(who: Combatant, gun: BaseWeapon) -> BaseWeapon | None:
    """Their gun that takes the other's clips: one of its name, or else one of its damage and size."""
    named = (one for one in who.weapons if key(one.name) == key(gun.name) and one.shots)
    return next(named, None) or next(
        (one for one in who.weapons if (one.damage, one.shots) == (gun.damage, gun.shots)), None
    )


def _free_name(name: str, others: Sequence[BaseWeapon]) -> str:
    taken, stem = {key(one.name) for one in others}, name[: limits.NAME - 5]
    return next(one for one in (name, *(f"{stem} {n}" for n in range(2, len(others) + 3))) if key(one) not in taken)


def with_award(who: Combatant, kind: str, amount: int) -> Combatant:
    return changed(who, awards={**who.awards, kind: min(who.awards.get(kind, 0) + amount, limits.MONEY)})


def fallen_from(who: Combatant, weapon: W) -> W:
    there = None if who.position is None else RestingPlace(position=who.position, zone=who.zone)
    return changed(weapon, dropped=True, lies_at=there)
