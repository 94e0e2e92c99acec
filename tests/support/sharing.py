"""The headless app sharing a fight, and phones that speak plain HTTP to it."""

import asyncio
import json
from contextlib import asynccontextmanager

from aiohttp import ClientSession

from firefight.app.web.share_address import ShareAddress
from support.screen import playing

CREW = """\
name = "Crossfire"
rules = "cyberpunk"
settings = { dice = "players" }

[[combatant]]
name = "Ganger"
count = 4
stats = { ref = 5, body = 6 }
skills = { handgun = 3 }
weapons = [{ name = "Pistol", damage = "2d6+1", shots = 12 }]
""" + "".join(
    f"""
[[combatant]]
name = "{name}"
side = "crew"
stats = {{ ref = 9, body = 8, luck = 5 }}
skills = {{ smg = 5, dodge = 3 }}
armor = [{{ name = "Jacket", sp = 14, covers = ["body", "arms"] }}]
weapons = [{{ name = "SMG", skill = "smg", damage = "2d6+3", shots = 30, rof = 30 }}]
"""
    for name in ("Rook", "Vex", "Mako", "Stitch")
)
IN_ORDER = "init rook=10 vex=9 mako=8 stitch=7 ganger=1"


class Phone:
    def __init__(self, screen, http, link):
        self.screen, self.http, self.link = screen, http, link
        self.stream = None

    async def get(self, what="view.json", **headers):
        async with self.http.get(f"{self.link}/{what}".rstrip("/"), headers=headers) as reply:
            await reply.read()
            return reply

    async def view(self):
        return await (await self.get()).json()

    async def you(self):
        return (await self.view())["you"]

    async def post(self, what, headers=None, **filled):
        """The status and the words of the reply."""
        pairs = [(name, one) for name, words in filled.items() for one in (words if type(words) is list else [words])]
        async with self.http.post(f"{self.link}/{what}", data=pairs, headers=headers) as reply:
            said = reply.status, await reply.text()
        await self.screen.settle()
        return said

    async def take(self, name):
        status, secret = await self.post("take", name=name)
        assert status == 200, secret
        return Phone(self.screen, self.http, f"{self.link.rpartition('/')[0]}/{secret}")

    async def answer(self, way, **filled):
        return await self.post("answer", **{"ticket": (await self.you())["ticket"], "way": way, **filled})

    async def roll(self, *faces):
        assert await self.answer("faces", face=[*faces]) == (200, "")

    async def propose(self, verb, **filled):
        you = await self.you()
        label = next((offer["label"] for offer in you["offers"] if offer["verb"] == verb), verb)
        return await self.post("propose", **{"ticket": you["ticket"], "offer": label, **filled})

    async def listen(self):
        self.stream = await self.http.get(f"{self.link}/events")
        parts = await self.news()
        await self.screen.settle()
        return parts

    async def news(self):
        """The next parts that are sent, or None once the stream has ended."""
        async with asyncio.timeout(30):
            async for line in self.stream.content:
                if line.startswith(b"data: ") and (parts := json.loads(line[6:])):
                    return parts
        return None


@asynccontextmanager
async def shared(fight, public_url="", port=0, **options):
    """The GM's screen once `P` and Esc are pressed, and a phone on the table link."""
    async with playing(fight, **options) as screen, ClientSession(read_bufsize=2**22) as http:
        screen.app.stack.phones.address = ShareAddress(port=port, public_url=public_url)
        await screen.type("P<escape>")
        seating = screen.app.stack.phones.sharing.seating
        yield screen, Phone(screen, http, f"http://127.0.0.1:{seating.port}/{seating.secret}")
