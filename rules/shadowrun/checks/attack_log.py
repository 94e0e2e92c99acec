"""What the log and the players are told of an attack. No rule is decided here."""

from collections.abc import Sequence

from firefight.rules.fight.roster import names
from firefight.rules.schema.words import counted
from firefight.rules.shadowrun.checks.success_test import Result
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.damage_codes import LEVELS, MISS, Damage


def opening(scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet], means: str, bullets: int = 1) -> int:
    return scene.headline(f"{who.name} > {names(targets)}, {means}" + (f", {bullets} rounds" if bullets > 1 else ""))


def shot(
    scene: ShadowrunScene, who: Sheet, target: Sheet, scored: Result, resisted: Result, base: int, level: int
) -> str:
    """Log a shot, and return its word for the headline."""
    scene.tell(f"{who.name} {'misses' if level == MISS else 'hits'} {target.name}", who, target)
    if not scored.successes:
        return "MISS"
    if level == MISS:
        scene.say(f"The pool alone scores {resisted.from_pool} against {scored.successes}", outcome="a clean miss")
        return "CLEAN MISS"
    scene.score("hits", 1, who, target)
    net(scene, scored, resisted, base, level)
    return "HIT"


def spell(
    scene: ShadowrunScene, who: Sheet, target: Sheet, scored: Result, resisted: Result, base: int, level: int
) -> str:
    scene.tell(f"{who.name}'s spell {'fails against' if level == MISS else 'hits'} {target.name}", who, target)
    if level == MISS:
        return "RESISTED" if scored.successes else "FAILS"
    scene.score("hits", 1, who, target)
    net(scene, scored, resisted, base, level)
    return "HIT"


def blow(scene: ShadowrunScene, winner: Sheet, loser: Sheet, damage: Damage, margin: int, level: int) -> None:
    staging(scene, f"{winner.name} lands {damage if damage.level else 'a blow'}, net {margin}", damage.level, level)
    scene.tell(f"{winner.name} strikes {loser.name}", winner, loser)
    scene.score("hits", 1, winner, loser)


def caught(scene: ShadowrunScene, who: Sheet, target: Sheet) -> None:
    scene.tell(f"{who.name}'s blast catches {target.name}", who, target)
    scene.score("hits", 1, who, target)


def countered(scene: ShadowrunScene, who: Sheet, target: Sheet) -> None:
    scene.tell(f"{who.name} attacks {target.name}, and is countered", who, target)


def miss(scene: ShadowrunScene, headline: int, who: Sheet, target: Sheet, word: str = "MISS") -> None:
    scene.tell(f"{who.name} misses {target.name}", who, target)
    scene.conclude(headline, word, "plain")


def icon_hit(scene: ShadowrunScene, who: Sheet, target: Sheet, damage: Damage, scored: int, level: int) -> None:
    scene.tell(f"{who.name} hits {target.name}", who, target)
    scene.score("hits", 1, who, target)
    staging(scene, f"{damage} with {successes(scored)}", damage.level, level)


def successes(count: int) -> str:
    return counted(count, "success", "successes")


def staging(scene: ShadowrunScene, why: str, base: int, level: int) -> None:
    scene.say(why, outcome=f"{LEVELS[base]} staged to {LEVELS[level]}" if level != base else f"stays {LEVELS[base]}")


def net(scene: ShadowrunScene, attack: Result, resist: Result, base: int, level: int) -> None:
    """Diceless, the first success on each side only gets the test passed, so the extras are compared."""
    margin = attack.successes - resist.successes
    if attack.diceless and resist.diceless and margin >= 0:
        why = f"{attack.successes - 1} extra, {resist.successes - 1} cancelled"
    else:
        why = f"{successes(attack.successes)} against {resist.successes}"
    staging(scene, f"{why}, net {margin}", base, level)


def closing(scene: ShadowrunScene, headline: int, targets: Sequence[Sheet], results: Sequence[str], *more: str) -> None:
    """Finish the headline with how each target fared."""
    if len(targets) > 1:
        results = [f"{target.name} {result}" for target, result in zip(targets, results, strict=True)]
    now = [scene.now(target) for target in targets]
    wounded = any(new.wounds > old.wounds for old, new in zip(targets, now, strict=True))
    stunned = any(new.stun > old.stun for old, new in zip(targets, now, strict=True))
    scene.conclude(headline, "; ".join((*results, *more)), "wound" if wounded else "stun" if stunned else "plain")
