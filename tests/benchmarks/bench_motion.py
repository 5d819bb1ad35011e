"""How smoothly a replay steps at phone size, with the processor slowed four times.

One simulated match of each game is stepped through at 390×664, with no GPU. It measures the time
from a tap to its first frame, and between frames. A frame is due every 17 ms.

Run with `python -m tests.benchmarks motion`. docs/figures.md has the results.
"""

from random import Random
from statistics import median, quantiles

import pytest

from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from replay.games import GAMES
from tests.browser.conftest import browser, server, visit  # noqa: F401

# For each step: the time to its first frame, and between the frames of its motion.
STEPPING = """async steps => {
  const frame = () => new Promise(done => requestAnimationFrame(() => done(performance.now())));
  const [answers, gaps] = [[], []];
  for (let step = 0; step < steps; step++) {
    const tapped = await frame();
    document.querySelector("#forward").click();
    let last = await frame();
    answers.push(last - tapped);
    while (last - tapped < 500) gaps.push(-last + (last = await frame()));
  }
  return [answers, gaps];
}"""


@pytest.mark.parametrize("game", GAMES)
def test_stepping(organiser, visit, game):  # noqa: F811
    match = next(simulate(game, 1, Random(4)))
    page = visit(f"/matches/{organiser.create(write_sheet(match))}", motion=True)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    answers, gaps = page.evaluate(STEPPING, len(match.frames))
    assert f"{len(match.frames)} of" in page.inner_text("#position")
    print(f"\n{game}, {len(answers)} steps:")
    for name, times in (("to the first frame", answers), ("between frames", gaps)):
        high, late = quantiles(times, n=20)[-1], sum(time > 34 for time in times)
        print(
            f"  {name}: median {median(times):.0f} ms, p95 {high:.0f}, worst {max(times):.0f};",
            end="",
        )
        print(f" {late} of {len(times)} over two frames")
