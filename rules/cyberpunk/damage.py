"""From a damage roll to marked boxes: armor, ammunition, BTM, the head, limbs."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from firefight.rules.cyberpunk.armor import is_hard, layered, stopping_power, worn_down
from firefight.rules.cyberpunk.locations import LIMBS, Spot
from firefight.rules.cyberpunk.saves import saves_after_attack
from firefight.rules.cyberpunk.sheet import Firefight, HouseRules, Sheet
from firefight.rules.cyberpunk.wounds import level, marked
from firefight.rules.dice import Dice
from firefight.rules.players import tell_state
from firefight.rules.report import Term, nonzero, rolled, total
from firefight.rules.words import counted, spoken

GRIEVOUS = 8
"""More than this from one bullet or blow kills on the head and destroys a limb."""
CYBERLIMB_USELESS, CYBERLIMB_GONE = 20, 30


class Blow(NamedTuple):
    """What each bullet or blow of an attack brings."""

    dice: Dice
    bonus: tuple[Term, ...] = ()
    ammo: str = "standard"
    edged: bool = False
    cover: int = 0
    maximum: bool = False
    stun_dice: int | None = None
    """When the damage is given as a number: how many dice it came from."""


def stopping(who: Sheet, spot: Spot, blow: Blow, settings: HouseRules) -> Term:
    """Armor, with cover as its outermost layer, times the ammunition's factor."""
    worn = 0 if spot.unarmored else stopping_power(who, spot.location)
    full = layered(worn, blow.cover)
    hard = bool(blow.cover) or is_hard(who, spot.location)
    ammunition = settings.all_ammunition[blow.ammo]
    factor = ammunition.hard if hard else ammunition.soft * (0.5 if blow.edged else 1)
    name = "SP" if not blow.cover else f"SP ({worn} with cover {blow.cover})" if worn else "cover"
    return Term(name if factor == 1 else f"{name} ({full} x {factor:g})", -_scaled(full, factor))


def _scaled(number: int, factor: float) -> int:
    return int(round(number * factor, 6))  # rounds down, but 100 x 0.29 is 29


def through_armor(who: Sheet, spot: Spot, blow: Blow, damage: int, settings: HouseRules) -> tuple[Term, ...]:
    """Each step from the damage rolled to the real damage, in the book's order."""
    steps = [stopping(who, spot, blow, settings)]
    left = damage + steps[0].value
    if left <= 0:
        return nonzero(*steps)

    def step(name: str, result: int) -> int:
        steps.append(Term(name, result - left))
        return result

    factor = settings.all_ammunition[blow.ammo].damage
    left = step(f"{spoken(blow.ammo)} (x {factor:g})", max(1, _scaled(left, factor)))
    if spot.location not in who.cyberlimbs:
        head = spot.location == "head"
        if head and settings.head_doubling == "before-btm":
            left = step("head (x 2)", left * 2)
        left = step("BTM", left - who.btm)
        left = step("at least 1:", max(1, left))
        if head and settings.head_doubling == "after-btm":
            left = step("head (x 2)", left * 2)
    return nonzero(*steps)


class Beating:
    """All that one attack does to one target, and then the saves for it."""

    def __init__(self, scene: Firefight, target: Sheet, attacker: Sheet | None = None) -> None:
        self.scene = scene
        self.attacker = attacker
        self.before = scene.now(target)
        self.shock: int | None = None
        self._lost_limb = False

    @property
    def target(self) -> Sheet:
        return self.scene.now(self.before)

    def grouping(self, hits: int, spot: Spot, blow: Blow) -> None:
        """Bullets on one location, each with its own damage, wear and stun, until the target is dead."""
        scene, before = self.scene, self.target
        summary = len(scene.lines)
        real = landed = 0
        while landed < hits and not self.target.dead:
            cap = scene.settings.graze_cap - real if spot.graze else None
            real += self._bullet(spot, blow, cap, f"Bullet {landed + 1}" if hits > 1 else "")
            landed += 1
        if hits > 1:
            was, now = (stopping_power(who, spot.location) for who in (before, self.target))
            outcome = (counted(real, "wound") if real else "all stopped") + (f", SP {was} to {now}" * (now != was))
            scene.say(f"{counted(landed, 'hit')}, {spot}", outcome=outcome, tone="wound" if real else "stun")
            scene.lines.insert(summary, scene.lines.pop())

    def _bullet(self, spot: Spot, blow: Blow, graze_cap: int | None, one_of_many: str) -> int:
        scene, who = self.scene, self.target
        terms = self._roll(blow)
        penetrates = total(terms) + stopping(who, spot, blow, scene.settings).value > 0
        terms += through_armor(who, spot, blow, total(terms), scene.settings)
        if graze_cap is not None and total(terms) > graze_cap:
            terms += (Term("graze", graze_cap - total(terms)),)
        real = max(0, total(terms))
        stun = max(1, (blow.stun_dice or len(blow.dice.sides)) - who.btm)
        if penetrates and scene.settings.ablation and not spot.unarmored:
            who = worn_down(who, spot.location)
        if spot.location in who.cyberlimbs:
            taken = min(who.cyberlimbs[spot.location] + real, CYBERLIMB_GONE)
            who = marked(evolve(who, cyberlimbs={**who.cyberlimbs, spot.location: taken}), 0, stun)
            outcome, real = (
                f"cyberlimb at {taken}{cyberlimb_state(taken) and ', '}{cyberlimb_state(taken)}",
                0,
            )
        else:
            who = marked(who, real, stun)
            outcome = counted(real, "wound") if real else "no wound" if penetrates else "stopped"
        scene.put(who)
        outcome += f", {stun} stun" * (stun > real)
        text = one_of_many or str(spot).capitalize()
        scene.say(text, terms, outcome=outcome, tone="wound" if real else "stun", folded=bool(one_of_many))
        if real > GRIEVOUS:
            self._grievous(spot.location)
        return real

    def _roll(self, blow: Blow) -> tuple[Term, ...]:
        dice = blow.dice
        if not dice.sides:
            return (Term("damage", dice.total(0)), *blow.bonus)
        if blow.maximum:
            return (Term(f"maximum of {dice}:", dice.total(sum(dice.sides))), *blow.bonus)
        purpose = f"damage to {self.before.name}"
        faces = self.scene.roll(self.attacker, "damage", dice.sides, purpose, total_will_do=True)
        scaled = Term("halved" if dice.over == 2 else "scaled", dice.total(sum(faces)) - sum(faces) - dice.plus)
        return (rolled(faces), *nonzero(Term("", dice.plus), scaled), *blow.bonus)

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
        scene, before = self.scene, self.before
        who = self.target
        if who.wounds != before.wounds or who.stun != before.stun:
            boxes = f"wounds {who.wounds}, stun {who.stun}"
            scene.say(who.name, outcome=", ".join(filter(None, (boxes, level(who.wounds), "DEAD" * who.dead))))
        saves_after_attack(scene, before, lost_limb=self._lost_limb, shock=self.shock)
        who = self.target
        scene.score("wounds", who.wounds - before.wounds, self.attacker, who)
        tell_state(scene, before)
        harm = counted(who.wounds - before.wounds, "wound") if who.wounds > before.wounds else "no wound"
        return "DEAD" if who.dead else harm + ", STUNNED" * (who.stunned and not before.stunned)


def cyberlimb_state(taken: int) -> str:
    return "gone" if taken >= CYBERLIMB_GONE else "useless" if taken >= CYBERLIMB_USELESS else ""


def hurt(scene: Firefight, attacker: Sheet | None, targets: Sequence[Sheet], spot: Spot, blow: Blow) -> str:
    """One blow on each target, with no roll to hit."""
    results = []
    for target in targets:
        beating = Beating(scene, target, attacker)
        beating.grouping(1, spot, blow)
        results.append(f"{target.name} " * (len(targets) > 1) + beating.finish())
    return "; ".join(results)
