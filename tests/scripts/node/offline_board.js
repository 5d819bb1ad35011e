// Plays taps through the recorder's sketch, draws each table on the real board, and reads it back from the page.

async ({ game, runs }) => {
  const { sketched } = await window.importModule("record/sketched_state.js");
  const { boardIn } = await window.importModule("board/board.js");
  const element = document.getElementById("board");
  const board = await boardIn(element, game);
  const all = (parent, selector) => [...parent.querySelectorAll(selector)];
  const text = (parent, selector) => parent.querySelector(selector)?.textContent ?? null;
  const numberIn = (written) => (written === "?" ? "?" : Number(written.replace("−", "-")));
  const nameOn = (card) => text(card, ".name") ?? "?";

  function readPiece(slot) {
    const card = slot.querySelector(".card");
    const label = card.ariaLabel;
    const stats = all(card, ".stat").map((stat) => [
      [...stat.classList].find((name) => !["stat", "unknown", "raised", "lowered"].includes(name)),
      numberIn(stat.lastChild.textContent),
    ]);
    return {
      id: Number(slot.dataset.piece),
      name: nameOn(card),
      play: label.includes("may have left") ? "?" : true,
      resting: label.includes("whether it rests") ? "?" : card.classList.contains("resting"),
      acted: card.classList.contains("acted"),
      isTagged: Boolean(card.querySelector(".doubt")),
      stats: Object.fromEntries(stats),
    };
  }

  function readSide(side) {
    const counts = { hand: ".of-hand b", deck: ".of-deck b", pile: ".of-pile b, .friends b", points: ".points b" };
    const tracks = all(side, ".track");
    const figures = [
      ...Object.entries(counts).map(([name, selector]) => [name, text(side, selector)]),
      ...tracks.map((track) => [track.dataset.track, text(track, ".score b")]),
    ];
    return {
      figures: Object.fromEntries(figures.filter(([, shown]) => shown).map(([name, shown]) => [name, numberIn(shown)])),
      stamps: Object.fromEntries(tracks.map((track) => [track.dataset.track, all(track, ".stamped").length])),
      piled: all(side, ".of-pile .card, .spines .card").map(nameOn),
      pieces: all(side, "[data-piece]").map(readPiece),
      hasOthers: Boolean(side.querySelector(".others")),
      turn: text(side, ".player .tag"),
    };
  }

  const readings = JSON.parse(runs).map(({ stored, items }) =>
    items.map((_, at) => {
      const { desk, cards } = sketched(stored, items.slice(0, at + 1), new Set());
      board.set({ ...desk, table: desk.board, before: undefined, cards, near: "A" });
      const [A, B] = ["A", "B"].map((seat) => ({
        ...readSide(element.querySelector(`.side[data-seat=${seat}]`)),
        known: desk.board[seat].known,
      }));
      const isNext = ({ seat, verb, on }) =>
        JSON.stringify({ seat, verb, on }) === JSON.stringify(items[at + 1]?.meant);
      return { A, B, sums: text(element, ".sums"), offersNext: desk.offers.some(isNext) };
    }),
  );
  return JSON.stringify(readings);
};
