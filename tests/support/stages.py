"""For every verb, commands that lead up to it in a demo and then run it. A verb with no entry here fails the tests."""

from attrs import evolve

from firefight.app.session import commands
from firefight.rules import resolve
from firefight.rules.engine.rule_set import rule_set_named
from firefight.rules.fight.site import Device
from firefight.saves.prep import prep_files
from support.commands import LIBRARIES

_AT_THE_WHEEL = "place #A 0; place van 0; drive #A van"
_SHARED = {
    "again": "attack #A #G; again",
    "attack": "attack #A #G",
    "next": "next",
    "settle": "settle",
    "init": "init",
    "hold": "hold #A",
    "step-in": "hold #A; step-in #A",
    "auto": "auto #G",
    "condition": "condition #A prone",
    "clear": "condition #A prone; clear #A prone",
    "shake-off": "condition #A prone; shake-off #A",
    "stand": "condition #A prone; stand #A",
    "act": "act #A shouts",
    "roll": "roll 2d6",
    "note": "note the lights flicker",
    "announce": "announce the lights flicker",
    "reveal": "hide #G; reveal #G",
    "hide": "hide #G",
    "wound": "wound #G 2",
    "stun": "stun #G 2",
    "heal": "wound #G 2; heal #G 1",
    "rest": "stun #G 2; rest #G",
    "recover": "wound #G 2; recover #G heal",
    "set": "set #A body 5",
    "add": "add guard",
    "enter": "add guard reserve=yes; enter guard",
    "remove": "remove #G",
    "place": "place #A 3",
    "move": "move #A 2 toward=#G",
    "open": "open #A front door",
    "close": "set 'front door' state open; close #A front door",
    "switch": "switch #A siren",
    "alert": "set #G alerted no; alert #G",
    "timer": "timer the van leaves rounds=2",
    "light": "light dim",
    "smoke": "smoke mist",
    "flee": "flee #G",
    "surrender": "surrender #G",
    "surprise": "surprise #G",
    "ambush": "ambush #A #G",
    "give": "place #A 0; place #C 0; give #A #C grenade count=1",
    "take": "place #A 0; place #G 0; set #G dead yes; take #A #G all",
    "loot": "set #G dead yes; loot",
    "pick-up": "set #A weapons.1.dropped yes; pick-up #A",
    "award": "award crew 200 cash",
    "carry": "place #A 0; place #C 0; carry #A #C",
    "put-down": "place #A 0; place #C 0; carry #A #C; put-down #A",
    "speed-up": f"{_AT_THE_WHEEL}; speed-up #A",
    "brake": f"{_AT_THE_WHEEL}; set van speed 30; brake #A",
    "stunt": f"{_AT_THE_WHEEL}; stunt #A",
    "chase": f"{_AT_THE_WHEEL}; add van; place 'van 2' 50; chase #A 'van 2'",
    "aim": "aim #A",
    "reload": "reload #A",
    "downtime": "wound #A 1; downtime 2",
    "drive": "place #A 0; place van 0; drive #A van",
    "get-in": "place #A 0; place van 0; get-in #A van",
    "get-out": "place #A 0; place van 0; get-in #A van; get-out #A",
}
_IN_THE_NET = "system Annex int=6; add Decker ref=6 body=5 int=8 side=crew"
_CYBERPUNK = {
    "use": "use #A combat drug",
    "check": "check #A awareness vs 15",
    "cover": "cover #A 10",
    "damage": "damage #G 3d6",
    "blast": "blast #A #G damage=4d6",
    "unjam": "set #A jammed yes; unjam #A",
    "drop": "drop #A",
    "fast-draw": "fast-draw #A",
    "suppress": "suppress #A #G",
    "cross": "suppress #A; cross #G",
    "grapple": "place #G 0; place #A 1; grapple #A #G",
    "escape": "condition #A grappled by=#G; escape #A",
    "dodge": "dodge #A",
    "parry": "parry #A",
    "save": "save #G stun",
    "stabilize": "place #A 0; place #C 0; wound #A 14; stabilize #C #A",
    "first-aid": "place #A 0; place #C 0; wound #A 3; first-aid #C #A",
    "trauma-team": "trauma-team #A",
    "revive": "set #A dead yes; revive #A",
    "control": f"{_AT_THE_WHEEL}; control #A",
    "ram": f"{_AT_THE_WHEEL}; ram #A #G speed=40",
    "crash": "crash van speed=40",
    "system": "system Annex int=6",
    "hack": f"{_IN_THE_NET}; hack decker annex find",
    "jack-in": f"{_IN_THE_NET}; jack-in decker annex",
    "jack-out": f"{_IN_THE_NET}; jack-in decker annex; jack-out decker",
}
_SHADOWRUN = {
    "use": "stun #A 3; use #A stim patch",
    "check": "check #A firearms vs 4",
    "cover": "cover #A partial",
    "damage": "damage #G 9M",
    "blast": "blast #A #G",
    "cast": "cast heron #G",
    "drop": "cast heron heron spell=stoneskin; drop heron",
    "spot": "cast heron heron spell=unseen; spot #G heron",
    "spell-defense": "spell-defense heron 3",
    "conjure": "conjure heron water force=2",
    "service": "service cinder",
    "banish": "banish heron cinder",
    "perceive": "perceive heron",
    "project": "project heron",
    "manifest": "manifest cinder",
    "power": "place cinder 1; power cinder #A",
    "escape": "condition #A engulfed by=cinder; escape #A",
    "first-aid": "wound heron 3; first-aid #A heron",
    "control": f"{_AT_THE_WHEEL}; control #A speed=20",
    "ram": f"{_AT_THE_WHEEL}; set van speed 30; ram #A #G",
    "order": "order gimbal wasp",
    "crash": "crash van speed=40",
    "system": "system green-5",
    "hack": "hack null depot find",
    "jack-in": "jack-out null; jack-in null depot",
    "jack-out": "jack-out null",
    "logoff": "logoff null",
    "stall": "set depot trace 3; stall null",
    "load": "set null matrix.crashed spoof; load null",
    "release": "set null matrix.suppressed 4; release null",
}
_DEMOS = {"cyberpunk": "getaway", "cyberpunk-2020": "getaway", "shadowrun": "warehouse"}


def staged(rules, verb):
    """A fight in which the verb can be run, and the action that runs it."""
    fight = prep_files.load(prep_files.example(_DEMOS[rules])).encounter
    fight = evolve(fight, rules=rules, settings=rule_set_named(rules).settings(), seed=1)
    fight = evolve(fight, devices=(Device(name="Front door", kind="door"), Device(name="Siren", kind="alarm")))
    *before, last = (_SHARED | (_SHADOWRUN if rules == "shadowrun" else _CYBERPUNK))[verb].split("; ")
    for line in ("init", *before):
        fight = resolve(fight, commands.parse(fight, line), shelves=LIBRARIES[rules]).encounter
    action = commands.parse(fight, last)
    assert action.verb == verb
    return fight, action
