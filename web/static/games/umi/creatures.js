// Drawings of sea creatures, each 60 by 40 and facing left.

/** @import { Shape } from "../../board/drawing.js" */
import { line, moved, oval, solid } from "../../board/drawing.js";

const [INK, WHITE] = ["#17222e", "#fffdf6"];

/** @type {(x: number, y: number, size?: number) => Shape[]} */
const eye = (x, y, size = 2) => [solid(WHITE, oval(x, y, size)), solid(INK, oval(x - size / 6, y, size * 0.58))];

/** @type {(size: number, ...places: number[][]) => string} */
const spots = (size, ...places) => places.map(([x, y]) => oval(x, y, size)).join("");

/** @type {(coat: string, fins: string) => Shape[]} */
const deepFish = (coat, fins) => [
  solid(fins, "M18 10Q28-3 42 14zM25 31l8 8 5-12zM43 20Q51 9 58 8Q53 20 58 32Q51 31 43 20z"),
  solid(coat, "M4 21C11 3 36 3 48 20C36 37 12 37 4 21z"),
  solid(fins, "M22 21l10-3q1 6-2 9z"),
  line(fins, 1.2, "M18 14q4 7 0 14"),
  ...eye(12, 18, 2.4),
];

/** @param {string} back */
const slimFish = (back) => [
  solid(back, "M45 20l12-8-3 8 3 8zM24 15l6-5 3 6z"),
  solid("#eef4f8", "M3 21Q20 7 49 20Q22 32 3 21z"),
  solid(back, "M3 21Q20 7 49 20Q24 17 3 21z"),
  solid(INK, spots(1.1, [10, 20.5], [20, 22], [25, 22], [30, 22], [35, 21.6])),
];

const tuna = [
  solid("#f2c230", "M29 11l9-9-1 12zM29 29l9 9-1-12z"),
  solid("#1d3f7a", "M46 20q5-3 11-14q-4 14 0 28q-6-11-11-14zM17 11l4-7 6 6z"),
  solid("#e6eef5", "M2 21C13 6 34 6 50 20C34 33 13 33 2 21z"),
  solid("#1d3f7a", "M2 21C13 6 34 6 50 20C34 20 16 17 2 21zM17 22l13 2-10 3z"),
  ...eye(10, 19),
];

/** @type {(coat: string) => Shape[]} */
const sharkOf = (coat) => [
  solid(coat, "M23 15Q26 5 34 2q-2 7 2 14zM45 21Q51 10 59 6q-5 13-2 26q-6-3-12-11zM20 26l9 11 1-11z"),
  solid(WHITE, "M1 20C12 11 34 11 51 21C36 30 12 33 1 20z"),
  solid(coat, "M1 20C12 11 34 11 51 21C36 26 18 21 1 20z"),
  solid("#a82d19", "M5 22.5l12 1q-4 5-9 2z"),
  solid(WHITE, "M6 22l2 2.6 1.4-2 1.6 2.4 1.4-2 1.6 2.2 1.6-2.4z"),
  line(INK, 0.8, "M19 17v4M21.5 17v4M24 17v4"),
  solid(INK, oval(11, 18.3, 1.2)),
];

export const DRAWINGS = {
  fish: deepFish("currentColor", "#ffd76b"),
  bream: [...deepFish("#f0605d", "#c22f3e"), solid("#bdeaff", spots(0.8, [24, 13], [29, 12], [34, 15], [38, 18]))],
  sardine: ["translate(12 -6)", "translate(0 5)", "translate(14 16)"].flatMap((place) =>
    moved(`${place} scale(.78)`, slimFish("#27659c")),
  ),
  flyingFish: [
    line(WHITE, 1.6, "M4 36q5-4 10 0t10 0 10 0 10 0 10 0"),
    solid("#8f7bea", "M17 21Q22 1 47 1Q41 14 22 23z"),
    ...moved("rotate(8 30 22) translate(0 2)", slimFish("#1c4fa1")),
    solid("#b7a8ff", "M16 21Q32 20 43 35Q25 35 16 21z"),
    line("#4a38a8", 0.7, "M20 19L44 3M23 18l16-8M19 23l20 10"),
  ],
  tuna,
  swordfish: [
    solid("#2f74c9", "M19 17Q19 0 29 2q9 4 16 15z"),
    ...moved("translate(12 6) scale(.8 .75)", tuna),
    solid("#1d3f7a", "M0 20l17-.5v2.5z"),
  ],
  clownfish: [
    solid("#e2590b", "M17 10Q27-1 41 13zM24 31q7 9 13-3zM43 20q7-11 13-9q3 9 0 18q-6 2-13-9z"),
    solid("#ff7d1a", "M4 21C7 4 36 3 48 20C36 37 8 36 4 21z"),
    line(INK, 6.4, "M17 11.5q4 9 0 18.5M31 11q-3 9 0 18.5M44 17.5v5"),
    line(WHITE, 4.4, "M17 11.5q4 9 0 18.5M31 11q-3 9 0 18.5M44 17.5v5"),
    ...eye(10, 18, 2.3),
  ],
  pufferfish: [
    line("#8a6414", 1.6, "M27 6V2M17 9l-3-4M37 9l3-4M11 16l-4-2M17 32l-3 4M27 34v4M37 32l3 4M11 27l-4 2"),
    solid("#e08e1b", "M42 20l13-8q-3 8 0 16z"),
    solid("#fff3cf", oval(27, 20, 17, 15)),
    solid("#edb52f", "M10 20a17 15 0 0 1 34 0q-17 7-34 0z"),
    solid("#8a6414", spots(1.3, [27, 10], [33, 13], [38, 17], [28, 16])),
    solid("#e2573f", oval(10, 23, 2.4, 2)),
    ...eye(18, 16, 3.4),
  ],
  sunfish: [
    solid("#5d7289", "M29 11L38 0l3 14zM29 29l9 11 3-14zM39 10q14 10 0 20z"),
    solid("#a3b6c9", "M11 20C14 6 36 5 43 12v16C36 35 14 34 11 20z"),
    solid("#5d7289", "M25 20l6-4q2 4 0 7z", oval(12, 21, 1.6)),
    ...eye(19, 17, 2.4),
  ],
  flatfish: [
    solid("#7b5a34", oval(26, 20, 21, 17), "M44 20l13-9q-3 9 0 18z"),
    solid("#b98d55", "M3 21C12 4 36 4 48 20C36 36 12 36 3 21z"),
    solid("#f3e2bd", spots(1.3, [25, 14], [31, 21], [23, 25], [37, 17], [33, 27])),
    ...eye(12, 17),
    ...eye(14, 22),
  ],
  anglerfish: [
    line("#3a2d55", 1.5, "M24 11Q19-2 8 6"),
    solid("#fff59b", oval(7, 8, 5)),
    solid("#ffc400", oval(7, 8, 2.6)),
    solid("#3a2d55", "M13 19C18 5 42 6 48 22l10-7q-3 9 0 17l-10-6C42 41 14 42 9 26l17 1z"),
    solid(WHITE, "M13 19l1 5 2-3 2 5 2-3 2 4 1-2zM10 26l1-4 2 4 2-2 1 3z"),
    ...eye(26, 17, 2.6),
  ],
  eel: [
    line("#55632a", 8, "M11 13C30 2 14 33 33 31C42 30 40 14 48 13"),
    solid("#55632a", "M48 9q8 0 11 9q-6-3-11-1zM12 9Q3 9 1 14l8 1-6 4q7 1 11-3z"),
    solid("#e8d95c", spots(1.1, [18, 12], [22, 19], [24, 27], [32, 31], [39, 26], [42, 18], [48, 13])),
    ...eye(9, 12, 1.6),
  ],
  seahorse: [
    solid("#e2731b", "M35 17l9-2q0 7-8 9zM28 4l2-4 2 3 4-2v5z"),
    line("#f7a823", 3.6, "M32 25c3 8 0 13-5 12c-4-1-3-6 1-5"),
    solid("#f7a823", "M25 6c5-6 14 0 11 7c3 7 1 13-3 16c-9-2-11-10-4-16l-4-1-8 3-1-4z"),
    line("#c9600f", 0.9, "M27 17h5M26 20h6M28 23h5"),
    ...eye(28, 8, 1.8),
  ],
  shark: sharkOf("#5b6f86"),
  whaleShark: [
    ...sharkOf("#27507f"),
    solid(WHITE, spots(0.9, [16, 16], [28, 16], [28, 20], [32, 18], [36, 17], [36, 21], [40, 19], [44, 21], [52, 16])),
  ],
  ray: [
    line("#3d3f7d", 1.6, "M36 20q12-5 22 4"),
    solid("#4d509b", "M9 20C10 12 24 11 33 1C32 10 36 15 41 20C36 25 32 30 33 39C24 29 10 28 9 20z"),
    line("#4d509b", 2.6, "M13 16l-7-1M13 24l-7 1"),
    solid("#c9cbff", spots(1, [24, 20], [29, 17], [29, 23], [26, 13], [26, 27], [34, 20])),
    ...eye(16, 17, 1.7),
    ...eye(16, 23, 1.7),
  ],
  dolphin: [
    solid("#2f7fc4", "M26 9q4-8 13-8q-4 4-2 10zM19 20q1 7 7 10q-1-5 1-11zM49 28q-2 6-8 9q7 1 10-3q3 4 8 3q-5-4-6-10z"),
    solid("#e9f5ff", "M3 22l6-3C22 8 44 14 51 31C41 21 22 22 3 24z"),
    solid("#3f95dc", "M1 22l7-4C10 3 48 0 54 30l-4 1C40 15 22 18 10 21l-8 3z"),
    solid(INK, oval(14, 16, 1.3)),
  ],
  orca: [
    solid(INK, "M25 15Q28 5 34 1q0 9 4 15zM47 23q4-9 12-10q-1 7-5 11q4 2 5 8q-8 0-12-6zM18 29q1 8 9 9l1-10z"),
    solid(INK, "M2 24C4 10 36 9 52 24C38 35 6 37 2 24z"),
    solid(WHITE, "M3 26q14-2 22 3q6-1 12-6l3 3-6 4C20 35 7 33 3 26z", oval(15, 20, 4, 1.9)),
    solid("#8794a3", "M33 16l7 2-5 2z"),
  ],
  whale: [
    line(WHITE, 1.8, "M17 12V6q-1-4-6-2M17 6q1-4 6-2"),
    solid("#24569c", "M2 25C1 10 26 11 37 19q9 5 11-4q-6-2-6-9q6 1 8 5q3-4 9-3q-1 6-6 8C53 38 4 43 2 25z"),
    solid("#cfe4f7", "M2.5 27q17 2 31 7C20 38 5 37 2.5 27z"),
    line("#7fa6d1", 0.7, "M6 30.5l19 3M10 33.5l10 1.5"),
    solid("#173c73", "M24 29q4 9 12 9q-1-6-6-10z"),
    ...eye(14, 24, 1.7),
  ],
  seal: [
    solid("#6f7d8c", "M46 30l10-10q2 6-1 10q4 2 3 6H44z"),
    solid("#aab6c2", "M7 15C7 1 27 1 28 16C36 18 46 24 50 31C46 39 8 43 10 22z"),
    solid("#6f7d8c", "M20 29q0 9 10 10q-1-7-5-11z", spots(1.1, [32, 23], [37, 27], [33, 30], [42, 30])),
    solid(WHITE, oval(15, 17, 4.6, 3)),
    solid(INK, spots(1.5, [11, 12], [20, 12], [15, 15.6])),
    line(INK, 0.5, "M11 17l-7-1M11 18l-6 2M19 17l7-1M19 18l6 2"),
  ],
  seaOtter: [
    solid("#6b4226", oval(33, 25, 19, 8), "M44 22l4-10q5 0 4 6l-1 5 8 2q-2 5-11 4z", spots(2.2, [5, 11], [21, 10])),
    solid("#ecd9b8", oval(13, 17, 10, 9)),
    solid("#ff9fb2", "M31 21l-6-7q6-7 12 0z"),
    line("#4a2c17", 3.4, "M23 23l4-3M39 23l-4-3"),
    solid(INK, spots(1.2, [9, 15], [17, 15]), "M10.5 18h5L13 21z"),
    solid("#3fa7d6", "M0 30q5-4 10 0t10 0 10 0 10 0 10 0 10 0q-4 8-30 8T0 30z"),
  ],
  penguin: [
    solid("#f59b1b", oval(25, 38, 4, 1.8), oval(35, 38, 4, 1.8)),
    solid("#1f2c44", "M21 12C20-3 40-3 39 12l9 15q-4 1-7-3C43 43 17 43 19 24q-3 4-7 3z"),
    solid(WHITE, "M23.5 11q1-6 6.5-2q5.5-4 6.5 2q-1 3 0 6C41 41 19 41 23.5 17q1-3 0-6z"),
    solid("#f59b1b", "M27 12h6l-3 4z"),
    solid(INK, spots(1, [26.5, 10.5], [33.5, 10.5])),
  ],
  turtle: [
    solid("#8fbf5a", oval(9, 19, 7, 5), "M12 17h8v8l-8-2zM18 23q1 13 15 16q-2-9-7-16zM43 23q3 9 13 9q-2-7-7-10z"),
    solid("#2f6b3c", "M16 23C17 2 50 2 53 23z"),
    line("#a9d47a", 1, "M28 12h12l3 6-4 5H29l-4-5zM28 12l-2-2M40 12l2-2M25 18h-7M43 18h8"),
    line("#ecdc9a", 2.6, "M16 24h37"),
    ...eye(7, 18, 1.7),
  ],
  octopus: [
    line("#c9362f", 3.6, "M22 22q-7 8-13 3q-3-5 2-6M38 22q7 8 13 3q3-5-2-6M28 25q0 9-3 12M32 25q0 9 3 12"),
    line("#e8483f", 4, "M24 24q-3 13-12 10M36 24q3 13 12 10"),
    solid("#e8483f", "M19 19C11-5 49-5 41 19q-1 9-11 9t-11-9z"),
    ...eye(25, 16, 2.8),
    ...eye(35, 16, 2.8),
    line("#8f1d1a", 1.5, oval(30, 22.5, 1.9)),
  ],
  squid: [
    line("#e58aa0", 2.2, "M26 27q0 7-3 11M29 27v11M32 27v11M35 27q0 7 3 11M24 26q-6 10-12 4M36 26q6 10 12 4"),
    solid("#e58aa0", "M30 0l14 12H16z"),
    solid("#fff0ee", "M30 3q7 6 7 18q2 8-7 8t-7-8q0-12 7-18z"),
    solid("#e58aa0", spots(0.8, [30, 10], [28, 14], [32, 15], [29, 18])),
    solid(INK, spots(1.6, [26.5, 24], [33.5, 24])),
  ],
  jellyfish: [
    line("#a557c9", 1.7, "M19 20q-4 5 0 9t-2 9M41 20q4 5 0 9t2 9M30 20q-3 5 0 9t0 9"),
    line("#f08fd0", 2.8, "M25 20q-4 4 0 8t-1 7M35 20q4 4 0 8t1 7"),
    solid("#d88be8", "M13 19C13-5 47-5 47 19q-3 5-7 1q-3 4-7 1q-3 3-6 0q-4 3-7-1q-4 4-7-1z"),
    solid("#f7dcff", "M18 12q2-7 10-8q-6 4-7 9z"),
    solid(INK, spots(1.3, [26, 14], [34, 14])),
  ],
  crab: [
    line(
      "#c4301f",
      2.2,
      "M18 26l-9 1-4 5M19 29l-7 4-1 5M42 26l9 1 4 5M41 29l7 4 1 5M19 22l-7-6M41 22l7-6M26 18v-5M34 18v-5",
    ),
    solid(
      "#ee4a2f",
      oval(30, 26, 14, 9.5),
      "M12 18C1 17 1 4 8 2l3 8 4-7c6 4 4 14-3 15zM48 18C59 17 59 4 52 2l-3 8-4-7c-6 4-4 14 3 15z",
    ),
    ...eye(26, 12, 2.7),
    ...eye(34, 12, 2.7),
    line("#8f1d1a", 1.2, "M26 26q4 4 8 0"),
  ],
  hermitCrab: [
    line("#d9482b", 2.2, "M22 30l-4 8M27 31v7M32 31l4 7M17 24l-3-9M21 23l-1-9"),
    solid("#f06a3c", oval(21, 27, 8, 5.5), "M14 30c-2 7-12 6-12-1l6 1-3-5c5-2 9 1 9 5z"),
    solid("#f4dfb4", "M23 24C18 8 34 2 43 7l14-4-4 14C55 32 32 39 23 24z"),
    line("#b0763a", 1.5, "M26 25C22 9 46 6 47 19c0 10-15 10-14 2c1-5 8-4 7 0M44 8q6 2 8 8"),
    ...eye(13.5, 13, 2.4),
    ...eye(20, 12, 2.4),
  ],
  shrimp: [
    line("#c73e1d", 0.9, "M14 12Q5 0 1 9M14 14Q0 18 5 34M21 19l-3 7M26 20l-2 7M31 20l-1 6"),
    solid("#d9482b", "M38 31l-12-4 2 6-3 6 13-2z"),
    solid("#ff7f50", "M8 13C22 2 50 2 52 21q0 14-15 16v-6q8-3 5-9C34 17 18 24 8 13z"),
    line("#fff0e0", 1.2, "M28 7q3 6 0 12M37 8q2 6-1 11M46 11q0 6-5 9M51 21l-8 2M47 32l-5-5"),
    ...eye(16, 12, 1.9),
  ],
  urchin: [
    ...[0, 20, 40, 60, 80, 100, 120, 140, 160].flatMap((angle) =>
      moved(`rotate(${angle} 30 20)`, [solid("#3b1f5e", "M30 0l2 20-2 20-2-20z")]),
    ),
    solid("#54308a", oval(30, 20, 11)),
    ...eye(26, 19, 2.5),
    ...eye(34, 19, 2.5),
  ],
  starfish: [
    { ...line("#f2762e", 4, "M30 3l5 12 13 1-10 8 4 13-12-7-12 7 4-13-10-8 13-1z"), fill: "#ff9d3b" },
    solid("#fff0c2", spots(1, [30, 10], [41, 18], [19, 18], [37, 30], [23, 30])),
    solid(INK, spots(1.2, [27, 20], [33, 20])),
  ],
  shell: [
    solid("#d9708a", "M21 30h18l1 8H20z"),
    solid("#ffb3c1", "M30 36L9 20q-2-7 5-8q1-7 9-7q7-6 14 0q8 0 9 7q7 1 5 8z"),
    line("#d9708a", 1.2, "M30 35L15 13M30 35L23 6M30 35l7-29M30 35l15-22M30 35V4"),
  ],
  coral: [
    solid("#ecd9a8", oval(30, 38, 19, 2.6)),
    line(
      "#f4587a",
      4.4,
      "M30 36V20l-5-7V4M30 22l7-8V6M37 14l7-4M30 31q-13-1-14-13l-4-4M16 20l3-9M30 33q14 0 17-12l4-3",
    ),
  ],
  seaweed: [
    solid("#ecd9a8", oval(30, 38, 19, 2.6)),
    line("#1f7a4a", 4.6, "M30 36q-6-6 0-11t0-11q-4-5 1-10"),
    line("#4aa85c", 4, "M21 36q-6-5-2-10t-4-12M39 36q6-5 2-10t4-14"),
  ],
  clione: [
    solid("#f3f7ff", "M30 39C20 26 24 18 26 14C21 9 25 5 25 1l4 3h2l4-3c0 4 4 8-1 13c2 4 6 12-4 25z"),
    solid("#dbe7ff", "M26 15Q17 7 11 12q5 9 14 8zM34 15q9-8 15-3q-5 9-14 8z"),
    solid("#ff6a3d", oval(30, 21, 3, 5), oval(30, 9, 2.2)),
  ],
};
