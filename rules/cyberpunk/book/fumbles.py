"""What a 1 on an attack leads to: the fumble table, and reliability."""

from firefight.rules.cyberpunk.book.landing import land
from firefight.rules.cyberpunk.combat import guns
from firefight.rules.cyberpunk.combat.damage import Victim
from firefight.rules.cyberpunk.combat.declaration import Attack, harm_of
from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.gear import Weapon
from firefight.rules.fight.battlefield import distance
from firefight.rules.fight.report import Term, rolled
from firefight.rules.schema.words import counted, joined, spoken

JAMS_ON = {"very-reliable": 3, "standard": 5, "unreliable": 8}
TABLE = (
    *["nothing more"] * 4,
    *("drops the weapon", "a harmless shot or blow", "may jam, or gets stuck"),
    *("hits themself", "hits a friend", "hits a friend"),
)
_MOST_FRIENDS_OFFERED = 9


def fumble(scene: CyberpunkScene, attack: Attack) -> str:
    """An automatic skips the table. Returns the words for the headline."""
    who, weapon = attack.who, attack.weapon
    is_gun, is_held = not (attack.melee or weapon.skill in tables.MUSCLE_SKILLS), weapon in who.weapons
    if is_gun and weapon.automatic:
        return joined("FUMBLE", _reliability(scene, who, weapon))
    (face,) = scene.roll(who, "fumble", (10,), "the fumble table")
    scene.say(f"Fumble table [{face}]", outcome=TABLE[face - 1])
    result = ""
    if face == 5 and is_held:
        guns.drop(scene, who, weapon)
        result = f"drops the {weapon.name}"
    elif face == 7 and is_gun:
        result = _reliability(scene, who, weapon)
    elif face == 7 and is_held:
        guns.jam(scene, who, weapon)
        result = f"the {weapon.name} is stuck"
    elif face >= 8 and (unlucky := who if face == 8 else _friend(scene, who)):
        result = _stray(scene, attack, scene.now(unlucky))
    return joined("FUMBLE", result)


def _reliability(scene: CyberpunkScene, who: Sheet, gun: Weapon) -> str:
    """The gun jams for 1d6 rounds if 1d10 is at or under its reliability number."""
    number = Term(spoken(gun.reliability), JAMS_ON[gun.reliability])
    roll = rolled(scene.roll(who, "fumble", (10,), f"reliability, which jams on {number.value} or under"))
    scene.say("Reliability", [roll], [number], "jams" if roll.value <= number.value else "holds")
    if roll.value > number.value:
        return ""
    (rounds,) = scene.roll(who, "fumble", (6,), "rounds that the jam lasts")
    guns.jam(scene, who, gun, rounds)
    return f"jammed for {counted(rounds, 'round')}"


def _friend(scene: CyberpunkScene, who: Sheet) -> Sheet | None:
    """The GM picks which friend is hit, from a list with the nearest first."""
    friends = [one for one in scene.combatants if one.side == who.side and one.id != who.id and not one.dead]
    friends = sorted(
        (one for one in friends if one.present and one.is_person),
        key=lambda one: distance(scene.encounter, who, one) or 0,
    )
    if len(friends) < 2:
        return next(iter(friends), None)
    options = {str(number): one.name for number, one in enumerate(friends[:_MOST_FRIENDS_OFFERED], 1)}
    return friends[int(scene.choose(who, "friend", "hits which friend?", options)) - 1]


def _stray(scene: CyberpunkScene, attack: Attack, unlucky: Sheet) -> str:
    who, victim = attack.who, Victim(scene, unlucky, attack.who)
    cover = None if attack.melee or unlucky.id == who.id else unlucky.cover
    scene.tell(f"{who.name} fumbles, and hits {'themself' if unlucky.id == who.id else unlucky.name}", who, unlucky)
    land(victim, harm_of(who, attack.weapon, attack.skill, "close", cover), 1)
    return f"hits {unlucky.name}, {victim.make_saves()}"
