"""One player's bad day: a full phone, stopped workers and a second tab."""

import re

from playwright.sync_api import expect

from replay.editing.sheet_writer import write_sheet
from tests.browser.phone.killing import settle, type_line
from tests.web.hosting.killing import lines_of, played, sound

INSTALLED = """const real = matchMedia;
window.matchMedia = query => query.includes("standalone") ? {matches: true} : real(query);"""
# The worker starts only when the test lets it.
HELD_WORKER = """const post = Worker.prototype.postMessage;
const allowed = new Promise(resolve => window.allowWorker = resolve);
Worker.prototype.postMessage = function (...given) {
  allowed.then(() => post.apply(this, given));
};"""
QUOTA = 50_000_000
# Chromium goes by the room that it last found, so a lowered quota is not felt at once.
FILL = """async () => {
  const opening = indexedDB.open("ballast");
  opening.onupgradeneeded = () => opening.result.createObjectStore("all", {autoIncrement: true});
  await new Promise(resolve => opening.onsuccess = resolve);
  const noise = () => crypto.getRandomValues(new Uint8Array(4096));
  const fits = count => new Promise(resolve => {
    const adding = opening.result.transaction("all", "readwrite");
    adding.objectStore("all").add(Array.from({length: count}, noise));
    adding.oncomplete = adding.onabort = ({type}) => resolve(type === "complete");
  });
  for (const count of [1024, 64, 4]) while (await fits(count));
}"""
NEEDED_FEATURES = ("clipboard-write", "screen-wake-lock", "camera", "fullscreen")


def saved_lines(device, match_id, log):
    with device.page.expect_download() as saving:
        device.site.evaluate(
            """address => {
          Object.assign(document.createElement("a"), {href: address}).click();
        }""",
            f"{device.url}copy/export.db",
        )
    saving.value.save_as(log)
    with sound(log) as store:
        return lines_of(store.matches.get(match_id))


def test_taps_outlast_a_full_store_dead_workers_and_another_tab(new_device, tmp_path, photograph):
    device, match = new_device(has_downloaded=True), played()[0]
    lines, match_id = lines_of(match), match.header.id
    recorder, page = f"matches/{match_id}/record", device.new_tab()
    tools, origin = device.context.new_cdp_session(page), device.url.split("/someone")[0]
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": QUOTA})
    device.open("?lang=ja")
    device.wait_until_whole()
    header = re.sub("(?m)^(deck|archetype) .*\n", "", write_sheet(match).partition("\n\n")[0])
    assert device.ask("api/matches", {"key": "k", "sheet": header})[0] == 201
    described = tools.send("Page.getAppManifest")
    assert (described["errors"], described["manifest"]["scope"]) == ([], device.url)
    assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    allowed = device.site.evaluate("document.featurePolicy.allowedFeatures()")
    assert set(NEEDED_FEATURES) <= set(allowed)

    # The address, the title, the language, Back and Forward.
    device.site.evaluate("address => { location = address; }", device.url + recorder)
    settle(device)
    expect(page).to_have_url(device.url + recorder)
    expect(page).to_have_title(device.site.title())
    assert device.site.locator("html").get_attribute("lang") == "ja"
    page.evaluate("history.back()")
    expect(page).to_have_url(f"{device.url}?lang=ja")
    page.evaluate("location.hash = 'part'")
    device.site.wait_for_url(f"{device.url}?lang=ja#part")
    device.site.evaluate("address => { location = address; }", device.url + recorder)
    settle(device)
    type_line(device, lines[0])
    settle(device)

    # The browser stops the service worker, and the system the site's.
    tools.send("ServiceWorker.enable")
    type_line(device, lines[1])
    tools.send("ServiceWorker.stopAllWorkers")
    settle(device)
    next(each for each in page.workers if "site_worker" in each.url).evaluate("setTimeout(close)")
    assert device.ask(f"api/matches/{match_id}")[0] == 200

    # The store is full, even after the snapshot has made way.
    assert device.has_snapshot()
    page.evaluate(FILL)
    for line in lines[2:4]:
        type_line(device, line)
    expect(device.site.locator("#alerts")).to_contain_text("空き容量が足りず", timeout=120_000)
    photograph(page, "store-full")
    assert saved_lines(device, match_id, tmp_path / "full.db") == lines[:2]
    assert not device.has_snapshot()
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 2 * QUOTA})
    settle(device)

    # The installed app is opened beside the tab.
    app = device.new_tab()
    app.add_init_script(INSTALLED + HELD_WORKER)
    app.goto(device.url)
    expect(page.locator("#notice")).to_contain_text("別のタブ")
    photograph(page, "other-tab")
    expect(app.frame_locator("#last-screen iframe").locator("#board .side").first).to_be_visible()
    photograph(app, "last-screen")
    app.touchscreen.tap(300, 640)
    expect(app.locator("#last-screen p")).to_contain_text("タップは入っていません")
    photograph(app, "last-screen-tapped")
    app.evaluate("allowWorker()")
    app.wait_for_selector("html[data-ready]", state="attached")
    assert app.url == device.url + recorder
    type_line(device, lines[4])
    settle(device)
    assert saved_lines(device, match_id, tmp_path / "all.db") == lines[:5]
