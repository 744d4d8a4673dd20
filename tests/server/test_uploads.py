"""Photos on their way from a phone: slow ones, endless ones, and ones that cannot be read."""

import asyncio
import io
import os
import sys
from functools import partial

import psutil
import pytest
from PIL import Image

from gamenight.server.web import uploads
from tests.support.browser import seated
from tests.support.process import SAMPLES
from tests.support.ssh import PATIENCE, eventually

NEVER = 100 * PATIENCE


def photo(colour="red", size=(40, 30), mode="RGB"):
    Image.new(mode, size, colour).save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


@pytest.fixture
async def player(web, phones):
    """Seats a phone at a table that takes photos."""
    code = (await (ann := await web.program("ann")).ask("new", game="life-style"))["table"]
    await ann.ask("set_sharing")
    return lambda name="Dot": seated(phones(web), code, name)


@pytest.fixture
async def begin(web):
    """Starts an upload with no Content-Length. It sends what is put in its queue, up to a None."""
    posts = []

    async def begin(phone, first, caption=""):
        async def body():
            while chunk := await chunks.get():
                yield chunk

        (chunks := asyncio.Queue()).put_nowait(first)
        arriving = web.site._pages._uploads._arriving
        earlier = set(arriving.values())
        posts.append(asyncio.create_task(send(phone, body(), caption)))
        await eventually(lambda: set(arriving.values()) - earlier or posts[-1].done())
        return chunks, posts[-1]

    yield begin
    for post in posts:
        post.cancel()
    await asyncio.gather(*posts, return_exceptions=True)


async def send(phone, data, caption=""):
    async with asyncio.timeout(PATIENCE):
        response = await phone.http.post("/photo", data=data, params={"caption": caption})
        return response.status, await response.text()


def captions(web):
    return [each.text for each in next(iter(web.evening.lobby)).record.brought]


async def helper_process(web):
    return psutil.Process(await web.site._pages._uploads._worker.make(os.getpid))


async def test_a_quiet_upload_is_dropped_with_a_line(web, player, begin, monkeypatch):
    monkeypatch.setattr(uploads, "IDLE_SECONDS", 0.01)
    _, post = await begin(await player(), photo()[:20])
    line = "That file was not added: it stopped arriving. Check your connection, and try again."
    assert await post == (400, line)
    assert captions(web) == []


async def test_a_broken_upload_frees_its_place(web, player, begin, monkeypatch):
    monkeypatch.setattr(uploads, "IDLE_SECONDS", NEVER)
    _, post = await begin(await player(), photo()[:20])
    post.cancel()
    await eventually(lambda: not web.site._pages._uploads._arriving)
    assert captions(web) == []


async def test_quiet_phones_give_up_their_places(web, player, begin, monkeypatch):
    monkeypatch.setattr(uploads, "IDLE_SECONDS", NEVER)
    quiet = [await begin(await player(f"Quiet {n}"), b"x") for n in range(uploads.AT_ONCE)]
    chunks, post = await begin(await player(), photo(), "Mine")
    chunks.put_nowait(None)
    assert web.site._pages._uploads._places.locked()
    monkeypatch.setattr(uploads, "IDLE_SECONDS", 0.5)
    for last_words, _ in quiet:
        last_words.put_nowait(b"x")
    assert (await post, captions(web)) == ((200, ""), ["Mine"])
    assert ["stopped arriving" in (await each)[1] for _, each in quiet] == [True] * len(quiet)


async def test_a_new_upload_replaces_that_players_old_one_only(web, player, begin, monkeypatch):
    monkeypatch.setattr(uploads, "IDLE_SECONDS", NEVER)
    dot, data = await player(), photo("blue")
    rest, others = await begin(await player("Eve"), data[:20], "Eve's")
    _, old = await begin(dot, data[:20], "Old")
    assert await send(dot, photo(), "New") == (200, "")
    assert await old == (400, "That file was not added: you sent another before it had arrived.")
    rest.put_nowait(data[20:])
    rest.put_nowait(None)
    assert (await others, captions(web)) == ((200, ""), ["New", "Eve's"])


async def test_a_photo_that_has_arrived_is_not_replaced(web, player, monkeypatch):
    worker, jobs, go_on = web.site._pages._uploads._worker, [], asyncio.Event()

    async def make_later(job):
        jobs.append(job)
        await go_on.wait()
        return job()

    monkeypatch.setattr(worker, "make", make_later)
    phone = await player()
    first = asyncio.create_task(send(phone, photo("red"), "First"))
    await eventually(lambda: jobs)
    second = asyncio.create_task(send(phone, photo("blue"), "Second"))
    await eventually(lambda: jobs[1:] or second.done())
    go_on.set()
    await asyncio.gather(first, second)
    assert captions(web) == ["First", "Second"]


async def test_an_upload_of_no_stated_length_stops_at_the_limit(player, begin, monkeypatch):
    monkeypatch.setattr(uploads, "IDLE_SECONDS", NEVER)
    monkeypatch.setattr(uploads, "LARGEST_FILE", 2**20)
    chunks, post = await begin(await player(), bytes(2**20))
    chunks.put_nowait(b"x")
    assert "it is larger than 1 MB" in (await post)[1]


async def test_a_caption_that_is_too_long_is_cut_and_the_photo_is_kept(web, player):
    assert await send(await player(), photo(), "Weihnachtsmarkt in Nürnberg 2023") == (200, "")
    assert captions(web) == ["Weihnachtsmarkt in Nürnberg"]


async def test_a_second_attempt_at_a_photo_that_arrived_is_no_fault(web, player):
    http = (await player()).http
    answers = [await http.post(f"/photo?attempt={n}", data=photo()) for n in (1, 2, 1)]
    assert ([each.status for each in answers], captions(web)) == ([200, 200, 400], [""])


async def test_a_photo_goes_only_to_the_table_that_it_was_chosen_for(web, player):
    answer = await (await player()).http.post("/photo?table=AAAA", data=photo())
    assert (answer.status, answer.headers["Retry-After"], captions(web)) == (400, "1", [])


async def test_an_iphones_photo_is_added(web, player):
    assert await send(await player(), (SAMPLES / "sideways.heic").read_bytes()) == (200, "")
    assert len(captions(web)) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps another process's memory")
async def test_a_photo_that_does_not_fit_in_memory_gets_a_line(web, player):
    phone = await player()
    assert await send(phone, photo("red")) == (200, "")
    helper = await helper_process(web)
    helper.rlimit(psutil.RLIMIT_AS, (helper.memory_info().vms + 100 * 2**20,) * 2)
    status, line = await send(phone, photo(0, (7500, 7500), "1"))
    assert (status, "not enough memory for this photo" in line) == (400, True)
    assert await send(phone, photo("blue")) == (200, "")


async def test_a_photo_is_added_after_the_helper_process_died_while_idle(web, player):
    (helper := await helper_process(web)).kill()
    await asyncio.to_thread(helper.wait, PATIENCE)
    assert await send(await player(), photo()) == (200, "")


async def test_a_photo_that_kills_the_helper_process_gets_a_line(web, player, monkeypatch):
    make = web.site._pages._uploads._worker.make
    monkeypatch.setattr(
        web.site._pages._uploads._worker, "make", lambda _: make(partial(os._exit, 1))
    )
    line = "That file was not added: the server could not read it. Try a smaller copy."
    assert await send(await player(), photo()) == (400, line)
