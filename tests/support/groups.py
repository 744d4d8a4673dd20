"""People who play over a real server, each with a program and a phone of one identity."""

import io
import re
from hashlib import sha256

from PIL import Image

from gamenight.engine.art.photos import prepare_photo
from tests.support.ssh import in_step


def noisy_photo(rng):
    """The file that is sent, and the bytes that the server keeps of it."""
    Image.frombytes("RGB", (24, 16), rng.randbytes(24 * 16 * 3)).save(sent := io.BytesIO(), "PNG")
    return sent.getvalue(), prepare_photo(sent.getvalue()).jpeg


class Guest:
    def __init__(self, clients, phones, name):
        self.clients, self.phones, self.name = clients, phones, name
        self.words, self.photos, self.code = [], [], None
        """What they have written, and the photos that they have brought."""

    @property
    def digests(self):
        return [sha256(each).hexdigest() for each in self.photos]

    async def connect(self, command="json"):
        self.program = await self.clients.program(self.name, command, key=None)
        if self.code:
            await self.program.ask("rejoin", code=self.code)
        else:
            self.code = self.program.hello["rejoin"]
            await self.program.ask("name", name=self.name)
        return self

    async def on_a_phone(self, path):
        phone = self.phones(self.clients)
        await phone.http.get("/")
        assert (await phone.http.post("/rejoin", data={"code": self.code})).ok
        return await phone.open(path)

    async def bring(self, rng, photos=3):
        """The phone takes the seat over for that, and the program takes it back."""
        table = self.program.state["table"]
        phone = await self.on_a_phone(f"/{table}")
        for _ in range(photos):
            sent, kept = noisy_photo(rng)
            query = {"table": table, "caption": self.new_words()}
            assert (await phone.http.post("/photo", params=query, data=sent)).ok
            self.photos.append(kept)
        await self.program.ask("join", table=table)
        await self.program.ask("add_question", text=self.new_words())
        await phone.socket.close()

    def new_words(self):
        self.words.append(f"Secret{self.name}{len(self.words)}x")
        return self.words[-1]


async def sit_down(guests, game, **options):
    host, *others = (each.program for each in guests)
    code = (await host.ask("new", game=game, options=options))["table"]
    for program in others:
        await program.ask("join", table=code)
    if game == "life-style":
        await host.ask("set_sharing")
    await in_step([host, *others])
    return code


def found_in(received, secrets):
    return [
        each for each in secrets if re.search(rf"(?<![A-Z]){re.escape(each)}(?![A-Z])", received)
    ]
