"""Icon against icon, and the shock of being dumped."""

from collections.abc import Sequence
from functools import partial

from firefight.rules.engine import tally
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import spoken
from firefight.rules.shadowrun import attack_log
from firefight.rules.shadowrun.combat.damage_resistance import power_less, soak, soaked
from firefight.rules.shadowrun.combat.weapons import circumstances
from firefight.rules.shadowrun.condition_monitors import harm_text, hindrances, inflict, track_modifier
from firefight.rules.shadowrun.damage_codes import BOXES, MISS, Damage, level_of, staged
from firefight.rules.shadowrun.options import Effort, Options, warn_of_unused
from firefight.rules.shadowrun.phases import COMPLEX, spend_action
from firefight.rules.shadowrun.pools import stake
from firefight.rules.shadowrun.previews import Exchange, foresee
from firefight.rules.shadowrun.sheet import MONITOR, Deck, Host, ShadowrunScene, Sheet
from firefight.rules.shadowrun.success_test import Result, Test, allow, stat_term, take
from firefight.rules.shadowrun.tables import COLORS

_PHYSICAL_OPTIONS = ("range", "bullets", "mode", "called", "distance", "defense")


def icon_hindrances(who: Sheet) -> tuple[Term, ...]:
    return (*hindrances(who, "hack"), *nonzero(Term("icon", track_modifier(who.icon))))


def icon_level(base: int, attack: Result, resist: Result) -> int:
    """Two steps, as in melee: up by the attack, then down by the resistance."""
    return staged(staged(base, attack.successes), -resist.successes) if attack.successes else MISS


def cybercombat(scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet], options: Options, task: str = "") -> None:
    target = targets[0]
    if len(targets) > 1 or not target.jacked_in or (who.ice and (target.ice or target.jacked_in != who.jacked_in)):
        raise Refusal("Cybercombat is one icon against one other in the same host. Pick another target.")
    host = scene.system(target.jacked_in)
    base, tn, damage = _ic_attack(who, host) if who.ice else _decker_attack(who, target, host, options.program)
    headline = attack_log.opening(scene, who, targets, task or "cybercombat")
    warn_of_unused(scene, options, "cybercombat", *_PHYSICAL_OPTIONS, "subsystem")
    if options.weapon not in ("", who.weapon().name):
        warn_of_unused(scene, options, "cybercombat", "weapon")
    if not who.ice:
        tally.jack_in(scene, who, host)
    spend_action(scene, who, COMPLEX)

    staked = stake(who, "hacking", options.own.pool, who.attack_pool, base)
    against = (Term(host.color, tn), *icon_hindrances(who))
    attack = options.own.test(who, "attack", who.name, base, against, staked, circumstances(scene, options))
    resist = _icon_resistance(target, host, damage, options.resist)
    allow(scene, attack, resist)
    foresee(scene, [Exchange((attack, resist), partial(icon_level, damage.level))])

    scored = take(scene, attack).successes
    if not scored:
        attack_log.miss(scene, headline, who, target)
        return
    arriving = damage._replace(level=staged(damage.level, scored))
    attack_log.icon_hit(scene, who, target, damage, scored, arriving.level)
    left = soaked(scene, resist, arriving.level)
    harm = (
        _hit_ic(scene, who, target, host, left) if target.ice else _hit_decker(scene, who, target, host, arriving, left)
    )
    scene.conclude(headline, f"HIT, {harm}", "wound")


def _ic_attack(who: Sheet, host: Host) -> tuple[Term, int, Damage]:
    """The rating, the target number and the damage: IC attacks with the Security Value, at the Power of its rating."""
    assert who.ice
    if who.ice.probe:
        raise Refusal(f"{who.name} only watches: it adds to the tally at each system test. Use next.")
    color = COLORS[host.color]
    return Term("Security", host.security), color.intruder_tn, Damage(who.ice.rating, level_of(color.ic_damage))


def _decker_attack(who: Sheet, target: Sheet, host: Host, program: str) -> tuple[Term, int, Damage]:
    """The same for a decker, whose utility is both the rating and the Power."""
    program = program or "attack"
    if not who.deck or program not in who.deck.programs:
        raise Refusal(f"{who.name} has no attack utility. Give the deck one, or use hack with another program=.")
    utility, color = Term(spoken(program), who.deck.programs[program]), COLORS[host.color]
    tn = color.ic_tn if target.ice else color.intruder_tn
    return utility, tn, Damage(utility.value, level_of(who.deck.attack_level))


def _icon_resistance(who: Sheet, host: Host, damage: Damage, effort: Effort) -> Test:
    deck = who.deck or Deck()
    base = Term("Security", host.security) if who.ice else Term("Bod", deck.mpcp if deck.bod is None else deck.bod)
    against = power_less(damage, Term("armor", deck.programs.get("armor", 0)))
    staked = stake(who, "hacking", effort.pool, who.resist_pool)
    return effort.test(who, "resist", f"{who.name} resists", base, against, staked)


def _hit_ic(scene: ShadowrunScene, by: Sheet, ic: Sheet, host: Host, level: int) -> str:
    """The host notices a crash, and the more so the stronger the IC was."""
    assert ic.ice
    harm = inflict(scene, ic, level, stun=False, by=by)
    if scene.now(ic).dead:
        tally.raise_tally(scene, host, ic.ice.rating, f"{ic.name} crashed")
    return harm


def _hit_decker(scene: ShadowrunScene, by: Sheet, who: Sheet, host: Host, damage: Damage, level: int) -> str:
    """Any hit marks the icon, and black IC follows it through to the body."""
    icon = scene.change(who, icon=min(MONITOR, scene.now(who).icon + BOXES[level])).icon
    if level:
        scene.say(f"{who.name}'s icon", outcome="CRASHED" if icon == MONITOR else f"{icon} of {MONITOR}", tone="wound")
    outcome = f"icon {harm_text(level, stun=False)}" + ", CRASHED" * (icon == MONITOR)
    if by.ice and by.ice.black:
        against = power_less(damage, Term("hardening", (who.deck or Deck()).hardening))
        body = Test(who, "resist", f"{who.name}'s body resists", stat_term(who, "body"), against)
        outcome += f"; body {soak(scene, body, damage, by)}"
    if by.ice:
        tally.ice_strikes(scene, by.ice, host, who)
    if icon == MONITOR and scene.now(who).jacked_in:
        tally.dump(scene, who)
    return outcome


def dump_shock(scene: ShadowrunScene, who: Sheet, host: Host) -> None:
    """Stun at the Power of the Security Value, resisted with Willpower. The next icon starts whole."""
    scene.change(who, icon=0)
    if who.dead:
        return
    shock = Damage(host.security, level_of(COLORS[host.color].dump_shock), stun=True)
    label = f"{who.name} resists dump shock, {shock}"
    soak(scene, Test(who, "resist", label, stat_term(who, "willpower"), (Term("Power", shock.power),)), shock)
