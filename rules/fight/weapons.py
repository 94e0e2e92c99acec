"""What weapons have in common across games: a name, a magazine, and being in hand."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, TypeVar

from attrs import field, frozen

from firefight.rules.schema.annotations import Count, Key, Name
from firefight.rules.schema.errors import Refusal, Unable
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import counted, key, quoted, suggestion


@frozen(kw_only=True, slots=False)
class BaseWeapon:
    SHELF: ClassVar = "weapon"

    name: Annotated[Name, "What commands call it"]
    shots: Annotated[Count | None, "How many it holds; none means that shots are not counted"] = None
    loaded: Annotated[Count | None, "How many are in it now; none means full"] = None
    ammo: Annotated[Key, "The kind of ammunition"] = "standard"
    modifiers: Annotated[tuple[Key, ...], "Named modifiers that always apply, such as laser"] = ()
    clips: Annotated[
        Mapping[Key, Count], "Its spares, such as: standard 2, ap 1. With none, reloads are not counted"
    ] = field(factory=dict)
    silenced: Annotated[bool, "It is not heard next door"] = False
    notes: Annotated[str, "For the GM"] = ""
    damage: str = ""

    @property
    def shots_left(self) -> int | None:
        return (self.shots or None) if self.loaded is None else self.loaded

    @property
    def is_blast(self) -> bool:
        """Whether it is a grenade or the like, which catches everyone around where it lands."""
        return False

    @property
    def trouble(self) -> str:
        """What keeps it from being used besides being empty, such as `jammed`."""
        return ""

    def magazine(self) -> str:
        return "" if self.shots_left is None else f"{self.shots_left}/{self.shots or self.shots_left}"


W = TypeVar("W", bound=BaseWeapon)


def in_hand(name: str, weapons: Sequence[W]) -> W:
    return next((weapon for weapon in weapons if weapon.name == name), weapons[0])


def swapped(weapons: Sequence[W], new: W) -> tuple[W, ...]:
    return tuple(new if weapon.name == new.name else weapon for weapon in weapons)


def after_firing(owner: str, weapon: W, bullets: int) -> W:
    """The weapon with the shots spent, or a refusal if it does not hold them."""
    if weapon.shots_left is None:
        return weapon
    if not weapon.shots_left:
        raise Unable(f"{owner}'s {weapon.name} is empty. Reload it, or use another weapon.")
    if bullets > weapon.shots_left:
        raise Unable(f"{owner}'s {weapon.name} has {counted(weapon.shots_left, 'shot')} left. Fire fewer, or reload.")
    return changed(weapon, loaded=weapon.shots_left - bullets)


def shares(amount: int, targets: int) -> list[int]:
    """Divide an amount equally. The remainder goes to the first targets."""
    return [amount // targets + (index < amount % targets) for index in range(targets)]


def bullet_shares(bullets: int, targets: int) -> list[int]:
    if bullets < targets:
        raise Refusal(f"{counted(bullets, 'bullet')} cannot hit {targets} targets. Fire more, or name one target.")
    return shares(bullets, targets)


def weapon_problems(
    weapons: Sequence[BaseWeapon], ammunition: Sequence[str], modifiers: Sequence[str]
) -> Iterator[str]:
    names = [key(weapon.name) for weapon in weapons]
    for weapon in weapons:
        place = f"weapon {quoted(weapon.name)}"
        if names.count(key(weapon.name)) > 1:
            yield f"{place} is listed twice. Rename one."
        if weapon.ammo not in ammunition:
            yield f"{place}: there is no ammunition {quoted(weapon.ammo)}. {suggestion(weapon.ammo, ammunition)}"
        for name in weapon.modifiers:
            if name not in modifiers:
                yield f"{place}: there is no modifier {quoted(name)}. {suggestion(name, modifiers)}"
