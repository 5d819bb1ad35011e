// KDS cards as road signs, each 40 by 40, by what the card does. The instructors are real people, so none is portrayed.

/** @import { Shape } from "../../board/drawing.js" */
/** @import { FaceCard } from "../../board/face.js" */
import { line, moved, oval, solid } from "../../board/drawing.js";

const [RED, BLUE, YELLOW, GREEN, INK, WHITE] = ["#d5281b", "#1659b5", "#ffcc14", "#12975c", "#1c2024", "#fff"];

/** @type {(rim: string, face: string, outline: string, width?: number) => Shape} */
const plate = (rim, face, outline, width = 1.6) => ({ ...line(rim, width, outline), fill: face });
const TRIANGLE = "M3 5h34L20 36z";
const order = plate(WHITE, BLUE, oval(20, 20, 18));
const limit = plate(RED, WHITE, oval(20, 20, 16.5), 4.6);
const warning = plate(INK, YELLOW, "M20 1l19 19-19 19L1 20z", 1.2);
/** @param {string} colour */
const notice = (colour) => plate(WHITE, colour, "M7 3h26q4 0 4 4v26q0 4-4 4H7q-4 0-4-4V7q0-4 4-4z");

/** @param {string} colour */
const wheel = (colour) => [line(colour, 3, oval(20, 20, 10), "M10 19h20M20 20v10"), solid(colour, oval(20, 20, 3.6))];
/** @param {string} colour */
const book = (colour) => [solid(colour, "M9 12q6-2 10 2v15q-4-3-10-2zM31 12q-6-2-10 2v15q4-3 10-2z")];
/** @param {string} colour */
const cardShape = (colour) => [solid(colour, "M13 10h14v20H13z")];
/** @param {Shape[]} shapes */
const forbidden = (shapes) => [limit, ...moved("translate(2 2) scale(.9)", shapes), line(RED, 3.4, "M9 9l22 22")];
/** @param {string} colour */
const person = (colour) => [solid(colour, oval(0, 0, 3)), line(colour, 3, "M0 5v8l-3 7M0 13l3 7M-4 10l4-4 4 4")];

const beginner = [
  plate(WHITE, YELLOW, "M20 11L7 3v24l13 10z"),
  plate(WHITE, GREEN, "M20 11l13-8v24L20 37z"),
  line(INK, 1, "M20 10L6 2v25l14 11 14-11V2z"),
];
const car = [
  solid(WHITE, "M2 29v-7q0-3 7-4l4-7h14l5 7q6 1 6 4v7z"),
  line(INK, 1.2, "M2 29v-7q0-3 7-4l4-7h14l5 7q6 1 6 4v7z"),
  solid(BLUE, "M12 18l3-5h4v5zM21 13h5l3 5h-8zM3 22h34v2H3zM16 7h8v3.5h-8z"),
  solid(INK, oval(11, 29, 4), oval(29, 29, 4)),
];
const die = [
  plate(INK, WHITE, "M28 28h11v11H28z", 1),
  solid(RED, oval(31, 31, 1.2), oval(33.5, 33.5, 1.2), oval(36, 36, 1.2)),
];

/** The first entry whose words are all among a card's effects and keywords gives its sign. @type {[string[], Shape[]][]} */
const SIGNS = [
  [["wipes"], [limit, line(RED, 4, "M9 9l22 22M31 9L9 31")]],
  [["removes"], [plate(WHITE, RED, oval(20, 20, 18)), solid(WHITE, "M7 16.5h26v7H7z")]],
  [["returns"], [limit, line(BLUE, 3.6, "M25 28V17a5 5 0 0 0-10 0v5"), solid(BLUE, "M9 21h12l-6 9z")]],
  [
    ["enemy skill", "enemy academic"],
    [plate(WHITE, RED, TRIANGLE), line(WHITE, 3.6, "M20 11v9M20 26v.1")],
  ],
  [["enemy skill"], forbidden(wheel(BLUE))],
  [["enemy academic"], forbidden(book(BLUE))],
  [["discards"], forbidden(cardShape(BLUE))],
  [["rests"], [notice(BLUE), line(WHITE, 4.4, "M15 31V10h6a6 6 0 0 1 0 12h-6")]],
  [
    ["hand to field"],
    [
      plate(WHITE, BLUE, "M20 2l17 15v20H3V17z"),
      ...moved("translate(15 14)", person(WHITE)),
      ...moved("translate(26 18) scale(.8)", person(WHITE)),
    ],
  ],
  [
    ["cards", "hand to out"],
    [notice(GREEN), solid(WHITE, "M13 8l7 9h-5v14h-4V17H6zM27 32l-7-9h5V9h4v14h5z")],
  ],
  [
    ["cards"],
    [
      notice(GREEN),
      ...moved("rotate(-14 20 32) translate(-2 0)", cardShape("#b6e6cd")),
      ...moved("rotate(8 20 32)", [...cardShape(WHITE), line(GREEN, 2.4, "M20 16v8M16 20h8")]),
    ],
  ],
  [["restocks"], [order, line(WHITE, 3.2, "M29 22a9.5 9.5 0 1 1-5-10.5"), solid(WHITE, "M25 5l7 11-12 1z")]],
  [["strength"], [warning, solid(INK, "M23 7L12 22h7l-2 11 11-16h-7z")]],
  [["skill"], [order, ...wheel(WHITE)]],
  [["academic"], [order, ...book(WHITE)]],
  [
    ["either_track"],
    [order, line(WHITE, 4, "M20 32V23l-6-7M20 23l6-7"), solid(WHITE, "M9 10l10 2-8 8zM31 10l-10 2 8 8z")],
  ],
  [["lesson"], beginner],
  [
    ["team_lesson"],
    [...moved("translate(-2 1) scale(.7)", beginner), ...moved("translate(14 11) scale(.7)", beginner)],
  ],
  [
    ["readies"],
    [
      plate(INK, "#e3e6e8", "M9 11h22a9 9 0 0 1 0 18H9a9 9 0 0 1 0-18z", 1),
      solid("#6b6455", oval(20, 20, 4.6), oval(31, 20, 4.6)),
      solid("#00c48c", oval(9, 20, 6.4)),
    ],
  ],
  [
    ["enemy look"],
    [
      line("#ef7514", 3.4, "M20 28v10"),
      plate("#ef7514", "#d9f1ff", oval(20, 16, 13), 3.4),
      line(WHITE, 2.4, "M13 16l7-7M17 21l9-9"),
    ],
  ],
  [["protected"], [notice(BLUE), line(WHITE, 4.4, "M10 11l10 19 10-19")]],
  [["slow"], [plate(RED, WHITE, TRIANGLE, 4), line(BLUE, 2.6, "M14 12h12M17 18h6")]],
  [
    ["no-support"],
    [solid("#ef5a14", "M17 3h6l8 30h5v4H4v-4h5z"), solid(WHITE, "M14.6 12h10.8l1.3 5H13.3zM12 22h16l1.3 5H10.7z")],
  ],
  [["seven-supports"], [limit, line(BLUE, 4, "M14 13h12l-7 15")]],
];

/** The shipped cards that are named after a thing, and not a person. @type {Map<string, Shape[]>} */
const THINGS = new Map([
  ["S字", [warning, line(INK, 3.4, "M19 32v-3c9-3 7-7 1-8s-6-6 0-7v-1"), solid(INK, "M15 14l5-8 5 8z")]],
  ["クランク", [warning, line(INK, 3.4, "M16 29v-7h8v-5"), solid(INK, "M19 17l5-7 5 7z")]],
  [
    "効果測定",
    [
      plate(INK, WHITE, "M8 3h24v34H8z", 1),
      line(RED, 2.2, oval(15, 12, 3.6), "M12 24l6 6M18 24l-6 6"),
      line("#8a9097", 1.6, "M22 12h7M22 27h7"),
    ],
  ],
  [
    "釧路の夕日",
    [
      notice("#ff9d4d"),
      solid(RED, oval(20, 23, 10)),
      solid("#243a73", "M3.8 25h32.4v8q0 3.2-3.2 3.2H7q-3.2 0-3.2-3.2z"),
      line(YELLOW, 1.4, "M13 28h14M16 32h8"),
    ],
  ],
]);

/** A die in the corner marks a card that calls for janken. @type {(card: FaceCard) => Shape[]} */
export function signOf({ name, does = [], keywords }) {
  const traits = [...does, ...keywords];
  const sign = SIGNS.find(([words]) => words.every((word) => traits.includes(word)))?.[1] ?? car;
  return [...(THINGS.get(name) ?? sign), ...(traits.includes("janken") ? die : [])];
}
