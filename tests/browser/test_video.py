"""Recording from a video, and a replay that follows one."""

import base64

import pytest
from playwright.sync_api import expect

from replay.editing.transcribe import transcribe
from schemas.notation.sheets import read_sheet
from tests.browser.pages import check_page
from tests.browser.scorer import sit_down
from tests.browser.videos import plain_video, video_of_replay
from tests.scorer import header_of

HEADER = "game: kds\nA: East\nB: West\nfirst: A\ntantou A: 久慈\ntantou B: 田中\n"
PLAYED = f"""{HEADER}
A play 金野\nA tantou\nA academic 金野\nA end
B play 瀧本\nB battle 瀧本 > 金野\nA support 上野\nB resolve\nB end
A play 長尾\nA skill 長尾\nA end
B play 髙倉\nB academic 瀧本\nB end
A concede"""
TIMED = f"""{HEADER}
@5 A play 金野\n@5 A academic 金野\n@10 A end
@55 B play 長尾\n@20 B skill 長尾\n@25 B end\nA concede"""
RECORDED_BY_THE_BROWSER = """async () => {
  const canvas = document.createElement("canvas"), pen = canvas.getContext("2d");
  const recorder = new MediaRecorder(canvas.captureStream()), parts = [];
  const drawing = setInterval(() => pen.fillRect(0, 0, Math.random() * 99, 99), 30);
  recorder.start(200);
  await new Promise(done => {
    recorder.ondataavailable = ({data}) => data.size && parts.push(data) > 2 && done();
  });
  clearInterval(drawing);
  recorder.stop();
  return btoa(String.fromCharCode(...new Uint8Array(await new Blob(parts).arrayBuffer())));
}"""
IS_IN_REACH = """element => {
  const {x, y, width, height} = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def choose(page, press, file):
    with page.expect_file_chooser() as chooser:
        press()
    chooser.value.set_files(file)


def open_video(scorer, file, name="From a video"):
    choose(scorer.page, lambda: scorer.menu(name), file)
    expect(scorer.page.locator(".video-panel")).to_be_visible()


def shows_time(page, text):
    expect(page.locator(".video-time")).to_have_text(text)


def times(organiser, match_id):
    sheet = read_sheet(organiser.get(f"/matches/{match_id}/sheet").text)
    return [(line.action.verb, line.at) for line in sheet.actions]


def test_a_match_is_logged_on_a_phone_from_a_video_of_its_replay(organiser, visit, photograph):
    match, filmed_id = transcribe(read_sheet(PLAYED)).match, organiser.create(PLAYED)
    steps = len(match.frames)
    film = video_of_replay(visit(f"/matches/{filmed_id}"), steps, seconds_each=5)
    match_id, scorer = sit_down(organiser, visit, header_of(match))
    sent = []
    scorer.page.on("request", lambda request: sent.append(len(request.post_data_buffer or "")))
    open_video(scorer, film)
    for step in range(steps):
        scorer.tap(".video-forward")
        scorer.record(match, [step])
    photograph(scorer.page, "video-finished")
    assert organiser.read(match_id)["final"] == organiser.read(filmed_id)["final"]
    assert [at for _, at in times(organiser, match_id)] == [5 * (n + 1) for n in range(steps)]
    assert max(sent) < 1000 < len(film["buffer"])


@pytest.mark.parametrize("size", [(390, 664), (750, 342), (1280, 800)], ids=str)
def test_the_video_the_side_on_turn_the_tray_and_end_turn_are_in_reach_together(
    organiser, visit, photograph, size
):
    sheet = PLAYED.partition("A skill 長尾")[0]
    kind = "desktop" if size[0] > 1000 else "phone"
    _, scorer = sit_down(organiser, visit, sheet, size=kind, language="ja")
    page = scorer.page
    page.set_viewport_size({"width": size[0], "height": size[1]})
    open_video(scorer, plain_video(60), "動画から記録")
    parts = ["video", ".video-play", "#onward .primary", "#tray .cell", ".on-card"]
    for state in ("usual", "folded") if kind == "phone" else ("usual",):
        photograph(page, f"video-{size[0]}-{state}")
        assert [part for part in parts if not page.locator(part).first.evaluate(IS_IN_REACH)] == []
        check_page(page)
        if kind == "phone":
            scorer.tap(".video-fold")
    scorer.tap(".video-enlarge")
    assert page.locator("video").bounding_box()["width"] >= size[0] - 2
    page.locator(".video-slider").fill("42")
    photograph(page, f"video-{size[0]}-enlarged")
    shows_time(page, "0:42")
    page.reload()
    expect(page.locator(".video-offer")).to_contain_text("match.webmを0:00から開き直す")
    photograph(page, f"video-{size[0]}-offer")
    for part in (".video-offer button", "#status", "#redo", "#onward .primary"):
        assert page.locator(part).first.evaluate(IS_IN_REACH), part


def test_a_step_keeps_the_time_of_its_tap_through_the_queue_a_refusal_and_a_reload(
    organiser, visit
):
    match_id, scorer = sit_down(organiser, visit, f"{HEADER}A start")
    page, file = scorer.page, plain_video(60)
    open_video(scorer, file)
    scorer.tap(".video-forward")
    scorer.cut()
    scorer.line("A play 金野")
    scorer.tap(".video-forward")
    scorer.type_line("A play 長尾")
    scorer.tap(".video-forward")
    scorer.restore()
    scorer.tap("dialog .primary")  # It stood.
    scorer.settle()
    assert times(organiser, match_id) == [("start", None), ("play", 5), ("play", 10)]

    page.reload()
    scorer.settle()
    choose(page, lambda: scorer.press("Open match.webm again, at 0:10", "main"), file)
    shows_time(page, "0:10")
    scorer.tap(".video-close")
    scorer.line("A end")
    assert times(organiser, match_id)[-1] == ("end", None)
    page.reload()
    scorer.settle()
    assert not scorer.shows(".video-offer")


def test_keys_work_the_video_unless_a_line_is_being_typed(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, f"{HEADER}A start", size="desktop")
    page, video = scorer.page, scorer.page.locator("video")
    open_video(scorer, plain_video(60))
    page.focus("#command input")
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft", "Shift+Space"):
        page.keyboard.press(key)
    expect(video).to_have_js_property("playbackRate", 0.5)
    page.keyboard.type("A play 金野\n")
    scorer.settle()
    page.focus("#onward .primary")
    for is_paused in (False, True):
        page.keyboard.press("Space")
        expect(video).to_have_js_property("paused", is_paused)
    assert times(organiser, match_id) == [("start", None), ("play", 5)]


def test_a_file_that_is_no_video_is_named_and_the_open_video_stays(organiser, visit):
    _, scorer = sit_down(organiser, visit, HEADER)
    page = scorer.page
    content = base64.b64decode(page.evaluate(RECORDED_BY_THE_BROWSER))
    open_video(scorer, {"name": "screen.webm", "mimeType": "video/webm", "buffer": content})
    assert page.evaluate("Number.isFinite(document.querySelector('video').duration)")
    broken = {"name": "<b>.mp4", "mimeType": "video/mp4", "buffer": b"no video"}
    choose(page, lambda: scorer.menu("From a video"), broken)
    expect(page.locator("dialog")).to_contain_text("This browser cannot show <b>.mp4.")
    assert scorer.shows("video")


@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_the_replay_and_its_video_follow_one_another(organiser, visit, photograph, size):
    page = visit(f"/matches/{organiser.create(TIMED)}?step=4", size=size)
    position = page.locator("#position")
    choose(page, lambda: page.click("#follow-video"), plain_video(60))
    shows_time(page, "0:10")
    photograph(page, f"video-replay-{size}")
    check_page(page)
    for step in (3, 2):  # They share a time, and each stays chosen once the video is there.
        page.click("#back")
        page.wait_for_function("() => !document.querySelector('video').seeking")
        shows_time(page, "0:05")
        expect(position).to_contain_text(f"Step {step} ")
    for step in (4, 4, 6):  # The one step whose time is out of order is passed over.
        page.click(".video-forward")
        expect(position).to_contain_text(f"Step {step} ")
    page.locator("video").evaluate("video => video.playbackRate = 8")
    page.click("#play")
    expect(position).to_contain_text("Step 7 ")
    page.click(".video-close")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")


def test_a_replay_with_no_times_offers_no_video(organiser, visit):
    page = visit(f"/matches/{organiser.create(PLAYED)}")
    expect(page.locator("#take-home")).to_be_visible()
    expect(page.locator("#follow-video")).to_be_hidden()
