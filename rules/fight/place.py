"""A place on the field. Every distance, line of sight and route is worked out here."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from firefight.rules.fight.site import Device, Zone
from firefight.rules.schema import limits
from firefight.rules.schema.values import cached_by_identity

UNREACHABLE = limits.NUMBER
"""The distance between two places that no doors join."""


class Place(NamedTuple):
    metres: int
    """How far along its zone's line it is."""
    zone: str = ""
    """A fight with no zones is one zone, which has no name."""

    def distance_to(self, other: "Place", plan: "Floorplan") -> int:
        """The metres by way of the doors, whether or not they are open."""
        if self.zone == other.zone:
            return abs(self.metres - other.metres)
        route = self.line_of_sight(other, plan) or plan.any_route(self, other)
        return UNREACHABLE if route is None else route.metres

    def line_of_sight(self, other: "Place", plan: "Floorplan") -> "Route | None":
        """Sight reaches along a zone, and through one open door into the next."""
        if self.zone == other.zone:
            return Route(self, (), other)
        ways = (one for one in plan.exits[self.zone] if one.far.zone == other.zone)
        routes = (Route(self, (one,), other) for one in ways if one.door.now == "open" and one.door.sight)
        return min(routes, key=lambda route: route.metres, default=None)

    def sees(self, other: "Place", plan: "Floorplan") -> bool:
        return self.zone == other.zone or self.line_of_sight(other, plan) is not None

    def route_to(self, other: "Place", plan: "Floorplan", passes: Callable[[Device], bool]) -> "Route | None":
        """The shortest way through the doors that one `passes`."""
        queue, done = [(0, 0, self, tuple[Doorway, ...]())], set[Place]()
        while queue:
            metres, _, here, doorways = heappop(queue)
            if here == other:
                return Route(self, doorways, other)
            if here not in done:
                done.add(here)
                ways = [(one.near, one.far, (*doorways, one)) for one in plan.exits[here.zone] if passes(one.door)]
                for near, far, way in [(other, other, doorways)] if here.zone == other.zone else ways:
                    heappush(queue, (metres + abs(here.metres - near.metres), len(way), far, way))
        return None

    def direction_to(self, other: "Place") -> int:
        """1 if the other is farther along the line, at the same place or in another zone, and otherwise -1."""
        return 1 if other.metres >= self.metres or other.zone != self.zone else -1

    def shifted(self, metres: int) -> "Place":
        return self._replace(metres=limits.clamped(self.metres + metres, limits.NUMBER))

    def __str__(self) -> str:
        return f"{self.zone}, {self.metres} m" if self.zone else f"{self.metres} m"


class Doorway(NamedTuple):
    """A door, as it is gone through in one direction."""

    near: Place
    far: Place
    number: int
    """It keeps two doors at one place in a fixed order."""
    door: Device


class Route(NamedTuple):
    start: Place
    doorways: tuple[Doorway, ...]
    end: Place

    @property
    def metres(self) -> int:
        return sum(abs(start.metres - end.metres) for start, end in self._legs())

    def _legs(self) -> list[tuple[Place, Place]]:
        starts, ends = (
            (self.start, *(one.far for one in self.doorways)),
            (*(one.near for one in self.doorways), self.end),
        )
        return list(zip(starts, ends, strict=True))

    def first(self, metres: int) -> "Route":
        """As much of the way as so many metres cover."""
        for count, (start, end) in enumerate(self._legs()):
            if (length := abs(start.metres - end.metres)) > metres:
                return Route(self.start, self.doorways[:count], start.shifted(start.direction_to(end) * metres))
            metres -= length
        return self

    def up_to_a_lock(self) -> tuple["Route", Device | None]:
        """The way as far as its first locked door, and that door."""
        for count, doorway in enumerate(self.doorways):
            if doorway.door.now == "locked":
                return Route(self.start, self.doorways[:count], doorway.near), doorway.door
        return self, None


class Floorplan:
    """A fight's zones and devices, arranged for looking things up. It is built again only when one of them changes."""

    def __init__(self, zones: Sequence[Zone], devices: Sequence[Device]) -> None:
        self.zones = {zone.name: zone for zone in zones}
        self.exits: defaultdict[str, list[Doorway]] = defaultdict(list)
        self.devices_in: defaultdict[str, list[Device]] = defaultdict(list)
        self.of_kind: defaultdict[str, list[Device]] = defaultdict(list)
        self._routes: dict[tuple[Place, Place], Route | None] = {}
        for number, device in enumerate(devices):
            self.of_kind[device.kind].append(device)
            for name in device.zones or ("",):
                self.devices_in[name].append(device)
            if device.kind == "door" and len(device.between) == 2:
                ends = device.at if len(device.at) == 2 else (self.zone(device.between[0]).span, 0)
                one, other = map(Place, ends, device.between)
                self.exits[one.zone].append(Doorway(one, other, number, device))
                self.exits[other.zone].append(Doorway(other, one, number, device))

    def zone(self, name: str) -> Zone:
        """A zone that is named before it has been made is a plain one."""
        return self.zones.get(name) or Zone(name=name or "The field")

    def any_route(self, start: Place, end: Place) -> Route | None:
        if (start, end) not in self._routes:
            self._routes[start, end] = start.route_to(end, self, lambda door: True)
        return self._routes[start, end]

    def best_route(self, start: Place, end: Place) -> Route | None:
        """A way round is better than a locked door."""
        return start.route_to(end, self, lambda door: door.now != "locked") or self.any_route(start, end)

    def next_to(self, zone: str) -> set[str]:
        return {doorway.far.zone for doorway in self.exits[zone]}

    def in_sight_of(self, zone: str) -> set[str]:
        return {zone, *(one.far.zone for one in self.exits[zone] if one.door.now == "open" and one.door.sight)}

    def holds(self, zone: str, metres: int | None) -> bool:
        """Whether that is a place in one of the zones."""
        if metres is None or zone not in self.zones:
            return False
        length = self.zones[zone].length
        return length is None or 0 <= metres <= length

    def inside(self, place: Place) -> Place:
        """The place, or else the end of its zone that it lies beyond."""
        length = self.zones[place.zone].length if place.zone in self.zones else None
        return place if length is None else place._replace(metres=max(0, min(place.metres, length)))

    def middle_of(self, zone: str) -> Place:
        return Place(self.zone(zone).span // 2, zone)


floorplan_of = cached_by_identity(8)(Floorplan)
