"""Armor as programs keep it: a stopping power for each location, new and now."""

from collections import defaultdict
from collections.abc import Mapping

from firefight.saves.importers.exports.values import Export

PLACES = {
    **{"head": "head", "torso": "body", "arms": "arms", "legs": "legs"},
    **{"larm": "left arm", "rarm": "right arm", "lleg": "left leg", "rleg": "right leg"},
}


def add_armor(export: Export, name: str, places: Mapping[str, tuple[int, int]], *, worn: bool, **traits: int) -> None:
    """A piece of armor on a sheet has one SP, so an exported piece with several SPs becomes several pieces."""
    by_sp: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for place, (new, now) in sorted(places.items(), key=lambda pair: [*PLACES.values()].index(pair[0])):
        if max(new, now) > 0:
            by_sp[max(new, now)][place] = max(0, now)
    if by_sp and not worn:
        export.spare(f"{name} (SP {max(by_sp)})", "not worn, since it is not marked as in use")
        return
    if not by_sp and name != "Armor":
        export.add("notes", name)
    for sp, left in by_sp.items():
        wear = {place: sp - now for place, now in left.items() if now < sp and place not in ("arms", "legs")}
        piece = {"name": name[:100], "sp": sp, "covers": [*left], "wear": wear, **traits}
        export.give("armor", f"{name} (SP {sp}, {'/'.join(left)})", armor=[piece])
        traits = traits | {"ev": 0}
