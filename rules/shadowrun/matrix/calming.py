"""A host that is left alone calms down. The next decker starts from what is left."""

from firefight.rules.engine.arrivals import take_out
from firefight.rules.schema import limits
from firefight.rules.schema.words import counted, key
from firefight.rules.shadowrun.checks.success_test import plain_dice
from firefight.rules.shadowrun.sheet.character import ShadowrunScene
from firefight.rules.shadowrun.sheet.host import Host

EVERY = {"green": 5, "orange": 10, "red": 15}
"""After an alert, the minutes in which it loses 1d6 of tally."""


def calm(scene: ShadowrunScene, host: Host, minutes: int) -> None:
    if scene.encounter.deckers(host) or not (host.tally or host.stance != "quiet"):
        scene.change_system(host, alone_for=0, resets_after=0)
        return
    alone, tally = host.alone_for + minutes, host.tally
    if host.stance != "quiet" and host.color in EVERY:
        while tally and alone >= EVERY[host.color]:
            tally = max(0, tally - plain_dice(scene, None, "roll", 1, f"tally that {host.name} loses"))
            alone -= EVERY[host.color]
        host = scene.change_system(host, alone_for=alone if tally else 0)
    else:
        after = host.resets_after or plain_dice(
            scene, None, "roll", 2 if host.color == "blue" else 3, f"minutes until {host.name} resets"
        )
        waiting = alone < after
        tally = tally if waiting else 0
        host = scene.change_system(host, alone_for=alone if waiting else 0, resets_after=after if waiting else 0)
        if waiting:
            scene.say(f"{host.name} resets in {counted(after - alone, 'minute')}")
    if tally != host.tally or not tally:
        _fall_back(scene, host, tally)


def _fall_back(scene: ShadowrunScene, host: Host, tally: int) -> None:
    """IC and alerts end once the tally is below their steps, and those can fire again."""
    over = [event for event in host.events if event.at > tally and event.at in host.fired]
    standing = sorted(
        (event for event in host.events if event.at <= tally and event.stance), key=lambda event: event.at
    )
    stance = standing[-1].stance if standing else "quiet"
    modifier = limits.clamped(host.modifier - sum(event.modifier for event in over), limits.RATING)
    fired = tuple(at for at in host.fired if at <= tally)
    calmer = scene.change_system(
        host, tally=tally, stance=stance, fired=fired, modifier=modifier, trace=None, trace_rating=0
    )
    for event in over:
        launched = [
            who
            for who in scene.combatants
            if who.ice and who.jacked_in == host.id and key(who.ice.name) == key(event.ice)
        ]
        take_out(scene, launched[-1:])
    scene.say(f"{host.name} calms down", outcome=f"tally {tally}, {calmer.stance_text()}", tone="good")
