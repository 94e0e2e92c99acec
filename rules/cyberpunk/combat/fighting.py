"""What a Cyberpunk rule set supplies to the ways of fighting that they all share."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import cast

from firefight.rules.cyberpunk.checks import narration
from firefight.rules.cyberpunk.checks.contests import attempt
from firefight.rules.cyberpunk.checks.mechanics import Mechanics, Side
from firefight.rules.cyberpunk.combat import guns
from firefight.rules.cyberpunk.combat.damage import Victim
from firefight.rules.cyberpunk.combat.declaration import Attack, AttackArguments, Blow, Mark
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.gear import Weapon
from firefight.rules.cyberpunk.sheet.settings import CyberpunkSettings
from firefight.rules.engine import bodies
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.fight.effects import Effect
from firefight.rules.fight.report import Term


class Combat(Mechanics):
    @abstractmethod
    def shoot_or_strike(
        self, scene: CyberpunkScene, who: Sheet, targets: Sequence[Sheet], options: AttackArguments
    ) -> None:
        """A whole attack with a gun, a blade or bare hands."""

    @abstractmethod
    def sides_in_melee(self, scene: CyberpunkScene, attack: Attack) -> tuple[Side, Side]:
        """Pay for the action, and return the attacker's side and the defender's."""

    @abstractmethod
    def land_hits(self, victim: Victim, blow: Blow, hits: int) -> None:
        """Apply hits that had no roll to hit, as in a zone of fire."""

    @abstractmethod
    def guard(self, scene: CyberpunkScene, who: Sheet, name: str) -> Effect:
        """Pay for declaring a dodge or a parry, and return what it does for the round."""

    @abstractmethod
    def number_to_hit(self, target: Sheet, band: str) -> int:
        """For the tactics: what a plain shot must reach."""

    def number_to_throw(self, settings: CyberpunkSettings, band: str, label: str) -> Term:
        return settings.range_term(band, label)

    def sensible_burst(self, who: Sheet, weapon: Weapon) -> int:
        """The rounds that the tactics fire from an automatic weapon."""
        return 3

    def draw(self, scene: CyberpunkScene, who: Sheet, weapon: Weapon) -> None:
        """Take a weapon in hand to use it, and pay for that if it costs anything."""
        guns.take_in_hand(scene, who, weapon)


def combat_of(scene: CyberpunkScene) -> Combat:
    return cast(Combat, rules_of(scene.encounter))


def close_in(scene: CyberpunkScene, attack: Attack) -> bool:
    """Roll a grappling move or a ram, and return whether the attacker wins."""
    attacker, defender = combat_of(scene).sides_in_melee(scene, attack)
    contest = attempt(scene, attacker, defender)
    narration.working(scene, contest, defender.stance, *contest.labels)
    if attack.move != "escape":
        narration.hit_or_miss(scene, attack.who, attack.targets[0], hit=contest.success)
    return contest.success


def miss_may_hit_a_hostage(scene: CyberpunkScene, attack: Attack, mark: Mark) -> None:
    """One bullet lands where its own dice say."""
    if not attack.melee and (hostage := bodies.hostage_hit_by_a_miss(scene, attack.who, mark.who)):
        headline, victim = scene.headline(f"The miss hits {hostage.name}"), Victim(scene, hostage, attack.who)
        if isinstance(mark.harm, Blow):
            combat_of(scene).land_hits(victim, mark.harm._replace(cover=None), 1)
        else:
            victim.take_hit_without_dice(mark.harm)
        scene.conclude(headline, victim.make_saves(), "wound")
