"""The smallest game, made by the recipe in docs/architecture.md: a d6 over the target's guard wounds them."""

from typing import Annotated, ClassVar

from attrs import evolve, frozen

from firefight.rules.commands.attacks import attack_verb
from firefight.rules.commands.params import TARGETS
from firefight.rules.commands.shared import with_shared
from firefight.rules.engine.attacking import each_attacker
from firefight.rules.engine.game import Game
from firefight.rules.engine.rule_set import Initiative, RuleSet
from firefight.rules.engine.turns import charge
from firefight.rules.engine.verbs import WHO, Section, ToPlayers, Verb
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.panel import Panel, Track
from firefight.rules.fight.report import Term, rolled
from firefight.rules.fight.settings import Settings
from firefight.rules.fight.systems import System
from firefight.rules.schema.annotations import Rating

BOXES = 3


@frozen(kw_only=True)
class Brawler(Combatant):
    guard: Annotated[Rating, "What a punch must beat"] = 3


@frozen(kw_only=True)
class BrawlRules(Settings):
    punch: Annotated[Rating, "Boxes that a hit marks"] = 1


def attack(scene, who, targets):
    def punch(puncher, punched):
        headline, target = scene.headline(f"{puncher.name} punches"), punched[0]
        charge(scene, puncher)
        scene.foresee(odds=lambda: {"success": max(0, 6 - target.guard) / 6})
        roll = rolled(scene.roll(puncher, "attack", [6], "to hit"))
        scene.say("To hit", [roll], [Term("guard", target.guard)])
        if roll.value > target.guard:
            scene.put(RULES.game.mark(target, scene.settings.punch, 0))
        scene.conclude(headline, "HIT" if roll.value > target.guard else "MISS", "plain")

    each_attacker(scene, who, targets, punch)


def taunt(scene, who, targets):
    headline = scene.headline(f"{who.name} taunts {targets[0].name}")
    charge(scene, who)
    roll = rolled(scene.roll(who, "nerve", [6], "to rattle them"))
    if roll.value > 3:
        scene.change(targets[0], guard=max(0, targets[0].guard - 1))
    scene.conclude(headline, "RATTLED" if roll.value > 3 else "unmoved", "plain")


TAUNT = Verb(
    "taunt",
    "Lower someone's guard",
    taunt,
    (WHO, TARGETS),
    key="k",
    section=Section("Mind games", 25, is_action=True),
    offers=(ToPlayers("Taunt", asks=("targets",)),),
)


class Brawl(Game):
    name = "brawl"
    title = "Brawl"
    sheet = Brawler
    system = System
    vocabulary: ClassVar = ("speed",)
    rolls: ClassVar = {**Game.rolls, "nerve": "your nerve"}

    def mark(self, who, wounds, stun):
        wounds = max(0, min(who.wounds + wounds, BOXES))
        return evolve(who, wounds=wounds, dead=wounds == BOXES)


class OneDie(RuleSet):
    name = "brawl-d6"
    title = "Brawl on one die"
    game = Brawl()
    settings = BrawlRules
    verbs = with_shared(attack_verb("Throw a punch", attack), TAUNT)

    def panel(self, who, settings):
        return Panel((Track("", BOXES, who.wounds),), "", "", (f"guard {who.guard}",), ("dead",) * who.dead)

    def initiative(self, scene, who):
        return Initiative((Term("speed", who.stat("speed")),), (6,), 0)

    def spend_action(self, scene, who):
        return charge(scene, who)


RULES = OneDie()
