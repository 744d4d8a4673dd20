"""Each file that is chosen on a phone ends as a thumbnail, or as a reason that stays to be read."""

import io

import pytest
from PIL import Image

from gamenight.engine.session import commands as c
from tests.support.browser import assert_accessible, come_in, open_page, press
from tests.support.evening import seen
from tests.support.process import SAMPLES
from tests.support.ssh import eventually

pytestmark = pytest.mark.slow


def jpeg(colour, size=(3000, 2000), mode="RGB", **options):
    Image.new(mode, size, colour).save(saved := io.BytesIO(), "JPEG", **options)
    return saved.getvalue()


@pytest.fixture
async def host(web):
    (host,) = web.evening.table(players=1, start=False)
    host.do(c.SetSharing())
    return host


@pytest.fixture
async def page(web, host, browser):
    return await come_in(await open_page(browser, f"{web.url}/{seen(host).code}"), "Ben")


async def open_the_picker(page):
    async with page.expect_file_chooser() as opening:
        await press(page, "Add your photos")
    chooser = await opening.value
    return lambda **files: chooser.set_files(
        [{"name": name, "mimeType": "image/jpeg", "buffer": data} for name, data in files.items()]
    )


def photos(host):
    brought = host.at_table.table.record.brought
    return [Image.open(io.BytesIO(host.services.journal.photo(each.photo))) for each in brought]


async def test_of_six_files_the_good_become_thumbnails_and_each_bad_one_has_its_reason(host, page):
    good = jpeg("red")
    await (await open_the_picker(page))(
        red=good, notes=b"Milk, eggs", empty=b"", again=good, cut=good[:300], blue=jpeg("blue")
    )
    await page.get_by_role("button", name="OK").wait_for()
    assert await page.locator("#uploads b").inner_text() == "2 of 6 added"
    assert await page.locator("#uploads bdi").all_inner_texts() == [
        "notes",
        "empty",
        "again",
        "cut",
    ]
    reasons = await page.locator("#uploads .bad").all_inner_texts()
    assert ["damaged" in each for each in reasons] == [True, True, False, True]
    assert await page.locator(".own-photo img").count() == 2
    await assert_accessible(page)
    host.do(c.Start())
    await page.locator(".piles").wait_for()
    assert await page.get_by_text("already").is_visible(), "the reasons outlast the picker"


async def test_a_photo_is_shrunk_upright_and_without_its_metadata_before_it_is_sent(
    host, page, tmp_path
):
    (exif := Image.Exif()).update({0x010F: "Secret camera", 0x0112: 6})
    (motion_photo := tmp_path / "a.jpg").write_bytes(jpeg("red", exif=exif) + bytes(21 * 2**20))
    async with page.expect_file_chooser() as opening:
        await press(page, "Add your photos")
    async with page.expect_request("**/photo?*") as sending:
        await (await opening.value).set_files(motion_photo)
    await page.get_by_text("1 of 1 added").wait_for()
    assert int(await (await sending.value).header_value("content-length")) < 2**20
    assert [(each.size, dict(each.getexif())) for each in photos(host)] == [((853, 1280), {})]


async def test_any_phones_camera_is_taken(host, page):
    heic = (SAMPLES / "sideways.heic").read_bytes()
    await (await open_the_picker(page))(huge=jpeg(90, (16320, 12240), "L"), iphone=heic)
    await page.get_by_text("2 of 2 added").wait_for()
    assert photos(host)[0].size == (1280, 960)


async def test_photos_wait_for_the_link_and_try_again(web, host, page):
    choose = await open_the_picker(page)
    await page.context.set_offline(True)
    ((socket,),) = web.site.sockets.values()
    socket.close()
    await page.get_by_text("Waiting for the server").wait_for()
    await choose(red=jpeg("red"), blue=jpeg("blue"))
    await page.get_by_text("0 of 2 added").wait_for()
    await page.route("**/photo?*", lambda route: route.abort(), times=2)
    await page.context.set_offline(False)
    await page.get_by_text("2 of 2 added").wait_for()
    assert len(photos(host)) == 2


async def test_each_photo_has_its_own_caption_and_can_be_removed(host, page):
    await (await open_the_picker(page))(red=jpeg("red"), blue=jpeg("blue"))
    await page.get_by_text("2 of 2 added").wait_for()
    first, second = (
        await page.locator(".own-photo").get_by_label("A caption, of up to 28 letters").all()
    )
    await first.press_sequentially("<i>Weihnachtsmarkt in Nürnberg 2023")
    await second.fill("Gran")
    await second.press("Enter")
    table = host.at_table.table
    await eventually(lambda: table.record.brought[1].text)
    assert [each.text for each in table.record.brought] == ["<i>Weihnachtsmarkt in Nürnbe", "Gran"]
    await press(page, "Remove it")
    await eventually(lambda: [each.text for each in table.record.brought] == ["Gran"])


async def test_a_report_that_lies_over_the_game_goes_by_itself(host, page):
    await (await open_the_picker(page))(red=jpeg("red", (60, 40)), notes=b"Milk, eggs")
    await page.get_by_role("button", name="OK").wait_for()
    await page.clock.install()
    host.do(c.Start())
    await page.locator("#uploads-home #uploads").wait_for()
    await page.clock.fast_forward(5000)
    assert await page.get_by_text("1 of 2 added").is_visible()
    await page.clock.fast_forward(5000)
    assert await page.locator("#uploads").is_hidden()
