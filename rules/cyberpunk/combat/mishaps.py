"""What a fumble or a house rule can do to someone: a jam, a stray shot, or a lost limb."""

from firefight.rules.cyberpunk.combat import guns
from firefight.rules.cyberpunk.combat.damage import Victim, maim
from firefight.rules.cyberpunk.combat.declaration import Attack, Blow, harm_of, skill_for
from firefight.rules.cyberpunk.combat.fighting import combat_of
from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.gear import Weapon
from firefight.rules.engine.triggering import carry_out, roll_on
from firefight.rules.fight.battlefield import ARMS_LENGTH, can_see, distance
from firefight.rules.fight.house import Facts, house, weapon_concerned
from firefight.rules.fight.report import Term, rolled
from firefight.rules.fight.settings import marked_as_house
from firefight.rules.fight.triggers import Table
from firefight.rules.schema.words import counted, joined, spoken

_MOST_FRIENDS_OFFERED = 9


def fumble(scene: CyberpunkScene, attack: Attack, table: Table) -> str:
    """Roll on a table of fumbles, and return the words for the headline."""
    row = roll_on(scene, attack.who, table, "Fumble", "fumble")
    facts = {**attack.marks[0].facts, "attacker": attack.who, "weapon": attack.weapon}
    return joined("FUMBLE", carry_out(scene, row, attack.who, facts))


def is_a_gun(who: Sheet, weapon: Weapon) -> bool:
    return not (who.is_melee(weapon) or weapon.skill in tables.MUSCLE_SKILLS)


def befall(scene: CyberpunkScene, who: Sheet, deed: str, facts: Facts) -> str:
    weapon = weapon_concerned(who, facts)
    if deed == "maim":
        location = facts.get("location", "")
        return f"{location} DESTROYED" if maim(scene, who, location, f"The {location}") or scene.now(who).dead else ""
    if deed == "reliability" and is_a_gun(who, weapon):
        return roll_reliability(scene, who, weapon)
    if deed in ("jam", "reliability") and weapon in who.weapons:
        guns.jam(scene, who, weapon)
        return "the gun jams" if is_a_gun(who, weapon) else f"the {weapon.name} is stuck"
    if deed == "hit_friend":
        friend = _friend(scene, who, weapon)
        return _stray(scene, who, weapon, friend) if friend else "no friend is in the way"
    return _stray(scene, who, weapon, scene.now(who)) if deed == "hit_self" else ""


def roll_reliability(scene: CyberpunkScene, who: Sheet, gun: Weapon) -> str:
    """The gun jams for 1d6 rounds if 1d10 is at or under its reliability number."""
    usual = tables.JAMS_ON[gun.reliability]
    jams_on = house(who, "jam", usual, weapon=gun, ammo=gun.load, attacker=who)
    number = Term(marked_as_house(spoken(gun.reliability), jams_on != usual), jams_on)
    roll = rolled(
        scene.roll(
            who, "fumble", (10,), f"reliability, which jams on {number.value} or under", aloud="does the gun jam?"
        )
    )
    scene.say("Reliability", [roll], [number], "jams" if roll.value <= number.value else "holds")
    if roll.value > number.value:
        return ""
    (rounds,) = scene.roll(who, "fumble", (6,), "rounds that the jam lasts", aloud="rounds that the jam lasts")
    guns.jam(scene, who, gun, rounds)
    return f"jammed for {counted(rounds, 'round')}"


def _friend(scene: CyberpunkScene, who: Sheet, weapon: Weapon) -> Sheet | None:
    """The GM picks which friend is hit, from those in sight, or in reach of a blow. The nearest comes first."""

    def metres_to(one: Sheet) -> int:
        return distance(scene.encounter, who, one) or 0

    def is_in_the_way(one: Sheet) -> bool:
        return can_see(scene.encounter, who, one) and not (who.is_melee(weapon) and metres_to(one) > ARMS_LENGTH)

    friends = [one for one in scene.combatants if one.side == who.side and one.id != who.id and not one.dead]
    friends = sorted((one for one in friends if one.present and one.is_person and is_in_the_way(one)), key=metres_to)
    if len(friends) < 2:
        return next(iter(friends), None)
    options = {str(number): one.name for number, one in enumerate(friends[:_MOST_FRIENDS_OFFERED], 1)}
    return friends[int(scene.choose(who, "friend", "hits which friend?", options)) - 1]


def _stray(scene: CyberpunkScene, who: Sheet, weapon: Weapon, unlucky: Sheet) -> str:
    victim = Victim(scene, unlucky, who)
    cover = None if who.is_melee(weapon) or unlucky.id == who.id else unlucky.cover
    scene.tell(f"{who.name} fumbles, and hits {'themself' if unlucky.id == who.id else unlucky.name}", who, unlucky)
    if isinstance(harm := harm_of(who, weapon, skill_for(who, weapon, "strike"), "close", cover), Blow):
        combat_of(scene).land_hits(victim, harm, 1)
    else:
        victim.take_hit_without_dice(harm)
    return f"hits {unlucky.name}, {victim.make_saves()}"
