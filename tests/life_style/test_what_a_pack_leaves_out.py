import json
import os
import shutil
import stat
import unicodedata
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile, ZipInfo

import pytest
from PIL import Image

from gamenight.engine import Refusal
from gamenight.engine.life_style.content.packs import listing
from gamenight.engine.life_style.content.packs.folder import read_pack
from gamenight.engine.life_style.content.packs.listing import Report
from tests.support.process import run

DETAILS = "imgName,fileChecksum,favorite,hidden,deleted,originalCreationDate\n"
ONE_HIDDEN = "Passed over 1 deleted or hidden photo."
ONE_ORIGINAL = "Passed over 1 original of an edited photo."
LONG = "The whole family at the top of the hill in June 2024"


class Photos:
    """A pack for a built-in category, where any number of photos play. Each has its own width."""

    def __init__(self, root, zipped):
        self.root, self.zipped, self.names = root, zipped, []
        self.folder = root / "Vacation"
        self.add("Kept.jpg")
        (root / "format.txt").write_text("1")

    def add(self, *names):
        for name in names:
            (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            Image.new("RGB", (20 + len(self.names), 20)).save(path, "JPEG")
            self.names.append(name)
        return self

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def path(self):
        return Path(shutil.make_archive(self.root, "zip", self.root)) if self.zipped else self.root

    def play(self, path=None):
        """The captions of the photos that play besides Kept.jpg, by the names of their files."""
        self.report = Report()
        pack = read_pack(path or self.path(), self.root.parent / "cache", print, self.report)
        sides = [side for card in pack.decks[0].pictures for side in (card.front, card.back)]
        shown = {self.names[_width(side) - 20]: side.caption for side in sides if side}
        assert shown.pop("Kept.jpg") == "Kept"
        return shown


def _width(picture):
    return Image.open(BytesIO(picture.art.jpeg.data)).width


@pytest.fixture(params=["folder", "zip"])
def pack(tmp_path, request):
    return Photos(tmp_path / "Ours", request.param == "zip")


@pytest.fixture
def on_disk(tmp_path):
    return Photos(tmp_path / "Ours", zipped=False)


@pytest.mark.parametrize(
    "name",
    [
        "Trash", "Bin", "TRASH (1)", "Locked Folder", "Recently Deleted", "Hidden", "#recycle",
        "#snapshot", "@Recycle", "$RECYCLE.BIN", "$Recycle.Bin", "RECYCLER", ".Trashes",
        ".Trash-1000", ".local", "files_trashbin", "Papierkorb", "Gesperrter Ordner", "Papelera",
        "Carpeta privada", "Corbeille", "Dossier verrouillé", "DOSSIER VERROUILLE\u0301", "Kosz",
        "Folder zablokowany", "回收站", "已锁定的文件夹", "КОРЗИНА", "ÇÖP KUTUSU",
        unicodedata.normalize("NFD", "ゴミ箱"), unicodedata.normalize("NFD", "휴지통"),
    ],
)  # fmt: skip
def test_a_bin_is_passed_over_and_counted_whoever_named_it(pack, name):
    pack.add(f"2024/{name}/Gone.jpg", f"2024/{name}/S-1-5/$R0.JPG").write(f"2024/{name}/a.ini", "")
    assert pack.play() == {}
    assert pack.report == Report([], [f"Passed over 2 deleted or hidden photos: 2 in {name}."])


def test_a_name_that_is_only_like_a_bins_plays(pack):
    names = ["Trash pickup day/A.jpg", "Hidden beaches/B.jpg", "Robin/C.jpg", "Trash.jpg"]
    assert set(pack.add(*names).play()) == set(names)
    assert pack.report == Report()


def test_a_hidden_file_is_counted_but_not_named_and_a_systems_own_is_neither(pack):
    pack.add(".trashed-1700000000-Gone.jpg", "._Kept.jpg", "@eaDir/a.jpg", "__MACOSX/Bin/._a.jpg")
    assert pack.play() == {}
    assert pack.report.notes == [ONE_HIDDEN]


def test_a_folder_that_android_hides_is_passed_over(pack):
    pack.add("Sent/A.jpg").write("Sent/.nomedia", "")
    assert pack.play() == {}
    assert pack.report.notes == ["Passed over 1 deleted or hidden photo: 1 in Sent."]


@pytest.mark.parametrize(
    "flag", [{"st_flags": stat.UF_HIDDEN}, {"st_file_attributes": stat.FILE_ATTRIBUTE_HIDDEN}]
)
def test_what_macos_or_windows_flags_as_hidden_is_passed_over(on_disk, monkeypatch, flag):
    def lstat(path):
        found = os.lstat(path)
        return SimpleNamespace(st_mode=found.st_mode, **flag) if path.stem == "Mine" else found

    monkeypatch.setattr(Path, "lstat", lstat)
    (on_disk.folder / "Link.jpg").symlink_to("Mine/A.jpg")
    assert on_disk.add("Mine.jpg", "Mine/A.jpg").play() == {}
    assert on_disk.report.notes == ["Passed over 2 deleted or hidden photos: 1 in Mine."]


def test_a_zip_keeps_the_hidden_flag(on_disk):
    on_disk.add("Mine.jpg", "Mine/A.jpg")
    with ZipFile(path := on_disk.root.with_suffix(".zip"), "w") as archive:
        for name in ("Kept.jpg", "Mine.jpg", "Mine/", "Mine/A.jpg"):
            holder, file = ZipInfo(f"Ours/Vacation/{name}"), on_disk.folder / name
            holder.external_attr = stat.FILE_ATTRIBUTE_HIDDEN * (file.stem == "Mine")
            archive.writestr(holder, file.read_bytes() if file.is_file() else b"")
    assert on_disk.play(path) == {}
    assert on_disk.report.notes == ["Passed over 2 deleted or hidden photos: 1 in Mine."]


@pytest.mark.parametrize(
    ("photo", "sidecar", "mark"),
    [
        ("A.jpg", "A.jpg.json", "trashed"),
        ("A.jpg", "A.json", "inLockedFolder"),
        ("A.MP.JPG", "A.MP.jpg.supplemental-metadata.json", "inLockedFolder"),
        ("Kept(1).jpg", "Kept.jpg.supplemental-me(1).json", "trashed"),
        ("A-edited.jpg", "A.HEIC.json", "trashed"),
        (f"{LONG[:47]}.jpg", f"{LONG[:46]}.json", "trashed"),
        ("1/Takeout/Fotos/A.jpg", "2/Takeout/Fotos/A.jpg.json", "trashed"),
    ],
)
def test_a_photo_that_takeout_marks_is_passed_over_in_any_folder(pack, photo, sidecar, mark):
    pack.add(photo).write(sidecar, json.dumps({mark: True}))
    assert pack.play() == {}
    assert pack.report.notes[0] == ONE_HIDDEN


@pytest.mark.parametrize(
    "text", ['{"trashed": false}', json.dumps({"description": '"trashed": true'}), "[", ""]
)
def test_a_sidecar_without_a_mark_hides_nothing(pack, text):
    pack.add("A.jpg").write("A.jpg.json", text)
    assert set(pack.play()) == {"A.jpg"}


def test_a_photo_that_icloud_marks_is_passed_over_with_its_edit(pack):
    pack.add("IMG_1000.HEIC", "IMG_E1000.JPG", "B.JPG", "Other/B.JPG")
    pack.write("Photo Details.csv", f"\ufeff{DETAILS}IMG_1000.HEIC,x,no,yes,no,\nshort\n")
    pack.write("Photo Details-1.csv", f"{DETAILS}Kept.jpg,x,yes,no,no,\nB.JPG,x,no,no,yes,\n")
    assert set(pack.play()) == {"Other/B.JPG"}
    assert pack.report.notes[:2] == ["Passed over 2 deleted or hidden photos.", ONE_ORIGINAL]


@pytest.mark.parametrize("sidecar", ["A.jpg.json", "A-edited(1).jpg.json"])
def test_a_mark_on_one_version_hides_both(pack, sidecar):
    pack.add("A.jpg", "A-edited(1).jpg").write(sidecar, '{"trashed": true}')
    assert pack.play() == {}


def test_a_bin_beside_the_only_category_leaves_it_a_category(pack):
    (pack.root / "format.txt").unlink()
    pack.add("../Trash/A.jpg")
    assert pack.play() == {}


def test_marks_that_cannot_be_read_are_a_fault(pack):
    pack.write("Photo Details.csv", DETAILS + "x" * 200_000)
    pack.play()
    assert "Photo Details.csv: " in pack.report.faults[0]


def test_a_huge_bin_counts_towards_neither_a_packs_files_nor_its_size(pack, monkeypatch):
    monkeypatch.setattr(listing, "MOST_FILES", 5)
    monkeypatch.setattr(listing, "LARGEST_UNPACKED", 2000)
    assert pack.add(*(f"Trash/{n}.jpg" for n in range(9))).play() == {}
    count = "9" if pack.zipped else "at least 5"
    assert pack.report.notes[0].startswith(f"Passed over {count} deleted or hidden photos")


@pytest.mark.parametrize("name", ["Photos Library.photoslibrary", "iPhoto.PhotoLibrary"])
def test_a_photo_library_in_a_pack_is_passed_over_with_advice(pack, name):
    assert pack.add(f"{name}/originals/0/A.jpg", f"{name}/B.jpg").play() == {}
    (note,) = pack.report.notes
    assert note.startswith(f"Passed over the photo library {name}")
    assert "Export" in note


@pytest.mark.parametrize("path", ["My.photoslibrary", "My.photoslibrary/originals", "link", "zip"])
def test_a_photo_library_is_refused_with_advice_to_export(on_disk, path):
    folder = on_disk.add("My.photoslibrary/originals/A.jpg").folder
    (folder / "link").symlink_to("My.photoslibrary")
    zipped = shutil.make_archive(folder / "A", "zip", folder, "My.photoslibrary")
    with pytest.raises(Refusal, match="Export the photos"):
        on_disk.play(Path(zipped) if path == "zip" else folder / path)


def test_a_pack_with_nothing_but_a_bin_says_so(pack):
    pack.add("Trash/A.jpg").write("notes.doc", "")
    (pack.folder / "Kept.jpg").unlink()
    with pytest.raises(Refusal, match="1 in Trash"):
        pack.play()


def test_no_link_leads_to_what_is_left_out(on_disk):
    files = ["Trash/Old/A.jpg", "My.photoslibrary/B.jpg", ".trashed-1-C.jpg", "D.jpg", "E.jpg"]
    on_disk.add(*files, "E-edited.jpg").write("D.jpg.json", '{"trashed": true}')
    for number, target in enumerate(["Trash", "Trash/Old", *files]):
        (on_disk.folder / f"Link {number}{Path(target).suffix}").symlink_to(target)
    assert set(on_disk.play()) == {"E-edited.jpg"}


@pytest.mark.parametrize(
    ("original", "edit", "caption"),
    [
        ("IMG_4001.JPG", "IMG_4001-edited.JPG", ""),
        ("IMG_1000.JPG", "IMG_E1000.JPG", ""),
        ("IMG_1000.HEIC", "img_e1000.jpg", ""),
        ("IMG_1000 (1).HEIC", "IMG_E1000 (1).JPG", ""),
        ("PXL_20240612_1.jpg", "PXL_20240612_1~2.jpg", "12 Jun 2024"),
        ("Beach.HEIC", "Beach-bearbeitet.jpg", "Beach"),
        ("Beach.jpg", "Beach-ha editado.jpg", "Beach"),
        ("Café.jpg", "Cafe\u0301-modifie\u0301.jpg", "Café"),
        ("Beach.jpg", "Beach-EDYTOWANE.jpg", "Beach"),
        ("海滩.jpg", "海滩-已修改.jpg", "海滩"),
        ("Beach.jpg", "Beach_edited.jpeg", "Beach"),
        ("Beach.jpg", "Beach (Edited).jpg", "Beach"),
        ("Beach.jpg", "Beach-Edit-2.jpg", "Beach"),
        ("Beach.jpg", "Beach-edited-edited.jpg", "Beach"),
        ("Beach.jpg", "Beach-edited(1).jpg", "Beach(1)"),
        ("Beach(1).jpg", "Beach-edited(1).jpg", "Beach(1)"),
        ("Beach(1).jpg", "Beach(1)-edited.jpg", "Beach(1)"),
        (f"{LONG[:43]}.jpg", f"{LONG[:43]}-bea.jpg", "The whole family at the top…"),
        ("1/Takeout/Fotos/Beach.jpg", "2/Takeout/Fotos/Beach-edited.jpg", "Beach"),
    ],
)
def test_only_the_edited_photo_plays_and_its_caption_has_no_suffix(pack, original, edit, caption):
    assert pack.add(original, edit).play() == {edit: caption}
    assert pack.report == Report([], [ONE_ORIGINAL])


def test_a_numbered_edit_replaces_only_the_photo_of_its_number(pack):
    pack.add("Beach.jpg", "Beach(1).jpg", "Beach-edited(1).jpg")
    assert set(pack.play()) == {"Beach.jpg", "Beach-edited(1).jpg"}


@pytest.mark.parametrize(
    "other", ["Beach-party.jpg", "Beach-editor.jpg", "Beach(1).jpg", "Other/Beach-edited.jpg"]
)
def test_two_unrelated_photos_both_play(pack, other):
    assert set(pack.add("Beach.jpg", other).play()) == {"Beach.jpg", other}
    assert pack.report == Report()


@pytest.mark.parametrize("edit", ["Beach-edited.jpg", "Beach-Edit.tif"])
def test_an_original_does_not_stand_in_for_an_edit_that_cannot_be_read(pack, edit):
    pack.add("Beach.jpg").write(edit, "damaged")
    assert pack.play() == {}
    assert pack.report.notes[0] == ONE_ORIGINAL


@pytest.mark.parametrize("name", ["Beach.HEIC", "beach", "Vacation/Beach-edited-edited.jpg"])
def test_a_row_that_names_any_version_captions_the_one_that_plays(pack, name):
    pack.add("Beach.HEIC", "Beach.jpg", "Beach-edited.jpg", "Beach-edited-edited.jpg")
    (pack.root / "pictures.csv").write_text(f"file,caption\n{name},Low tide\n")
    assert pack.play() == {"Beach-edited-edited.jpg": "Low tide"}
    assert pack.report.notes == ["Passed over 3 originals of edited photos."]


def test_pack_check_tells_what_was_left_out_and_finds_no_fault(on_disk, tmp_path):
    on_disk.add("Trash/A.jpg", "B.jpg", "B-edited.jpg")
    done = run("pack", "check", on_disk.root, "--data-dir", tmp_path / "data")
    assert done.returncode == 0
    assert done.stdout.endswith(f"deleted or hidden photo: 1 in Trash.\n{ONE_ORIGINAL}\n")
