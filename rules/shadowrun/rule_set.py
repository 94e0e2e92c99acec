"""Diceless Shadowrun as a rule set: initiative, and what turns and actions cost."""

from collections.abc import Sequence

from firefight.rules.commands.shared import with_shared
from firefight.rules.engine.rule_set import Initiative, Reference, RuleSet
from firefight.rules.fight.effects import Effect, roll_terms
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.panel import Panel
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.fight.timeline import paying_turn, round_is_fresh
from firefight.rules.schema import limits
from firefight.rules.schema.words import key
from firefight.rules.shadowrun import display, field, tables
from firefight.rules.shadowrun.combat import hazards
from firefight.rules.shadowrun.condition_monitors import wound_modifier
from firefight.rules.shadowrun.game import GAME
from firefight.rules.shadowrun.matrix.cybercombat import dump_shock
from firefight.rules.shadowrun.phases import end_delay, spend_action
from firefight.rules.shadowrun.pools import refreshed
from firefight.rules.shadowrun.sheet import Host, HouseRules, ShadowrunScene, Sheet
from firefight.rules.shadowrun.success_test import Test, stat_term, take
from firefight.rules.shadowrun.verbs import VERBS


class Diceless(RuleSet[Sheet, Host, HouseRules]):
    name = "shadowrun"
    title = "Diceless Shadowrun"
    verbs = with_shared(*VERBS)
    game = GAME
    settings = HouseRules

    def panel(self, who: Sheet, settings: HouseRules) -> Panel:
        return display.panel(who)

    def reference(self, settings: HouseRules) -> Sequence[Reference]:
        return display.reference(settings)

    def initiative(self, scene: ShadowrunScene, who: Sheet) -> Initiative:
        if who.ice:
            color = tables.COLORS[scene.system(who.jacked_in).color]
            base, dice = Term("rating", who.ice.rating), color.ic_dice
        else:
            response = who.deck.response if who.deck and who.jacked_in else 0
            reaction = stat_term(who, "reaction")
            base = Term(reaction.name, reaction.value + 2 * response)
            dice = max(
                0, min(who.initiative_dice + response + sum(one.initiative_dice for one in who.effects), limits.DICE)
            )
        wounds = (*nonzero(Term("wounds", -wound_modifier(who))), *roll_terms(who.effects, "init"))
        terms = (base, *wounds)
        acts = base.value > wound_modifier(who)
        if scene.settings.tests == "no-dice":
            return Initiative((*terms, *nonzero(Term(f"{dice}d6 as", dice * 7 // 2))), (), base.value, acts, wounds)
        return Initiative(terms, (6,) * dice, base.value, acts, wounds)

    def round_begins(self, who: Sheet) -> Sheet:
        return who

    def turn_begins(self, scene: ShadowrunScene, who: Sheet) -> None:
        """Pools refill with each of their owner's phases, and everybody's with the first phase of the fight."""
        opening = scene.encounter.round == 1 and round_is_fresh(scene.encounter)
        scene.put(*map(refreshed, scene.combatants if opening else [who]))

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
        """It is a simple action. The wounded need Willpower against 2 to get off the ground."""
        spend_action(scene, who)
        if key(effect.name) != "prone" or not who.hurt or "willpower" not in who.stats:
            return True
        against = (Term("standing", 2), *nonzero(Term("wounds", wound_modifier(who))))
        return bool(take(scene, Test(who, "check", who.name, stat_term(who, "willpower"), against)).successes)

    def run_left(self, who: Sheet) -> int:
        return field.run_left(who)

    def moves(self, scene: ShadowrunScene, who: Sheet, metres: int) -> str:
        return field.go(scene, who, metres)

    def next_action(self, encounter: Encounter, who: Sheet) -> str:
        turn = paying_turn(who)
        return ("", "one simple action left", "no action left")[min(turn.actions, 2)] if turn else ""

    def dumped(self, scene: ShadowrunScene, who: Sheet, system: Host) -> None:
        dump_shock(scene, who, system)


RULES = Diceless()
