"""Photos of cards: made small, stripped, guarded, and kept in backups."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from recorder.store import Store
from schemas import limits
from tests.schemas.files.saved_files import saved
from tests.sheets import sheet
from tests.web.scoring import scorer_of

CARD = "金野/instructor"
OF_CATALOGUE = "/_ui/cards/kds/photo"


def picture(size=(60, 80), form="JPEG", mode="RGB", colour="red", **saving):
    content = BytesIO()
    Image.new(mode, size, colour).save(content, form, **saving)
    return content.getvalue()


def send(client, content, route=OF_CATALOGUE, card=CARD):
    headers = client.headers | {"Content-Type": "application/json"}
    return client.http.post(route, query_string={"card": card}, data=content, headers=headers)


def kept(client, response):
    assert response.status_code == 200, response.json
    return client.get(response.json[CARD]).data


def claiming(width, height):
    """A PNG whose header alone is huge."""
    png, header = (
        picture(form="PNG"),
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0),
    )
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def test_a_phones_photo_is_turned_upright_made_small_and_stripped(organiser, spectator):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = 6, "Secret Phone"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (42.0, 59.0, 5.0)
    taken = picture((2000, 1500), exif=exif, comment="Secret place", xmp=b"<x>Secret</x>")
    jpeg = kept(spectator, send(organiser, taken))
    shown = Image.open(BytesIO(jpeg))
    assert (shown.size, dict(shown.getexif())) == ((480, 640), {})
    assert b"Secret" in taken
    assert b"Secret" not in jpeg


@pytest.mark.parametrize(
    ("form", "mode"), [("PNG", "RGBA"), ("PNG", "P"), ("WEBP", "RGB"), ("JPEG", "CMYK")]
)
def test_other_kinds_of_picture_become_jpegs(organiser, form, mode):
    shown = Image.open(BytesIO(kept(organiser, send(organiser, picture(form=form, mode=mode)))))
    assert (shown.format, shown.mode, shown.size) == ("JPEG", "RGB", (60, 80))


@pytest.mark.parametrize(
    ("content", "code"),
    [
        pytest.param(b"", "not-a-photo", id="empty"),
        pytest.param(b"<svg onload='alert(1)'/>", "not-a-photo", id="svg"),
        pytest.param(picture((600, 800))[:900], "not-a-photo", id="cut short"),
        pytest.param(claiming(2001, 2000), "photo-too-large", id="many pixels"),
        pytest.param(saved("photo-48-megapixels.webp"), "photo-too-large", id="small file"),
        pytest.param(claiming(11_000, 11_000), "photo-too-large", id="more"),
        pytest.param(claiming(90_000, 90_000), "photo-too-large", id="far more"),
    ],
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_what_is_refused_leaves_the_old_photo(organiser, content, code):
    (address,) = send(organiser, picture()).json.values()
    assert send(organiser, content).json["code"] == code
    assert address in organiser.get("/cards/kds").text


def test_a_file_past_the_limit_is_refused_with_the_limit(organiser):
    refused = send(organiser, bytes(limits.PHOTO_BYTES + 1))
    assert refused.status_code == 413
    assert refused.json["message"].startswith("A photo may have at most 4 megapixels and 2 MB")


def test_a_photo_with_an_odd_exif_tag_is_turned_upright(organiser):
    jpeg = kept(organiser, send(organiser, saved("photo-odd-exif.jpg")))
    assert Image.open(BytesIO(jpeg)).size == (480, 640)


@pytest.mark.parametrize(
    ("orientation", "corner"), [(1, (0, 0)), (2, (1, 0)), (3, (1, 1)), (6, (1, 0)), (8, (0, 1))]
)
@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP"])
def test_each_orientation_is_applied_once(organiser, form, orientation, corner):
    photo, exif, content = Image.new("L", (40, 40), "white"), Image.Exif(), BytesIO()
    photo.paste("black", (0, 0, 20, 20))
    exif[ExifTags.Base.Orientation] = orientation
    photo.save(content, form, exif=exif)
    shown = Image.open(BytesIO(kept(organiser, send(organiser, content.getvalue()))))
    assert shown.convert("L").resize((2, 2), Image.Resampling.BOX).getpixel(corner) < 20


def test_a_16_bit_grey_stays_grey(organiser):
    content = picture(form="PNG", mode="I;16", colour=0x8000)
    shown = Image.open(BytesIO(kept(organiser, send(organiser, content))))
    assert shown.getpixel((30, 40)) == pytest.approx((128, 128, 128), abs=2)


def test_a_scorer_adds_a_first_photo_and_only_the_organiser_changes_it(organiser, spectator):
    match = organiser.create(sheet("kds", "A play 金野"))
    scorer, at_table = scorer_of(organiser, match), f"/_ui/matches/{match}/photo"
    assert send(spectator, picture(), at_table).status_code == 401
    first = kept(scorer, send(scorer, picture(), at_table))
    assert send(scorer, picture(colour="blue"), at_table).json["code"] == "has-photo"
    assert send(scorer, b"{}", f"{OF_CATALOGUE}/remove").status_code == 403
    replaced = send(organiser, picture(colour="blue"))
    assert kept(organiser, replaced) != first
    assert replaced.json[CARD] in spectator.get(f"/matches/{match}").text
    assert "/_ui/photos/" not in spectator.get(f"/matches/{match}/html").text
    assert send(organiser, b"{}", f"{OF_CATALOGUE}/remove").json == {}
    assert spectator.get(replaced.json[CARD]).status_code == 404


def test_a_backup_has_the_photos(organiser, kifuda, tmp_path):
    response = send(organiser, picture())
    digest = response.json[CARD].split("/")[-1].removesuffix(".jpg")
    assert kifuda("backup", tmp_path / "backup.db").exit_code == 0
    with Store(tmp_path / "backup.db") as backup:
        assert backup.photos.jpeg(digest) == kept(organiser, response)
