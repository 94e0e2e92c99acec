"""What an attack does to its target: wounds, stun, worn armor, lost limbs, and then the saves."""

from collections.abc import Sequence

from firefight.rules.cyberpunk.armor import stopping_power, worn_down
from firefight.rules.cyberpunk.codes import Damage
from firefight.rules.cyberpunk.locations import LIMBS, Spot
from firefight.rules.cyberpunk.penetration import Blow, Harm, past_armor, stopping
from firefight.rules.cyberpunk.saves import saves_after_attack
from firefight.rules.cyberpunk.sheet import Firefight, Sheet
from firefight.rules.cyberpunk.wounds import level, marked
from firefight.rules.engine.dice import dice_terms
from firefight.rules.engine.telling import tell_state
from firefight.rules.fight.report import Term, nonzero, total
from firefight.rules.schema.words import counted, joined

GRIEVOUS = 8
"""More than this from one bullet or blow kills on the head and destroys a limb."""
CYBERLIMB_USELESS, CYBERLIMB_GONE = 20, 30


class Beating:
    """All that one attack does to one target, and then the saves for it."""

    def __init__(self, scene: Firefight, target: Sheet, attacker: Sheet | None = None) -> None:
        self.scene = scene
        self.attacker = attacker
        self.before = scene.now(target)
        self._shock: int | None = None
        self._lost_limb = False

    @property
    def target(self) -> Sheet:
        return self.scene.now(self.before)

    def without_dice(self, code: Damage) -> None:
        """A hit that rolls no damage still gives the least stun, and may force a stun save."""
        self._shock = code.stun_save
        self.scene.put(marked(self.target, 0, 1))
        if code.stun_save is None:
            self.scene.warn(f'The damage is "{code}": rule on it with damage, wound or condition')

    def grouping(self, hits: int, spot: Spot, blow: Blow) -> None:
        """Bullets on one location, each with its own damage, wear and stun, until the target is dead."""
        scene, before, summary = self.scene, self.target, len(self.scene.lines)
        done = landed = 0
        while landed < hits and not self.target.dead:
            landed += 1
            graze_cap = scene.settings.graze_cap - done if spot.graze else None
            done += self._bullet(spot, blow, graze_cap, f"Bullet {landed}" if hits > 1 else "")
        if hits > 1:
            was, now = (stopping_power(who, spot.location) for who in (before, self.target))
            harm = f"{done} to the cyberlimb" if spot.location in before.cyberlimbs else counted(done, "wound")
            outcome = joined(harm if done else "no wound", now != was and f"SP {was} to {now}")
            scene.say(f"{counted(landed, 'hit')}, {spot}", outcome=outcome, tone="wound" if done else "stun")
            scene.lines.insert(summary, scene.lines.pop())  # above the bullets that it sums up

    def _bullet(self, spot: Spot, blow: Blow, graze_cap: int | None, one_of_many: str) -> int:
        """Returns the damage done, to flesh or to a cyberlimb."""
        scene, who = self.scene, self.target
        terms, armor = self._roll(blow), stopping(who, spot, blow, scene.settings)
        through = total(terms) - armor.value
        stun = max(1, (blow.stun_dice or len(blow.dice.sides)) - who.btm)
        text, folded = one_of_many or str(spot).capitalize(), bool(one_of_many)
        if through <= 0:
            scene.put(marked(who, 0, stun))
            outcome = f"{'stopped' if armor.value else 'no wound'}, {stun} stun"
            scene.say(text, terms, nonzero(armor), outcome, "stun", folded=folded)
            return 0

        terms += (*nonzero(Term(armor.name, -armor.value)), *past_armor(who, spot, blow, through, scene.settings))
        if graze_cap is not None and total(terms) > graze_cap:
            terms += (Term("graze", graze_cap - total(terms)),)
        damage = total(terms)
        wounds = 0 if spot.location in who.cyberlimbs else damage
        if scene.settings.ablation and not spot.unarmored:
            who = worn_down(who, spot.location)
        scene.put(marked(who, wounds, stun))
        if spot.location in who.cyberlimbs:
            harm = self._dent(spot.location, damage)
        else:
            harm = counted(wounds, "wound") if wounds else "no wound"
        outcome = joined(harm, stun > wounds and f"{stun} stun")
        scene.say(text, terms, outcome=outcome, tone="wound" if wounds else "stun", folded=folded)
        if wounds > GRIEVOUS:
            self._grievous(spot.location)
        return damage

    def _roll(self, blow: Blow) -> tuple[Term, ...]:
        dice = blow.dice
        if not dice.sides:
            return (Term("damage", dice.total(0)), *blow.bonus)
        if blow.maximum:
            return (*dice_terms(dice, dice.sides, "maximum"), *blow.bonus)
        purpose = f"damage to {self.before.name}"
        faces = self.scene.roll(self.attacker, "damage", dice.sides, purpose, total_will_do=True)
        return (*dice_terms(dice, faces), *blow.bonus)

    def _dent(self, limb: str, damage: int) -> str:
        limbs = self.target.cyberlimbs
        taken = min(limbs[limb] + damage, CYBERLIMB_GONE)
        self.scene.change(self.before, cyberlimbs={**limbs, limb: taken})
        return joined(f"cyberlimb at {taken}", cyberlimb_state(taken))

    def _grievous(self, location: str) -> None:
        who = self.target
        if location == "head":
            self.kill(f"More than {GRIEVOUS} to the head")
        elif location in LIMBS and location not in who.lost_limbs:
            self.scene.change(who, lost_limbs=(*who.lost_limbs, location))
            self.scene.say(f"More than {GRIEVOUS} to the {location}", outcome="DESTROYED", tone="bad")
            self._lost_limb = True

    def kill(self, why: str) -> None:
        self.scene.change(self.before, dead=True)
        self.scene.say(why, outcome=f"{self.before.name} is DEAD", tone="bad")

    def finish(self) -> str:
        """Roll the saves, and say in a few words what came of it all."""
        scene, before, who = self.scene, self.before, self.target
        wounds = who.wounds - before.wounds
        if wounds or who.stun != before.stun:
            boxes = f"wounds {who.wounds}, stun {who.stun}"
            scene.say(who.name, outcome=joined(boxes, level(who.wounds), who.dead and "DEAD"))
        saves_after_attack(scene, before, lost_limb=self._lost_limb, shock=self._shock)
        scene.score("wounds", wounds, self.attacker, who)
        tell_state(scene, before)
        if self.target.dead:
            return "DEAD"
        stunned = self.target.stunned and not before.stunned
        return joined(counted(wounds, "wound") if wounds else "no wound", stunned and "STUNNED")


def cyberlimb_state(taken: int) -> str:
    return "gone" if taken >= CYBERLIMB_GONE else "useless" if taken >= CYBERLIMB_USELESS else ""


def hurt(scene: Firefight, attacker: Sheet | None, targets: Sequence[Sheet], spot: Spot, harm: Harm) -> str:
    """One hit on each target, with no roll to hit."""
    results = {}
    for target in targets:
        beating = Beating(scene, target, attacker)
        if len(targets) > 1:
            scene.say(f"On {target.name}")
        if isinstance(harm, Blow):
            beating.grouping(1, spot, harm)
        else:
            beating.without_dice(harm)
        results[target.name] = beating.finish()
    return summed_up(results)


def summed_up(results: dict[str, str]) -> str:
    """Each target's result, with their name if there are several."""
    return "; ".join(f"{name} {result}" if len(results) > 1 else result for name, result in results.items())
