"""What hits do to their victim: wounds, stun, worn armor, lost limbs, and then the saves."""

from collections.abc import Sequence

from firefight.rules.cyberpunk.checks import narration
from firefight.rules.cyberpunk.checks.mechanics import mechanics_of
from firefight.rules.cyberpunk.combat import attack_log
from firefight.rules.cyberpunk.combat.declaration import Blow, Harm
from firefight.rules.cyberpunk.combat.penetration import penetrate, penetrate_vehicle
from firefight.rules.cyberpunk.combat.stun_and_death import saves_after_hits
from firefight.rules.cyberpunk.sheet.armor import is_hard, worn_down
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.damage_codes import Damage
from firefight.rules.cyberpunk.sheet.gear import Vehicle
from firefight.rules.cyberpunk.sheet.locations import LIMBS, Spot
from firefight.rules.cyberpunk.sheet.settings import CyberpunkSettings
from firefight.rules.cyberpunk.sheet.wounds import dented, marked
from firefight.rules.engine import effects
from firefight.rules.engine.dice import dice_terms
from firefight.rules.engine.triggering import set_off
from firefight.rules.fight.effects import Effect
from firefight.rules.fight.house import house
from firefight.rules.fight.report import Term
from firefight.rules.fight.settings import marked_as_house
from firefight.rules.schema.words import counted, listed

_USUAL_MAIM_AT = CyberpunkSettings().maim_at
ON_FIRE = Effect(name="on fire", damage=("1d10", "1d6"), damage_kind="fire", rounds=3, shake_off="puts out the flames")


class Victim:
    """Someone who takes any number of hits, and then makes one set of saves for those since the last."""

    def __init__(self, scene: CyberpunkScene, target: Sheet, attacker: Sheet | None = None) -> None:
        self.scene = scene
        self.attacker = attacker
        self.before = self._saved_at = scene.now(target)
        self.expected = 1
        self.taken = 0
        """Of the hits that are expected, counting the one in hand."""
        self._places: list[str] = []
        self._shock: int | None = None
        self._lost_limb = False

    @property
    def now(self) -> Sheet:
        return self.scene.now(self.before)

    def take_hit(
        self, spot: Spot, blow: Blow, cap: Term | None = None, one_of_many: str = "", *, wears: bool = True
    ) -> int:
        """Apply one bullet or blow, and return the damage done to flesh or to a cyberlimb."""
        scene, who = self.scene, self.now
        self.taken += 1
        if who.vehicle:
            return self._dent(who.vehicle, blow)
        self._places.append(spot.location)
        hit = penetrate(who, spot, blow, self._roll_damage(spot, blow), scene.settings, cap)
        stun = (
            0
            if blow.gas or "body" in who.cyberlimbs
            else mechanics_of(scene).stun_boxes(who, blow.stun_dice or len(blow.dice.sides))
        )
        is_worn = hit.pierced and wears and scene.settings.ablation and not spot.unarmored
        wear, stun = 2 if blow.fire and not is_hard(who, spot.location) else int(is_worn), max(stun, hit.stun)
        if hit.facts:
            facts = {**hit.facts, "wounds": hit.wounds}
            stun, wear = max(0, house(who, "stun", stun, facts)), house(who, "armor_wear", wear, facts)
            if hit.wounds:
                set_off(scene, "wound", marked(who, hit.wounds, stun), facts)
        if wear > 0:
            who = worn_down(who, spot.location, wear)
        if hit.damage and spot.location in who.cyberlimbs:
            who = dented(who, spot.location, hit.damage)
        if scene.settings.WOUNDS_COVER_THEIR_STUN:
            scene.put(marked(who, hit.wounds, stun))
        else:
            scene.put(marked(marked(who, hit.wounds, 0), 0, stun) if stun else marked(who, hit.wounds, 0))
        attack_log.damage(scene, self.now, spot, hit, stun, one_of_many)
        if who.crew and not scene.unread:
            wounds = counted(self.now.wounds - self.before.wounds, "wound")
            scene.befell[who.id] = f"{who.name} is hit in the {listed(dict.fromkeys(self._places))}, for {wounds}"
        if hit.wounds >= scene.settings.maim_at:
            why = marked_as_house(f"More than {scene.settings.maim_at - 1}", scene.settings.maim_at != _USUAL_MAIM_AT)
            self._lost_limb |= maim(scene, self.now, spot.location, f"{why} to the {spot.location}")
        sheltered = not hit.pierced and blow.cover and blow.cover.hides(spot.location)
        if blow.ignites and not (sheltered or self.now.dead):
            effects.give(scene, self.now, ON_FIRE)
        return hit.damage

    def _dent(self, vehicle: Vehicle, blow: Blow) -> int:
        """A vehicle has no locations, BTM or wear. What passes its SP comes off its SDP."""
        hit = penetrate_vehicle(self.now, vehicle, blow, self._roll_damage(Spot("body"), blow), self.scene.settings)
        self.scene.put(marked(self.now, hit.damage, 0))
        attack_log.dent(self.scene, hit, folded=self.expected > 1)
        return hit.damage

    def take_hit_without_dice(self, code: Damage) -> None:
        """A shock forces a stun save. Damage in prose is left to the GM."""
        if self.before.vehicle:
            return
        self._shock = code.stun_save
        self.scene.put(marked(self.now, 0, mechanics_of(self.scene).stun_boxes(self.now, 0)))
        if code.stun_save is None:
            self.scene.warn(f'The damage is "{code}": rule on it with damage, wound or condition')

    def asking_where(self) -> str:
        return f"location on {self.before.name}{self._which_hit}"

    @property
    def hit_location(self) -> str:
        """What a player hears the next location roll called."""
        return f"hit location on {self.scene.name_aloud(self.before)}{self._which_hit}"

    @property
    def _which_hit(self) -> str:
        return f", hit {self.taken + 1} of {self.expected}" if self.expected > 1 else ""

    def shake(self, modifier: int) -> None:
        """The next stun save is made at this modifier, hurt or not."""
        self._shock = modifier

    def save_now(self) -> None:
        """Make the saves for the hits taken since the last saves."""
        if not (self.before.vehicle or self.before.fixture):
            saves_after_hits(self.scene, self._saved_at, lost_limb=self._lost_limb, shock=self._shock)
        self._saved_at, self._lost_limb, self._shock = self.now, False, None

    def kill(self, why: str) -> None:
        self.scene.change(self.before, dead=True)
        self.scene.say(why, outcome=f"{self.before.name} is DEAD", tone="bad")

    def make_saves(self) -> str:
        """Log the harm after the last hit, make the saves, and return a summary."""
        attack_log.where(self.scene, self.before, self._places)
        attack_log.boxes(self.scene, self.before)
        self.save_now()
        return attack_log.aftermath(self.scene, self.before, self.attacker)

    def _roll_damage(self, spot: Spot, blow: Blow) -> tuple[Term, ...]:
        dice = blow.dice
        if not dice.sides:
            return (Term("damage", dice.total(0)), *blow.bonus)
        if blow.maximum:
            return (*dice_terms(dice, dice.sides, "maximum"), *blow.bonus)
        count = f", hit {self.taken} of {self.expected}" if self.expected > 1 else ""
        count += f", without the {dice.plus:+}" if dice.plus else ""
        purpose, more = f"damage to {self.before.name}, {spot.location}{count}", max(0, self.expected - self.taken)
        aloud = f"damage to {self.scene.name_aloud(self.before)}{count}"
        faces = self.scene.roll(
            self.attacker, "damage", dice.sides, purpose, total_will_do=True, more=more, aloud=aloud
        )
        return (*dice_terms(dice, faces), *blow.bonus)


def maim(scene: CyberpunkScene, who: Sheet, location: str, why: str) -> bool:
    """A head is fatal, and the body cannot be lost. Returns whether a limb is newly destroyed."""
    if location == "head":
        scene.change(who, dead=True, beyond_help=True)
        scene.say(why, outcome=f"{who.name} is DEAD", tone="bad")
    elif location in LIMBS and location not in who.lost_limbs:
        scene.change(who, lost_limbs=(*who.lost_limbs, location))
        scene.say(why, outcome="DESTROYED", tone="bad")
        if who.crew:
            scene.tell(f"{who.name}'s {location} is destroyed", who, gist=f"{who.name} lost the {location}")
        return True
    return False


def hit_each(scene: CyberpunkScene, attacker: Sheet | None, targets: Sequence[tuple[Sheet, Harm]], spot: Spot) -> str:
    """Hit each target once, with separate damage and saves, and no roll to hit."""
    results = {}
    for target, harm in targets:
        victim = Victim(scene, target, attacker)
        if len(targets) > 1:
            scene.say(f"On {target.name}")
        if isinstance(harm, Blow):
            victim.take_hit(spot, harm)
        else:
            victim.take_hit_without_dice(harm)
        results[target.name] = victim.make_saves()
    return narration.summed_up(results)
