"""The kinds of spell: each one's target number, who resists it, and what it does."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from attrs import evolve

from firefight.rules.engine.effects import end_on
from firefight.rules.engine.telling import tell_state
from firefight.rules.fight.report import Line, Term
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted, joined
from firefight.rules.shadowrun.checks import attack_log, previews
from firefight.rules.shadowrun.checks.options import Effort, Options
from firefight.rules.shadowrun.checks.success_test import Result, Test, stat_term
from firefight.rules.shadowrun.combat.damage_resistance import brace, is_vulnerable, unharmed
from firefight.rules.shadowrun.combat.ranged import shot_level
from firefight.rules.shadowrun.magic import sustaining
from firefight.rules.shadowrun.sheet.awakened import Spell
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import inflict
from firefight.rules.shadowrun.sheet.damage_codes import MISS, Damage, Means, Staging, level_of, raised, staged
from firefight.rules.shadowrun.sheet.tables import ROUNDS_AN_HOUR

USUAL_TN, OUT_OF_SIGHT_TN, VEHICLE_TN = 4, 6, 8
HEALING_TURNS = 5
"""For each level of the wound."""
DETAIL = (
    "only general knowledge",
    "some detail, not all of it right",
    "every detail that matters",
    "complete knowledge",
)


class Casting(NamedTuple):
    who: Sheet
    spell: Spell
    force: int
    options: Options
    hasten: int = 0
    unseen: bool = False


def spell_level(base: int, cast: Result, resist: Result) -> int:
    """Unlike a bullet, a spell is never staged down: it works in full, or not at all."""
    if not cast.successes or resist.successes > cast.successes:
        return MISS
    return staged(base, cast.successes - resist.successes)


class Kind:
    """A spell against 4 that nobody resists, whose effect lasts for as long as it is sustained."""

    hostile = False

    def __init__(self, category: str) -> None:
        self.category = category

    def check(self, scene: ShadowrunScene, casting: Casting, targets: Sequence[Sheet]) -> None:
        sustaining.must_have_room(casting.who, casting.spell, targets)

    def target_number(self, casting: Casting, target: Sheet) -> Term:
        return Term("spell", USUAL_TN)

    def resistance(self, scene: ShadowrunScene, casting: Casting, target: Sheet) -> Test | None:
        return None

    def drain(self, casting: Casting, targets: Sequence[Sheet]) -> int:
        return level_of(casting.spell.drain)

    def foresee(
        self,
        scene: ShadowrunScene,
        casting: Casting,
        tests: Sequence[Test],
        resists: Sequence[Test | None],
        *more: Line,
    ) -> None:
        def works(scored: Result, resisted: Result) -> bool:
            return not (resists[0] and resists[0].is_idle) and self.works(casting, scored, resisted)

        if (needed := casting.spell.per) > 1:
            scene.warn(f"{casting.spell.name} takes {needed} successes to work")
        previews.foresee_working(scene, tests[0], resists[0], works, *more)

    def works(self, casting: Casting, scored: Result, resisted: Result) -> bool:
        return scored.successes - resisted.successes >= max(1, casting.spell.per)

    def lands(self, scene: ShadowrunScene, casting: Casting, target: Sheet, scored: Result, resisted: Result) -> str:
        who, works = casting.who, self.works(casting, scored, resisted)
        scene.tell(f"{who.name}'s spell {'takes hold of' if works else 'fails on'} {target.name}", who, target)
        if not works:
            is_too_few = scored.successes > resisted.successes
            failure = "RESISTED" if resisted.successes else "FAILS"
            return joined(failure, is_too_few and f"it takes {casting.spell.per} successes")
        net = scored.successes - resisted.successes
        return joined("SUSTAINED", sustaining.take_up(scene, who, casting.spell, target, net), self.remark(net))

    def remark(self, net: int) -> str:
        return ""

    def promise(self, casting: Casting, target: Sheet, scored: Result | None) -> str:
        """What a preview says that it will do. The successes are None if they are up to the dice."""
        return ""


class Boost(Kind):
    def target_number(self, casting: Casting, target: Sheet) -> Term:
        """Twice the attribute, which for initiative dice is Reaction."""
        attribute = stat_term(
            target, next(iter(casting.spell.effect.stats if casting.spell.effect else ()), "reaction")
        )
        return Term(f"twice {attribute.name}", 2 * attribute.value)


class Invisibility(Kind):
    def remark(self, net: int) -> str:
        return f"spotted by Intelligence against {2 * net}"


class Detection(Kind):
    def target_number(self, casting: Casting, target: Sheet) -> Term:
        return Term("out of sight", OUT_OF_SIGHT_TN) if casting.unseen else Term("in sight", USUAL_TN)

    def remark(self, net: int) -> str:
        return DETAIL[min(net, len(DETAIL)) - 1]


class Resisted(Kind):
    """The spell is cast against an attribute, and that attribute alone resists its Force."""

    hostile = True

    def target_number(self, casting: Casting, target: Sheet) -> Term:
        return Term("vehicle", VEHICLE_TN) if target.vehicle else stat_term(target, casting.spell.target)

    def touches(self, spell: Spell, target: Sheet) -> bool:
        return not target.vehicle

    def resistance(self, scene: ShadowrunScene, casting: Casting, target: Sheet) -> Test | None:
        if not self.touches(casting.spell, target):
            return unharmed(target, "this spell cannot touch a vehicle")
        attribute, force = stat_term(target, casting.spell.target), (Term("Force", casting.force),)
        test = casting.options.resist.test(target, "resist", f"{target.name} resists", attribute, force)
        return test._replace(helps=(Term("half armor", target.vehicle.armor // 2),)) if target.vehicle else test

    def lands(self, scene: ShadowrunScene, casting: Casting, target: Sheet, scored: Result, resisted: Result) -> str:
        if not self.touches(casting.spell, target):
            return "no mind to touch"
        return super().lands(scene, casting, target, scored, resisted)


class Control(Resisted):
    def works(self, casting: Casting, scored: Result, resisted: Result) -> bool:
        """A tie works."""
        return scored.successes >= max(1, resisted.successes)


class Combat(Resisted):
    def check(self, scene: ShadowrunScene, casting: Casting, targets: Sequence[Sheet]) -> None:
        """A combat spell is over at once, so there is nothing to sustain."""

    def touches(self, spell: Spell, target: Sheet) -> bool:
        """A mana spell does nothing to a vehicle, and nor does Stun."""
        return not target.vehicle or (spell.target == "body" and not spell.stun)

    def damage(self, scene: ShadowrunScene, casting: Casting, target: Sheet) -> Damage:
        spell = casting.spell
        base = raised(level_of(spell.damage), is_vulnerable(target, spell.element or ""))
        return Damage(casting.force, base if self.touches(spell, target) else 0, spell.stun)

    def foresee(
        self,
        scene: ShadowrunScene,
        casting: Casting,
        tests: Sequence[Test],
        resists: Sequence[Test | None],
        *more: Line,
    ) -> None:
        pairs = [(test, resist) for test, resist in zip(tests, resists, strict=True) if resist]
        previews.foresee(scene, [self.exchange(scene, casting, *pair) for pair in pairs], *more)

    def exchange(self, scene: ShadowrunScene, casting: Casting, test: Test, resist: Test) -> previews.Exchange:
        assert isinstance(resist.who, Sheet)
        return previews.of_spell(test, resist, self.damage(scene, casting, resist.who), spell_level)

    def lands(self, scene: ShadowrunScene, casting: Casting, target: Sheet, scored: Result, resisted: Result) -> str:
        damage = self.damage(scene, casting, target)
        level = spell_level(damage.level, scored, resisted)
        word = attack_log.spell(scene, casting.who, target, scored, resisted, damage.level, level)
        means = Means(magical=True, substance=casting.spell.element or "")
        if level == MISS:
            return word
        staging = Staging(damage.level, scored.successes, resisted.successes)
        harm = inflict(scene, target, level, stun=damage.stun, by=casting.who, means=means, staging=staging)
        return f"{word}, {harm}"


class Manipulation(Combat):
    """A shot with the Force for its Power, against half of impact armor."""

    def target_number(self, casting: Casting, target: Sheet) -> Term:
        return Term("spell", USUAL_TN)

    def _braced(self, scene: ShadowrunScene, casting: Casting, target: Sheet, effort: Effort) -> tuple[Damage, Test]:
        code = Damage(casting.force, level_of(casting.spell.damage), casting.spell.stun)
        return brace(scene, target, code, Term("half impact", target.impact // 2), self._means(casting), effort)

    def _means(self, casting: Casting) -> Means:
        return Means(
            "manipulation", casting.force, casting.force // 2, True, casting.spell.element or "", anti_vehicle=True
        )

    def damage(self, scene: ShadowrunScene, casting: Casting, target: Sheet) -> Damage:
        return self._braced(scene, casting, target, Effort(pool=0))[0]

    def resistance(self, scene: ShadowrunScene, casting: Casting, target: Sheet) -> Test | None:
        return self._braced(scene, casting, target, casting.options.resist)[1]._replace(pool_apart=True)

    def exchange(self, scene: ShadowrunScene, casting: Casting, test: Test, resist: Test) -> previews.Exchange:
        assert isinstance(resist.who, Sheet)
        return previews.of_shot(test, resist, self.damage(scene, casting, resist.who), shot_level)

    def lands(self, scene: ShadowrunScene, casting: Casting, target: Sheet, scored: Result, resisted: Result) -> str:
        damage, who = self.damage(scene, casting, target), casting.who
        level = shot_level(damage.level, scored, resisted)
        word = attack_log.shot(scene, who, target, scored, resisted, damage.level, level)
        if level == MISS:
            return word
        staging = Staging(damage.level, scored.successes, resisted.successes)
        harm = inflict(scene, target, level, stun=damage.stun, by=who, means=self._means(casting), staging=staging)
        return f"{word}, {harm}"


class Healing(Kind):
    """Each success clears a Physical box, for good once it has been sustained long enough."""

    def check(self, scene: ShadowrunScene, casting: Casting, targets: Sequence[Sheet]) -> None:
        patient = targets[0]
        if len(targets) > 1 or not (patient.is_person and patient.wounds):
            raise Refusal("A healing spell is for one person who has Physical damage. Pick another target.")
        if patient.care.by_magic:
            raise Refusal(f"Magic has been tried on these wounds of {patient.name}'s. They must heal by themselves.")
        if casting.spell.within_hour and patient.care.rounds >= ROUNDS_AN_HOUR:
            raise Refusal(f"{casting.spell.name} works only within the hour. Use another healing spell.")
        super().check(scene, casting, targets)

    def target_number(self, casting: Casting, target: Sheet) -> Term:
        base, essence = 8 if casting.spell.within_hour else 10, int(target.stats.get("essence", 6))
        assumed = "" if "essence" in target.stats else "an assumed "
        return Term(f"{base} less {assumed}Essence {essence} is", base - essence)

    def drain(self, casting: Casting, targets: Sequence[Sheet]) -> int:
        return casting.who.settings.level(targets[0].wounds)

    def _boxes_and_turns(self, casting: Casting, target: Sheet, scored: Result) -> tuple[int, int]:
        hastening = min(casting.hasten, max(0, scored.successes - 1))
        turns = -(-HEALING_TURNS * target.settings.level(target.wounds) // max(1, hastening))
        return min(scored.successes - hastening, target.wounds), turns

    def promise(self, casting: Casting, target: Sheet, scored: Result | None) -> str:
        marked, last = counted(target.wounds, "box", "boxes"), "" if target.care.aided else ". No first aid can follow"
        if scored is None or not scored.successes:
            return f"Each success heals one of {target.name}'s {marked}{last}"
        boxes, turns = self._boxes_and_turns(casting, target, scored)
        return f"Heals {boxes} of {marked}, if sustained for {counted(turns, 'turn')}{last}"

    def lands(self, scene: ShadowrunScene, casting: Casting, target: Sheet, scored: Result, resisted: Result) -> str:
        boxes, turns = self._boxes_and_turns(casting, target, scored)
        scene.change(target, wounds=target.wounds - boxes, care=evolve(target.care, by_magic=True))
        who, outcome = casting.who, "heals" if boxes else "fails to heal"
        scene.tell(f"{who.name}'s spell {outcome} {target.name}", who, target)
        if not boxes:
            return "FAILS"
        end_on(scene, target, "treated")
        sustaining.take_up(scene, casting.who, casting.spell, target, scored.successes, turns=turns, healed=boxes)
        tell_state(scene, target)
        if target.crew and target.down and not scene.now(target).down:
            words = f"{who.name} brought {target.name} round"
            scene.tell(words, who, target, gist=words)
        return f"HEALS {boxes}, if sustained for {counted(turns, 'turn')}"


KINDS: Mapping[str, Kind] = {
    "combat": Combat("combat"),
    "manipulation": Manipulation("manipulation"),
    "boost": Boost("health"),
    "armor": Kind("manipulation"),
    "distraction": Resisted("illusion"),
    "invisibility": Invisibility("illusion"),
    "detection": Detection("detection"),
    "control": Control("manipulation"),
    "healing": Healing("health"),
}
