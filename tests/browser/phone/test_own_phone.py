"""What a phone's owner does besides recording, in the real edition, with its host stopped."""

from random import Random

from playwright.sync_api import expect

from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from tests.app_codes import CODE
from tests.studied import KDS
from tests.web.pages.test_photos import picture

SLOW = {"timeout": 120_000}
# Stands in for an app on an iPhone's home screen, whose first share comes too long after the tap.
INSTALLED_ON_IOS = """() => {
  window.shared = [];
  const share = async ({files}) => {
    if (shared.push(files[0].name) === 1) throw new DOMException("", "NotAllowedError");
  };
  Object.assign(navigator, {standalone: true, canShare: () => true, share});
}"""


def chosen(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def downloaded(device, link):
    with device.page.expect_download() as download:
        link.click()
    return download.value.path().read_bytes()


def test_examples_cards_and_copies_and_a_move_to_another_device(new_device, host):
    phone = new_device(has_downloaded=True)
    desk = new_device(has_downloaded=True, language="ja", size="desktop")
    for device in (phone, desk):
        device.open()
        device.wait_until_whole()
    host.stop()
    site = phone.page.frame_locator("iframe#site")

    site.locator("#examples").get_by_text("Sea Friends").click()
    expect(site.locator("#answer button").first).to_be_visible(**SLOW)
    phone.site.goto(host.url + "_ui/owner/licences")
    expect(site.frame_locator(".licences").locator("body")).to_contain_text("Pyodide")
    site.get_by_role("link", name="Home").click()
    site.get_by_label("Your name").fill("Aoi")
    expect(site.get_by_role("button", name="Paste a match")).to_be_visible()
    site.get_by_role("button", name="Paste a match").click()
    site.locator("body:not(.starting) #sheet").fill(f"Look at this! {CODE}")
    expect(site.get_by_role("button", name="Import")).to_be_enabled()
    site.get_by_role("button", name="Import").click()
    expect(site.locator(".replay-heading h1")).to_contain_text("Aoi", **SLOW)
    phone.ask("api/imports", {"text": KDS})

    phone.site.goto(host.url + "cards/kds")
    site.locator("#cards").get_by_text("金野").first.click()
    site.locator("dialog [type=file]").set_input_files(chosen("card.jpg", picture((3000, 4000))))
    photo = site.locator("#cards img").first
    expect(photo).to_have_js_property("naturalWidth", 480, **SLOW)
    phone.site.goto(host.url + "cards/kds")
    workbook = downloaded(phone, site.locator("a[href*='export.xlsx']").first)
    site.locator("#load").click()
    site.locator("dialog [type=file]").set_input_files(chosen("cards.xlsx", workbook))
    expect(site.locator("dialog")).to_contain_text("unchanged", **SLOW)

    cards = [{"name": "寺島", "count": 20}]
    phone.ask("api/decks", {"key": "deck", "game": "kds", "name": "Mine", "cards": cards})
    phone.site.goto(host.url + "copy")
    expect(site.locator("#save-copy")).to_be_visible()
    copy = downloaded(phone, site.locator("#save-copy"))
    phone.page.evaluate(INSTALLED_ON_IOS)
    site.locator("#save-copy").click()
    expect(site.get_by_role("button", name="Save or send the file")).to_be_visible(**SLOW)
    site.get_by_role("button", name="Save or send the file").click()
    assert [name[-3:] for name in phone.page.evaluate("shared")] == [".db"] * 2
    phone.site.goto(host.url)
    expect(site.locator(".match-row", has_text="Haru")).to_be_visible()
    phone.close()

    site = desk.page.frame_locator("iframe#site")
    expect(site.get_by_text("保存したコピーを読み込む")).to_be_visible()
    site.get_by_text("保存したコピーを読み込む").click()
    with desk.page.expect_file_chooser() as chooser:
        site.get_by_role("button", name="ファイルを選ぶ").click()
    chooser.value.set_files(chosen("kifuda.db", copy))
    expect(site.locator("#outcome")).to_contain_text("新しい対戦2件", **SLOW)
    site.get_by_role("link", name="ホーム").click()
    expect(site.locator("h1")).to_have_text("Aoi")
    expect(site.locator(".match-row", has_text="Mine")).to_be_visible()

    # A chart needs more matches than that.
    desk.ask("api/imports", {"text": "\n".join(map(write_sheet, simulate("kds", 24, Random(0))))})
    desk.site.goto(host.url + "stats/kds")
    expect(site.locator(".main-svg").first).to_be_attached(**SLOW)

    desk.site.goto(host.url + "decks/kds-standard")
    site.locator("#ask-swaps").click()
    site.locator("[data-swap=try]").first.click()
    expect(site.locator("#trial .verdict")).to_be_visible(**SLOW)
    site.locator("[data-order=stop]").click()
    expect(site.locator("[data-order=go_on]")).to_be_visible(**SLOW)
    verdict = site.locator("#trial .verdict").inner_text()
    desk.close()
    expect(desk.open("trials/kds").locator(".match-row")).to_contain_text(verdict)
