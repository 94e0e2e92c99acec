"""Icon against icon, and the shock of being dumped."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from firefight.rules.engine import tally
from firefight.rules.engine.attacking import describe_attack
from firefight.rules.engine.devices import NONE
from firefight.rules.engine.verbs import Param
from firefight.rules.fight.report import Line, Term, nonzero
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import spoken
from firefight.rules.shadowrun.checks import attack_log
from firefight.rules.shadowrun.checks.options import Effort, Options, warn_of_unused
from firefight.rules.shadowrun.checks.phases import COMPLEX, spend_action
from firefight.rules.shadowrun.checks.previews import Exchange, foresee, lone_test
from firefight.rules.shadowrun.checks.success_test import Result, Test, allow, stat_term, take
from firefight.rules.shadowrun.combat.damage_resistance import power_less, soak, soaked
from firefight.rules.shadowrun.combat.weapons import circumstances
from firefight.rules.shadowrun.matrix import gray_ic, persona
from firefight.rules.shadowrun.sheet.character import MONITOR, ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import harm_text, hindrances, inflict
from firefight.rules.shadowrun.sheet.damage_codes import MISS, Damage, level_of, staged
from firefight.rules.shadowrun.sheet.gear import Deck
from firefight.rules.shadowrun.sheet.host import Host
from firefight.rules.shadowrun.sheet.pools import stake
from firefight.rules.shadowrun.sheet.tables import COLORS

_PHYSICAL_OPTIONS = ("range", "bullets", "mode", "called", "distance", "defense")
_AT_THE_DECK = {"crippler": gray_ic.cripple, "ripper": gray_ic.cripple, "trace": gray_ic.trace}
_BLACK = ("black", "black-stun")


def icon_hindrances(who: Sheet) -> tuple[Term, ...]:
    return (*hindrances(who, "hack"), *nonzero(Term("icon", who.settings.track_modifier(who.icon))))


def icon_level(base: int, attack: Result, resist: Result) -> int:
    """The attack stages the damage up, and then the resistance stages it down, as in melee."""
    return staged(staged(base, attack.successes), -resist.successes) if attack.successes else MISS


def cybercombat(scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet], options: Options, task: str = "") -> None:
    target = targets[0]
    if len(targets) > 1 or not target.jacked_in or (who.ice and (target.ice or target.jacked_in != who.jacked_in)):
        raise Refusal("Cybercombat is one icon against one other in the same host. Pick another target.")
    host = scene.system(target.jacked_in)
    describe_attack(scene, who, targets)
    if who.ice and who.ice.kind in _AT_THE_DECK:
        headline = attack_log.opening(scene, who, targets, str(who.ice.kind))
        scene.give_away(who)
        spend_action(scene, who)
        outcome = _AT_THE_DECK[str(who.ice.kind)](scene, who, target, host, options)
        scene.conclude(headline, outcome, "wound" if outcome.startswith("HIT") else "plain")
        return
    base, tn, damage = _ic_attack(who, host) if who.ice else _decker_attack(who, target, host, options.program)
    headline = attack_log.opening(scene, who, targets, task or "cybercombat")
    if not target.ice:
        scene.give_away(who)
    warn_of_unused(scene, options, "cybercombat", *_PHYSICAL_OPTIONS, "subsystem")
    if options.weapon not in ("", who.weapon().name):
        warn_of_unused(scene, options, "cybercombat", "weapon")
    if not who.ice:
        tally.jack_in(scene, who, host)
    spend_action(scene, who)

    staked = stake(who, "hacking", options.own.pool, who.attack_pool, base)
    against = (
        Term(host.color, tn),
        *nonzero(Term("located", -(host.located and bool(who.ice)))),
        *icon_hindrances(who),
    )
    attack = options.own.test(who, "attack", who.name, base, against, staked, circumstances(scene, options))
    resist = _icon_resistance(target, host, damage, options.resist)
    allow(scene, attack, resist)
    foresee(
        scene, [Exchange((attack, resist), partial(icon_level, damage.level))], *_if_it_crashes(target, host, options)
    )

    scored = take(scene, attack).successes
    if not who.ice:
        gray_ic.tar(scene, who, host, options.program or "attack")
    if not scored:
        attack_log.miss(scene, headline, who, target)
        return
    arriving = damage._replace(level=staged(damage.level, scored))
    attack_log.icon_hit(scene, who, target, damage, scored, arriving.level)
    left, _ = soaked(scene, resist, arriving.level)
    harm = (
        _hit_ic(scene, who, target, host, left, suppress=options.suppress)
        if target.ice
        else _hit_decker(scene, who, target, host, arriving, left)
    )
    scene.conclude(headline, f"HIT, {harm}", "wound")


def _if_it_crashes(target: Sheet, host: Host, options: Options) -> list[Line]:
    if not target.ice:
        return []
    if options.suppress:
        return [Line("If it crashes", outcome="it is suppressed, for -1 Detection Factor", tone="warning")]
    return [
        Line("If it crashes", outcome=f"{tally.what_follows(host, target.ice.rating)}. x suppresses it", tone="warning")
    ]


def _ic_attack(who: Sheet, host: Host) -> tuple[Term, int, Damage]:
    """The rating, the target number and the damage: IC attacks with the Security Value, at the Power of its rating."""
    assert who.ice
    if who.ice.passive and not who.ice.probe:
        raise Refusal(f"{who.name} only waits for a utility to be used. Use next.")
    if who.ice.probe:
        raise Refusal(f"{who.name} only watches: it adds to the tally at each system test. Use next.")
    color = COLORS[host.color]
    return Term("Security", host.security), color.intruder_tn, Damage(who.ice.rating, level_of(color.ic_damage))


def _decker_attack(who: Sheet, target: Sheet, host: Host, program: str) -> tuple[Term, int, Damage]:
    """A decker's attack utility is both the rating of the test and the Power of the damage."""
    program = "attack" if program in ("", NONE) else program
    if not who.deck or program not in who.deck.programs:
        raise Refusal(f"{who.name} has no attack utility. Give the deck one, or use hack with another program=.")
    if program in who.matrix.crashed:
        raise Refusal(f"{who.name}'s {spoken(program)} has crashed. Use load.")
    utility, color = Term(spoken(program), who.deck.programs[program]), COLORS[host.color]
    tn = color.ic_tn if target.ice else color.intruder_tn
    return utility, tn, Damage(utility.value, level_of(who.deck.attack_level))


def _icon_resistance(who: Sheet, host: Host, damage: Damage, effort: Effort) -> Test:
    base = Term("Security", host.security) if who.ice else Term("Bod", persona.attribute(who, "bod"))
    against = power_less(damage, Term("armor", persona.utility(who, "armor")))
    staked = stake(who, "hacking", effort.pool, who.resist_pool)
    return effort.test(who, "resist", f"{who.name} resists", base, against, staked)


def _hit_ic(scene: ShadowrunScene, by: Sheet, ic: Sheet, host: Host, level: int, *, suppress: bool) -> str:
    """The host notices a crash, and the more so the stronger the IC was, unless the decker suppresses it."""
    assert ic.ice
    harm = inflict(scene, ic, level, stun=False, by=by)
    if scene.now(ic).dead and suppress:
        persona.note(scene, by, suppressed=(*scene.now(by).matrix.suppressed, ic.ice.rating))
        harm += ", suppressed"
    elif scene.now(ic).dead:
        tally.raise_tally(scene, host, ic.ice.rating, f"{ic.name} crashed")
    return harm


def _hit_decker(scene: ShadowrunScene, by: Sheet, who: Sheet, host: Host, damage: Damage, level: int) -> str:
    """Any hit marks the icon, and black IC follows it through to the body."""
    was_whole, kind = scene.now(who).icon < MONITOR, by.ice.kind if by.ice else None
    is_black = bool(by.ice and by.ice.black) or kind in _BLACK
    icon = scene.change(who, icon=min(MONITOR, scene.now(who).icon + scene.settings.boxes[level])).icon
    if level:
        scene.say(f"{who.name}'s icon", outcome="CRASHED" if icon == MONITOR else f"{icon} of {MONITOR}", tone="wound")
    outcome = f"icon {harm_text(level, stun=False)}" + (", CRASHED" if icon == MONITOR else "")
    if is_black:
        outcome += _grip(scene, by, who, damage, crashing=was_whole and icon == MONITOR)
    if kind in ("blaster", "sparky") and icon == MONITOR:
        outcome += _burn_out(scene, by, who)
    if by.ice:
        tally.ice_strikes(scene, scene.now(by).ice or by.ice, host, who)
    thrown_out = scene.now(who).out if is_black else icon == MONITOR
    if thrown_out and scene.now(who).jacked_in:
        scene.harm_is_reported()  # in the attack's own headline
        tally.dump(scene, who)
    return outcome


def _grip(scene: ShadowrunScene, ic: Sheet, who: Sheet, damage: Damage, *, crashing: bool) -> str:
    """Black IC reaches the decker, who resists with no pool. It keeps a crashed icon on, and grows by 2."""
    assert ic.ice
    stun, deck = ic.ice.kind == "black-stun", who.deck or Deck()
    persona.note(scene, who, gripped_by=ic.id)
    base = stat_term(who, "willpower" if stun else "body")
    test = Test(
        who, "resist", f"{who.name} resists in the flesh", base, power_less(damage, Term("hardening", deck.hardening))
    )
    harm = soak(scene, test, damage._replace(stun=stun), ic)
    if scene.now(who).out:
        gray_ic.blast(scene, ic, who, 2 * ic.ice.rating)
    elif crashing:
        scene.change(ic, ice=evolve(ic.ice, rating=min(ic.ice.rating + 2, limits.RATING)))
        scene.say(f"{ic.name} keeps the icon on", outcome=f"rating {ic.ice.rating + 2}", tone="bad")
    return f"; body {harm}"


def _burn_out(scene: ShadowrunScene, ic: Sheet, who: Sheet) -> str:
    """A blaster burns the deck as the icon crashes. A sparky's burn is at +2, and also stages up (R)M on the body."""
    assert ic.ice
    sparky, rating = ic.ice.kind == "sparky", ic.ice.rating
    scored = gray_ic.blast(scene, ic, who, rating, gray_ic.SPARKY if sparky else 0)
    if not (sparky and scored):
        return ""
    code = Damage(rating, staged(2, scored))
    against = power_less(code, Term("hardening", (who.deck or Deck()).hardening))
    test = Test(who, "resist", f"{who.name} resists {code}", stat_term(who, "body"), against)
    return f"; body {soak(scene, test, code, ic)}"


def struggle_out(scene: ShadowrunScene, who: Sheet) -> bool:
    """Jacking out is free until black IC has hit. Then it needs Willpower, and the IC gets a last attack."""
    holder = scene.encounter.combatant(who.matrix.gripped_by)
    if holder is None or holder.dead or not holder.ice:
        return True
    spend_action(scene, who, COMPLEX)
    against = (Term(holder.name, holder.ice.rating), *hindrances(who, "check"))
    if not lone_test(scene, Test(who, "check", who.name, stat_term(who, "willpower"), against)).successes:
        return False
    turns = holder.turns
    cybercombat(scene, scene.change(holder, turns=()), [scene.now(who)], Options(), "a last attack")
    if not scene.now(holder).reserve:
        scene.change(holder, turns=turns)
    return True


def dump_shock(scene: ShadowrunScene, who: Sheet, host: Host) -> None:
    """Dump shock is Stun damage with the Security Value as its Power, resisted with Willpower."""
    if who.dead:
        return
    shock = Damage(host.security, level_of(COLORS[host.color].dump_shock), stun=True)
    headline, label = scene.headline(f"{who.name}, dump shock"), f"{who.name} resists dump shock, {shock}"
    test = Test(
        who,
        "resist",
        label,
        stat_term(who, "willpower" if "willpower" in who.stats else "body"),
        (Term("Power", shock.power),),
        called="Resisting dump shock",
    )
    attack_log.closing(scene, headline, [scene.now(who)], [soak(scene, test, shock)])


SUPPRESS = Param("suppress", "flag", "if IC crashes, keep the host from noticing", key="x")
