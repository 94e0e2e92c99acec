"""Take the manual's pictures from the real program: python docs/pictures/make.py"""

import os
import subprocess
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from firefight.saves.prep.prep_files import example

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent.parent / "tests"))

from support import phones  # noqa: E402
from support.terminal import Terminal  # noqa: E402

FIREFIGHT = (sys.executable, "-m", "firefight.app")
WIDE, TALL = 12, 23
FONTS = {bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 20) for bold in (False, True)}
HEIST = (
    "init rook=24 vex=19 mako=16 stitch=11 brick=17 ganger=13",
    "attack rook ganger1 bullets=10 @attack=6,4 @hits=2 @damage=3,2,4,1 @stun=8",
    "next",
    "hack vex annex 'kill the lights' program=sleaze @hack=5,1",
    "hack vex annex 'swing the crane' @hack=6,1 @init=3",
    "next",
    "attack brick rook @attack=6,5 @damage=6,6,5,5 @stun=2",
    "stun rook 2",
    "condition ganger2 prone rounds=2",
    "next",
)
FIELD = (
    *("place crew 0", "place ganger 30", "place brick 34", "cover ganger 10 covers=legs,body", "light dim"),
    *("init rook=24 vex=9 mako=26 stitch=11 brick=17 ganger=13", "move mako toward=brick", "next"),
    *("condition ganger2 on fire", "condition ganger3 prone"),
)
TOWER = ("init", "hack vex tower loop the lobby camera @hack=5,1", "hack vex tower open the front door @hack=4,4")
OWN_RULE = "set fight formulas wounds 'usual + 2'"
FORMULA = ",\rwounds\r if range == 'close' else usual"
EXTRACTION = ("init sable=21 wren=9 glitch=14 guard=8", "wound foreman 3", "stun wren 1", "set freight tally 2")
STAT_BLOCK = """Moth
B3 Q4 S2 C5 I5 W6 E6 M6 R4
Skills: Sorcery 6, Firearms 2
Spells Known: Fireball 5
Gear: Tern Compact (Light Pistol, 18-clip, SA, 6L), Boot knife, Lined coat [4/2], radio
Hobbies: Chess 4

Rotor Drone
Handling 4, Speed 65, Body 2, Armor 6, Pilot 2
"""


def fight(folder, name, commands, title=""):
    path = folder / f"{title or name}.toml"
    for arguments in (("new", path, "--from", example(name), "--seed", "1"), ("do", path, *commands)):
        subprocess.run([*FIREFIGHT, *arguments], check=True, stdout=subprocess.DEVNULL)
    return path


def picture(arguments, size, keys="", until=""):
    with Terminal([*FIREFIGHT, *arguments], size, NO_COLOR=None) as terminal:
        terminal.wait_for("q quit")
        for burst in keys.split("|"):  # many lines at once would be taken for a paste
            terminal.send(burst)
            terminal.settle()
        terminal.wait_for(until, 120)
        terminal.settle(0.7)
    cells = [(x * WIDE, y * TALL, terminal.screen.buffer[y][x]) for y in range(size[1]) for x in range(size[0])]
    image = Image.new("RGB", (size[0] * WIDE, size[1] * TALL))
    pen = ImageDraw.Draw(image)
    for x, y, cell in cells:
        pen.rectangle((x, y, x + WIDE, y + TALL), f"#{cell.bg}")
    for x, y, cell in cells:
        pen.text((x, y), cell.data, f"#{cell.fg}", FONTS[cell.bold])
    return image


def pages(path):
    """Two strips of four moments on a phone, and the TV."""

    def shot(page):
        page.wait_for_timeout(300)
        return Image.open(BytesIO(page.screenshot())).convert("RGB")

    with phones.chromium() as browser, phones.Gm(path, "--host", "127.0.0.1", "--port", "0") as gm:
        mako, rook = phones.joined(browser, gm, "Mako"), phones.joined(browser, gm, "Rook")
        shots = [shot(phones.opened(browser, gm.links["table"])), shot(mako)]
        tv = shot(phones.opened(browser, gm.links["table"], phones.TV))
        phones.tap(mako, "Propose it")
        gm.wait_for("Mako proposes")
        gm.send("\r")
        phones.tap(mako, "5")
        shots.append(shot(mako))
        gm.send("r:attack ganger3 rook\r")
        phones.asked(rook, "defend")
        shots.append(shot(rook))
        gm.send("\x1b")
        rook.locator(".asked").wait_for(state="detached")
        sheets = sheet_moments(browser, gm, shot, mako, rook)
    return {"phones": strip(shots), "sheets": strip(sheets), "tv": tv.resize((1280, 720), Image.Resampling.LANCZOS)}


def sheet_moments(browser, gm, shot, mako, rook):
    vex = phones.joined(browser, gm, "Vex")
    gm.send(":init rook=50 vex=45 mako=1 stitch=1\r")
    phones.tap(rook, "Fold or unfold the form")
    rook.locator(".sheet").evaluate("sheet => sheet.scrollIntoView()")
    shots = [shot(rook)]
    gm.send("n")
    vex.get_by_role("button", name="Propose it").wait_for()
    shots.append(shot(vex))
    gm.send(":attack ganger3 rook defense=aware mod=20 called=left-leg @attack=5,4 @damage=6,6,6\r")
    phones.asked(rook, "save")
    shots.append(shot(rook))
    gm.send("r:set mako dead yes\r")
    mako.get_by_role("button", name="Pick your next character").wait_for()
    return [*shots, shot(mako)]


def strip(shots):
    width, height = shots[0].size
    image = Image.new("RGB", (4 * width + 60, height), "gray")
    for index, one in enumerate(shots):
        image.paste(one, (index * (width + 20), 0))
    return image.reduce(2)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["FIREFIGHT_HOME"] = name
        heist, extraction = fight(folder, "heist", HEIST), fight(folder, "extraction", EXTRACTION)
        empty = folder / "A job.toml"
        subprocess.run([*FIREFIGHT, "new", empty, "--rules", "cyberpunk"], check=True, stdout=subprocess.DEVNULL)
        pictures = {
            "fight": picture([heist], (132, 40), "aer"),
            "field": picture([fight(folder, "heist", FIELD, "field")], (132, 40), "af"),
            "compact": picture([heist], (80, 24)),
            "shadowrun": picture([extraction], (80, 24), "ad"),
            "simulation": picture(
                [fight(folder, "heist", ["jack-out vex"], "prep")], (100, 24), "%+", "4,000 fights ─"
            ),
            "import": picture([extraction], (100, 26), f"\x1b[200~{STAT_BLOCK}\x1b[201~\t\t", "What was read"),
            "run": picture([fight(folder, "tower", TOWER)], (132, 44)),
            "formula": picture([fight(folder, "heist", [OWN_RULE], "ours")], (100, 24), FORMULA, "it gives"),
            "editor": picture([empty], (80, 24), "e|\r|Rook|\r|ref 8, body 7|\r|handgun 5|\r|heavy pistol|\r", "Heavy"),
            "players": picture(["watch", heist], (80, 24)),
        }
        pictures |= pages(fight(folder, "heist", (*HEIST, "reveal annex", "set fight dice players"), "shared"))
        sheet = pictures["themes"] = Image.new("RGB", (2 * 81 * WIDE, 3 * 25 * TALL), "gray")
        looks = [f'theme = "{theme}"' for theme in ("neon", "phosphor", "amber", "paper", "contrast")]
        for index, config in enumerate([*looks, "ascii = true"]):
            (folder / "config.toml").write_text(config)
            corner = (index % 2 * 81 * WIDE + WIDE // 2, index // 2 * 25 * TALL + TALL // 2)
            sheet.paste(picture([heist], (80, 24)), corner)
    for title, image in pictures.items():
        image.quantize(256, Image.Quantize.FASTOCTREE).save(HERE / f"{title}.png", optimize=True)


if __name__ == "__main__":
    main()
