"""What the log and the players are told of an attack. No rule is decided here."""

from collections.abc import Sequence

from firefight.rules.fight.roster import names
from firefight.rules.shadowrun.checks.success_test import Result, successes_text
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
        scene.say(
            f"The pool alone scores {successes_text(resisted.from_pool, scored.successes)}", outcome="a clean miss"
        )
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


def blow(
    scene: ShadowrunScene, winner: Sheet, loser: Sheet, damage: Damage, scores: tuple[int, int], level: int
) -> None:
    """`scores` are the winner's successes and the loser's."""
    lands = f"{winner.name} lands {damage if damage.level else 'a blow'} with {successes_text(*scores)}"
    staging(scene, lands, damage.level, level)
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
    staging(scene, f"{damage} with {successes_text(scored)}", damage.level, level)


def staging(scene: ShadowrunScene, why: str, base: int, level: int) -> None:
    moved = f"{LEVELS[base]} staged {'up' if level > base else 'down'} to {LEVELS[level]}"
    scene.say(why, outcome=moved if level != base else f"stays {LEVELS[base]}" if base else "")


def net(scene: ShadowrunScene, attack: Result, resist: Result, base: int, level: int) -> None:
    """What cannot harm its target has no level, and nothing to stage."""
    if base:
        staging(scene, successes_text(attack.successes, resist.successes).capitalize(), base, level)


def closing(scene: ShadowrunScene, headline: int, targets: Sequence[Sheet], results: Sequence[str], *more: str) -> None:
    """Finish the headline with how each target fared."""
    for target, result in zip(targets, results, strict=True):
        if target.crew and result.startswith("HIT") and not scene.now(target).harm_since(target):
            scene.tell(f"{target.name} takes no damage", target)
    if len(targets) > 1:
        results = [f"{target.name} {result}" for target, result in zip(targets, results, strict=True)]
    now = [scene.now(target) for target in targets]
    wounded = any(new.wounds > old.wounds for old, new in zip(targets, now, strict=True))
    stunned = any(new.stun > old.stun for old, new in zip(targets, now, strict=True))
    scene.conclude(headline, "; ".join((*results, *more)), "wound" if wounded else "stun" if stunned else "plain")
