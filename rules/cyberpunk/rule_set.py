"""Where every Cyberpunk rule set starts: the game, initiative, and what begins a round and a turn."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from firefight.rules.commands import vehicles
from firefight.rules.commands.downtime import MINUTES
from firefight.rules.cyberpunk import attack, panel, tactics
from firefight.rules.cyberpunk.checks import skill_check
from firefight.rules.cyberpunk.checks.modifiers import spend_action
from firefight.rules.cyberpunk.combat import (
    battlefield,
    blasts,
    gas,
    grappling,
    guns,
    mishaps,
    stun_and_death,
    suppression,
)
from firefight.rules.cyberpunk.combat.blasts import suffer
from firefight.rules.cyberpunk.combat.fighting import Combat
from firefight.rules.cyberpunk.combat.stun_and_death import bleed, death_save, pay_saves, saves_due, stun_save
from firefight.rules.cyberpunk.game import GAME
from firefight.rules.cyberpunk.medicine import first_aid, trauma_team
from firefight.rules.cyberpunk.netrun import hacking, mainframes
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.gear import Deck
from firefight.rules.cyberpunk.sheet.settings import CyberpunkSettings
from firefight.rules.cyberpunk.sheet.systems import Mainframe
from firefight.rules.cyberpunk.vehicles import driving
from firefight.rules.engine.attack_options import AttackOption
from firefight.rules.engine.rule_set import Initiative
from firefight.rules.fight.effects import Effect, roll_terms
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.house import Facts
from firefight.rules.fight.panel import Panel
from firefight.rules.fight.report import Term, nonzero, total
from firefight.rules.fight.site import Device
from firefight.rules.fight.timeline import paying_turn
from firefight.rules.schema.values import changed

_MODULES = (
    *(hacking, skill_check, guns, blasts, attack, grappling, suppression, first_aid, trauma_team, stun_and_death),
    *(battlefield, driving, vehicles, mainframes),
)
GAME_VERBS = tuple(verb for module in _MODULES for verb in module.VERBS)


class CyberpunkRules(Combat):
    game = GAME
    driving = driving.DRIVING
    strikes_after_closing_in = True

    def panel(self, who: Sheet, settings: CyberpunkSettings) -> Panel:
        return panel.panel(who, settings)

    def initiative(self, scene: CyberpunkScene, who: Sheet) -> Initiative:
        if who.ice:
            intelligence = scene.system(who.jacked_in).int
            return Initiative((Term("INT", intelligence),), (10,), intelligence)
        ref = who.stat_terms("ref")
        if who.jacked_in:
            return Initiative(
                (*ref, *nonzero(Term("deck", (who.deck or Deck()).speed))), (10,), total(ref), kind="decker"
            )
        bonuses = nonzero(
            Term("Combat Sense", who.skills.get("combat_sense", 0)),
            Term("bonus", who.initiative_bonus),
            scene.settings.term("fast_draw", "fast draw", who.fast_draw == "this-round"),
        )
        boosts = roll_terms(who.effects, "init")
        return Initiative((*ref, *bonuses, *boosts), (10,), total(ref), personal=boosts)

    def round_begins(self, who: Sheet) -> Sheet:
        zone = evolve(who.fire_zone, braved=()) if who.fire_zone and not who.down else None
        return changed(
            who, owes=saves_due(who), fast_draw="this-round" if who.fast_draw == "declared" else None, fire_zone=zone
        )

    def round_opens(self, scene: CyberpunkScene) -> None:
        gas.drift(scene)
        driving.round_ends(scene)
        for who in scene.combatants:
            trauma_team.rounds_pass(scene, scene.now(who), 1)
            if who.left and (owed := saves_due(scene.now(who))):  # they have no turn to wait for
                pay_saves(scene, scene.change(who, owes=owed))

    def rounds_in(self, settings: CyberpunkSettings, minutes: int) -> int:
        return settings.rounds_per_minute * minutes

    def time_passes(self, scene: CyberpunkScene, who: Sheet, minutes: int, care: str) -> None:
        rounds, who = self.rounds_in(scene.settings, minutes), scene.change(who, fire_zone=None, clouds=())
        if care and who.crew and "death" in saves_due(who):
            scene.change(who, stabilized=True)
        lived = bleed(scene, who, min(rounds, who.trauma_in or rounds))
        who = scene.change(who, trauma_in=who.trauma_in and max(1, who.trauma_in - lived))
        trauma_team.rounds_pass(scene, who, rounds - lived)
        who, days = scene.now(who), minutes // MINUTES["d"]
        if who.crew and who.is_person and not who.dead and (days or scene.settings.stun_box_minutes):
            each = scene.settings.stun_box_minutes
            who = scene.change(who, stun=max(0, who.stun - minutes // each) if each else 0, stunned=False)
        if days and who.crew and who.is_person and not who.dead:
            first_aid.convalesce(scene, who, days, care)

    def after_the_fight(self, scene: CyberpunkScene, who: Sheet, friends: Sequence[Sheet]) -> None:
        first_aid.race_to_stabilize(scene, who, friends)

    def turn_begins(self, scene: CyberpunkScene, who: Sheet) -> None:
        pay_saves(scene, scene.change(who, fire_zone=None) if who.fire_zone else who)

    def owes_this_round(self, who: Sheet) -> bool:
        return any(kind in saves_due(who) for kind in who.owes)

    def holds(self, scene: CyberpunkScene, who: Sheet) -> None:
        """Holding a first phase before it comes is no way out of its saves."""
        pay_saves(scene, who)

    def steps_in(self, scene: CyberpunkScene, who: Sheet) -> None:
        """The held phase keeps its count, and later phases stay where they are."""

    def spend_action(self, scene: CyberpunkScene, who: Sheet) -> object:
        return spend_action(scene, who)

    def suffers(self, scene: CyberpunkScene, who: Sheet, effect: Effect, damage: str) -> None:
        suffer(scene, who, effect, damage)

    def opens_lock(self, scene: CyberpunkScene, who: Sheet, door: Device) -> bool:
        return skill_check.opens_lock(scene, who, door)

    def run_left(self, who: Sheet) -> int:
        return driving.reach(who) if who.vehicle else battlefield.run_left(who)

    def moves(self, scene: CyberpunkScene, who: Sheet, metres: int) -> str:
        if who.vehicle:
            pace = driving.go(scene, who, metres)
            for rider in scene.encounter.occupants(who):
                gas.walk_into(scene, scene.now(rider))
            return pace
        pace = battlefield.go(scene, who, metres)
        grappling.warn_of_grips(scene, who)
        gas.walk_into(scene, who)
        return pace

    def attack_options(self, scene: CyberpunkScene, who: Sheet, target: Sheet) -> Iterable[AttackOption]:
        return () if who.vehicle else tactics.attack_options(scene, who, target)

    def next_action(self, encounter: Encounter, who: Sheet) -> str:
        turn = paying_turn(who)
        earlier = self.actions_before(encounter, who, turn) if turn else 0
        return f"next action {encounter.settings.modifier('extra_action') * earlier}" if earlier else ""

    def does(self, scene: CyberpunkScene, who: Sheet, deed: str, facts: Facts) -> str:
        return super().does(scene, who, deed, facts) if deed == "drop" else mishaps.befall(scene, who, deed, facts)

    def calls_for_a_save(self, scene: CyberpunkScene, who: Sheet, kind: str, modifier: int) -> str:
        (death_save if kind == "death" else stun_save)(scene, who, modifier)
        now = scene.now(who)
        return "DEAD" if now.dead else "STUNNED" if now.stunned and not who.stunned else f"makes the {kind} save"

    def dumped(self, scene: CyberpunkScene, who: Sheet, system: Mainframe) -> None:
        """Being thrown out does no harm by itself."""
