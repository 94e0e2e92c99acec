"""The program is killed at any moment of a shared fight."""

import json
import random
import sys
import time
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from firefight.saves.campaigns import seating
from firefight.saves.store.fight import Fight
from support.fights import named, saved
from support.sharing import CREW, IN_ORDER
from support.terminal import Terminal

KILLS = 4


def ask(link, what, **form):
    address = urlsplit(link)
    connection = HTTPConnection(address.hostname, address.port, timeout=30)
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    connection.request("POST" if form else "GET", f"{address.path}/{what}", urlencode(form) or None, headers)
    return connection.getresponse()


def test_what_a_phone_was_shown_is_saved_and_its_seat_is_kept(tmp_path, home):
    path, chance, secret = saved(tmp_path, IN_ORDER, text=CREW), random.Random(1), ""
    for kill in range(KILLS):
        with Terminal([sys.executable, "-m", "firefight.app", path, "--share", "--port", "0"]) as gm:
            gm.wait_for("Sharing at")
            table = seating.links(path)["table"]
            secret = secret or ask(table, "take", name="Rook").read().decode()
            seat = f"{table.rpartition('/')[0]}/{secret}"
            listening = ask(seat, "events")
            gm.send("".join(f":set rook skills.smg {n}\r:announce call {kill}.{n}\r" for n in range(1, 40)))
            gm.wait_for(f"call {kill}.")
            for _ in range(chance.randrange(3)):
                next(gm.chunks(0.1), None)
            told = json.load(ask(seat, "view.json"))
            time.sleep(chance.random() / 20)
            gm.child.kill(9)
            gm.wait_for_exit()
            listening.close()
        with Fight.open(path) as fight:
            assert (told["you"]["name"], fight.notices) == ("Rook", [])
            assert f"call {kill}." in told["log"][-1]
            assert told["log"][-1] in fight.players_log(100)
            while fight.place.step > 1:
                fight.undo()
            assert named(fight.encounter, "Rook").skills["smg"] == 5
    assert not (home / "bugs.log").exists()
