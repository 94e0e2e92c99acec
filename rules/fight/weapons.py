"""What weapons have in common across games: a name, a magazine, and being in hand."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, TypeVar

from attrs import field, frozen

from firefight.rules.fight.place import Place
from firefight.rules.fight.site import Metres, ZoneName
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import Count, Key, Name, OwnNumbers, OwnTags
from firefight.rules.schema.errors import Refusal, Unable
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import counted, joined, key, quoted, spoken, suggestion


@frozen(kw_only=True)
class PartUsed:
    """A clip that went back in the pocket with some shots in it."""

    ammo: Key
    shots: Count


@frozen(kw_only=True)
class RestingPlace:
    """Where a dropped weapon lies."""

    position: Metres
    zone: ZoneName = ""

    @property
    def place(self) -> Place:
        return Place(self.position, self.zone)

    def __str__(self) -> str:
        return str(self.place)


@frozen(kw_only=True, slots=False)
class BaseWeapon:
    SHELF: ClassVar = "weapon"

    name: Annotated[Name, "What commands call it"]
    shots: Annotated[Count | None, "How many it holds; none means that shots are not counted"] = None
    loaded: Annotated[Count | None, "How many are in it now; none means full"] = None
    ammo: Annotated[Key, "The kind of ammunition"] = "standard"
    modifiers: Annotated[tuple[Key, ...], "A smartlink, a laser: modifiers that always apply"] = ()
    clips: Annotated[
        Mapping[Key, Count], "Its spares, such as: standard 2, ap 1. With none, reloads are not counted"
    ] = field(factory=dict)
    silenced: Annotated[bool, "It is not heard next door"] = False
    built_in: Annotated[bool, "Part of the body, as claws are, so it is never dropped or taken"] = False
    notes: Annotated[str, "For the GM"] = ""
    tags: OwnTags = ()
    numbers: OwnNumbers = field(factory=dict)
    damage: str = ""
    part_used: tuple[PartUsed, ...] = ()
    stock: Mapping[Key, Count] = field(factory=dict)
    """The clips that it had before any were used, which downtime brings back."""
    dropped: bool = False
    lies_at: RestingPlace | None = None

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
        return "dropped" if self.dropped else ""

    @property
    def is_thrown(self) -> bool:
        """Whether its shots are whole grenades, which no reload brings back."""
        return self.is_blast

    @property
    def can_be_reloaded(self) -> bool:
        return bool(self.shots) and not self.is_thrown and (not self.clips or bool(self.spares))

    @property
    def spares(self) -> dict[str, int]:
        """For each kind of ammunition that is left, the shots in its fullest clip."""
        fullest = {one.ammo: one.shots for one in sorted(self.part_used, key=lambda one: one.shots)}
        return fullest | {kind: self.shots or 0 for kind, count in self.clips.items() if count}

    def spares_text(self) -> str:
        """Such as `2 clips, 1 ap, 1 part-used`."""
        others = (f"{count} {spoken(kind)}" for kind, count in self.clips.items() if count and kind != "standard")
        standard = self.clips.get("standard", 0)
        text = joined(
            standard > 0 and counted(standard, "clip"),
            *others,
            bool(self.part_used) and f"{len(self.part_used)} part-used",
        )
        return text or ("no clips" if self.clips else "")

    def magazine(self) -> str:
        return "" if self.shots_left is None else f"{self.shots_left}/{self.shots or self.shots_left}"


W = TypeVar("W", bound=BaseWeapon)


def in_hand(name: str, weapons: Sequence[W]) -> W:
    return next((weapon for weapon in weapons if weapon.name == name), weapons[0])


def swapped(weapons: Sequence[W], new: W) -> tuple[W, ...]:
    return tuple(new if weapon.name == new.name else weapon for weapon in weapons)


def after_firing(owner: str, weapon: W, bullets: int) -> W:
    """The weapon with the shots spent, or a refusal if it does not hold them."""
    if weapon.dropped:
        raise Unable(f"{owner}'s {weapon.name} is on the ground. Use pick-up, or another weapon.")
    if weapon.shots_left is None:
        return weapon
    if not weapon.shots_left and weapon.is_thrown:
        raise Unable(f"{owner} has no {weapon.name} left. Use another weapon.")
    if not weapon.shots_left:
        raise Unable(f"{owner}'s {weapon.name} is empty. Reload it, or use another weapon.")
    if bullets > weapon.shots_left:
        raise Unable(f"{owner}'s {weapon.name} has {counted(weapon.shots_left, 'shot')} left. Fire fewer, or reload.")
    return changed(weapon, loaded=weapon.shots_left - bullets)


def with_clips(weapon: W, ammo: str, more: int) -> W:
    clips = {**weapon.clips, ammo: min(weapon.clips.get(ammo, 0) + more, limits.NUMBER)}
    return changed(weapon, clips=clips, stock=weapon.stock or weapon.clips)


def reloaded(gun: W, ammo: str, *, is_counted: bool = True) -> W:
    """The fullest clip of that kind goes in. The one that comes out is kept, unless it is empty."""
    if not (gun.clips and is_counted):
        return changed(gun, loaded=None, ammo=ammo)
    shots, left = gun.spares[ammo], gun.shots_left or 0
    if gun.clips.get(ammo):
        new = with_clips(gun, ammo, -1)
    else:
        place = gun.part_used.index(PartUsed(ammo=ammo, shots=shots))
        new = changed(gun, part_used=(*gun.part_used[:place], *gun.part_used[place + 1 :]))
    if left == gun.shots:
        new = with_clips(new, gun.ammo, 1)
    elif left:
        new = changed(new, part_used=(*new.part_used, PartUsed(ammo=gun.ammo, shots=left))[-limits.RATING :])
    return changed(new, ammo=ammo, loaded=None if shots == gun.shots else shots)


def restocked(weapon: W) -> W:
    """As many clips and grenades as there were before any were used."""
    clips = {kind: max(count, weapon.stock.get(kind, 0)) for kind, count in weapon.clips.items()}
    return changed(weapon, clips=clips, stock={}, part_used=(), loaded=None if weapon.is_thrown else weapon.loaded)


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
        for kind in dict.fromkeys((weapon.ammo, *weapon.clips)):
            if kind not in ammunition:
                yield f"{place}: there is no ammunition {quoted(kind)}. {suggestion(kind, ammunition)}"
        if weapon.clips and not weapon.shots:
            yield f"{place} has clips, but does not say how many shots one holds. Add shots."
        for name in weapon.modifiers:
            if name not in modifiers:
                yield f"{place}: there is no modifier {quoted(name)}. {suggestion(name, modifiers)}"
