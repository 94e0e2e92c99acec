"""Diceless Shadowrun as a rule set: initiative, and what turns and actions cost."""

from collections.abc import Iterable, Mapping, Sequence

from firefight.rules.commands import vehicles
from firefight.rules.commands.shared import with_shared
from firefight.rules.engine.action import Action
from firefight.rules.engine.attack_options import AttackOption
from firefight.rules.engine.rule_set import Initiative, Reference, RuleSet
from firefight.rules.fight.effects import Effect, Item
from firefight.rules.fight.encounter import Encounter, Turn
from firefight.rules.fight.panel import Panel
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.fight.site import Device
from firefight.rules.fight.timeline import paying_turn, round_is_fresh
from firefight.rules.schema.words import key
from firefight.rules.shadowrun import panel, reference, skill_check, tactics
from firefight.rules.shadowrun.aftermath import follow_up
from firefight.rules.shadowrun.attack import ATTACK
from firefight.rules.shadowrun.checks import battlefield
from firefight.rules.shadowrun.checks.phases import COMPLEX, carry_delays, end_delay, spend_action
from firefight.rules.shadowrun.checks.success_test import Test, stat_term, take
from firefight.rules.shadowrun.combat import blasts, hazards, ranged, surprise
from firefight.rules.shadowrun.game import GAME
from firefight.rules.shadowrun.initiative import initiative
from firefight.rules.shadowrun.magic import astral, casting, powers, spell_defense, spirits, sustaining
from firefight.rules.shadowrun.matrix import gray_ic, hosts, system_test
from firefight.rules.shadowrun.matrix.calming import calm
from firefight.rules.shadowrun.matrix.cybercombat import dump_shock, struggle_out
from firefight.rules.shadowrun.medicine import first_aid, healing
from firefight.rules.shadowrun.medicine.first_aid import apply_patch, race_to_stabilize
from firefight.rules.shadowrun.sheet import tables
from firefight.rules.shadowrun.sheet.character import MatrixRun, ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import wound_modifier
from firefight.rules.shadowrun.sheet.host import Host
from firefight.rules.shadowrun.sheet.pools import refreshed, with_full_pools
from firefight.rules.shadowrun.sheet.settings import HouseRules
from firefight.rules.shadowrun.vehicles import driving

NO_RUN = MatrixRun()


_MODULES = (
    *(system_test, skill_check, casting, ranged, blasts, first_aid, hazards, surprise, sustaining, spell_defense),
    *(spirits, astral, powers, gray_ic, driving, vehicles, hosts),
)


class Diceless(RuleSet[Sheet, Host, HouseRules]):
    name = "shadowrun"
    title = "Diceless Shadowrun"
    verbs = with_shared(ATTACK, *(verb for module in _MODULES for verb in module.VERBS))
    game = GAME
    driving = driving.DRIVING
    settings = HouseRules

    def panel(self, who: Sheet, settings: HouseRules) -> Panel:
        return panel.panel(who)

    def reference(self, settings: HouseRules) -> Sequence[Reference]:
        return reference.reference(settings)

    def initiative(self, scene: ShadowrunScene, who: Sheet) -> Initiative:
        return initiative(scene, who)

    def round_opens(self, scene: ShadowrunScene) -> None:
        for who in scene.combatants:
            scene.change(who, delaying=scene.settings.carry_delays and who.turn("held") is not None)
            sustaining.turns_pass(scene, scene.now(who), 1)
            healing.rounds_pass(scene, scene.now(who), 1)
        powers.regenerate(scene)
        driving.turn_ends(scene)
        follow_up(scene)

    def round_begins(self, who: Sheet) -> Sheet:
        return with_full_pools(who) if who.settings.pools_refill == "round" else who

    def carries_delays(self, settings: HouseRules) -> bool:
        return settings.carry_delays

    def order_is_set(self, scene: ShadowrunScene) -> None:
        carry_delays(scene)

    def after_action(self, scene: ShadowrunScene) -> None:
        follow_up(scene)
        sustaining.keep_up(scene)
        for who in scene.combatants:
            if not who.jacked_in and who.matrix != NO_RUN:
                scene.change(who, matrix=NO_RUN)
            if who.driver and who.is_remote:
                driving.lose_touch(scene, who)

    def time_passes(self, scene: ShadowrunScene, who: Sheet, minutes: int, care: str) -> None:
        healing.time_passes(scene, who, minutes, care)

    def before_time_passes(self, scene: ShadowrunScene, minutes: int) -> None:
        for who in scene.combatants:
            sustaining.turns_pass(scene, scene.now(who), minutes * tables.ROUNDS_A_MINUTE)
        for host in scene.encounter.systems:
            calm(scene, scene.system(host.id), minutes)

    def applies(self, scene: ShadowrunScene, item: Item, to: Sheet) -> str:
        return apply_patch(scene, item, to) if item.patch else ""

    def jacks_out(self, scene: ShadowrunScene, who: Sheet) -> bool:
        """Jacking out without a graceful logoff brings dump shock."""
        host, is_out = scene.system(who.jacked_in), struggle_out(scene, who)
        if is_out and scene.now(who).jacked_in:
            dump_shock(scene, scene.now(who), host)
        return is_out

    def turn_begins(self, scene: ShadowrunScene, who: Sheet) -> None:
        """Pools refill with each of their owner's phases, and everybody's with the first phase of the fight."""
        opening = scene.encounter.round == 1 and round_is_fresh(scene.encounter)
        scene.put(*map(refreshed, scene.combatants if opening else [who]))
        for vehicle in scene.encounter.driven_by(who):  # it has no phases of its own
            scene.change(vehicle, shots_fired=0, rounds_fired=0)
        scene.change(who, delaying=False)
        powers.squeeze(scene, who)

    def as_their_turn_begins(self, who: Sheet) -> Sheet:
        return refreshed(who)

    def after_a_breather(self, who: Sheet) -> Sheet:
        return with_full_pools(who)

    def holds(self, scene: ShadowrunScene, who: Sheet) -> None:
        """A phase that is held before it comes has had no beginning to refill the pools."""
        if who.id != scene.encounter.acting:
            scene.put(refreshed(who))

    def steps_in(self, scene: ShadowrunScene, who: Sheet) -> None:
        end_delay(scene, who)

    def spend_action(self, scene: ShadowrunScene, who: Sheet) -> None:
        spend_action(scene, who)

    def suffers(self, scene: ShadowrunScene, who: Sheet, effect: Effect, damage: str) -> None:
        if damage and not who.ice:
            hazards.suffer(scene, who, effect, damage)

    def shakes_off(self, scene: ShadowrunScene, who: Sheet, effect: Effect) -> bool:
        """Shaking off is a simple action. The wounded need Willpower against 2 to get off the ground."""
        spend_action(scene, who)
        if key(effect.name) != "prone" or not who.hurt or "willpower" not in who.stats:
            return True
        against = (Term("standing", 2), *nonzero(Term("wounds", wound_modifier(who))))
        return bool(take(scene, Test(who, "check", who.name, stat_term(who, "willpower"), against)).successes)

    def opens_lock(self, scene: ShadowrunScene, who: Sheet, door: Device) -> bool:
        return skill_check.opens_lock(scene, who, door)

    def effort_in_the_net(self, encounter: Encounter, who: Sheet, action: Action) -> Mapping[str, str] | None:
        return tactics.effort_in_the_net(encounter, who, action)

    def run_left(self, who: Sheet) -> int:
        return driving.reach(who) if who.vehicle else battlefield.run_left(who)

    def moves(self, scene: ShadowrunScene, who: Sheet, metres: int) -> str:
        return (driving.go if who.vehicle else battlefield.go)(scene, who, metres)

    def actions_left(self, turn: Turn) -> int:
        return COMPLEX - turn.actions

    def attack_options(self, scene: ShadowrunScene, who: Sheet, target: Sheet) -> Iterable[AttackOption]:
        return tactics.attack_options(scene, who, target)

    def readied(self, who: Sheet) -> Sheet:
        return tactics.readied(who)

    def after_the_fight(self, scene: ShadowrunScene, who: Sheet, friends: Sequence[Sheet]) -> None:
        race_to_stabilize(scene, who, friends)

    def next_action(self, encounter: Encounter, who: Sheet) -> str:
        turn = paying_turn(who)
        return ("", "one simple action left", "no action left")[min(turn.actions, 2)] if turn else ""

    def dumped(self, scene: ShadowrunScene, who: Sheet, system: Host) -> None:
        """The next icon starts whole."""
        dump_shock(scene, scene.change(who, icon=0), system)


RULES = Diceless()
