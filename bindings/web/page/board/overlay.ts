/** What the page draws over a picture: the cursor, a trace, and the marks for what is known to be empty. */

import { shape } from "../dom";
import { parsed, SIDE } from "../figure";
import type { Picture, Places, Point, Step } from "../solver/protocol";
import type { Hand } from "./hand";
import { labelOf } from "./layout";

export function frame(className: string, [x, y]: Point, side: number): SVGElement {
  return shape("rect", className, { x: x - side / 2, y: y - side / 2, width: side, height: side, rx: 3 });
}

/** Dots in empty squares, and crosses on strands that are ruled out. A dot keeps clear of any text. */
export function emptyMarks(places: Places, cells: string[][]): SVGElement[] {
  const { side } = places;
  const blanks = places.symbols.filter((sign) => sign.blank).map((sign) => sign.text);
  const dots = places.squares
    .filter(({ value }) => value !== null && blanks.includes(value))
    .map(({ centre: [x, y] }) => {
      const aside = (cells[Math.floor(y / side)]?.[Math.floor(x / side)] || ".") === "." ? 0 : side * 0.33;
      return shape("circle", "dot", { cx: x + aside, cy: y + aside, r: 2.8 });
    });
  const crosses = places.strands
    .filter(({ value }) => value === 0)
    .map(({ ends: [from, to] }) => `M${(from[0] + to[0]) / 2 - 3.5} ${(from[1] + to[1]) / 2 - 3.5}l7 7m0-7l-7 7`);
  return [...dots, ...crosses.map((d) => shape("path", "cross", { d }))];
}

/** The notes in the player's own picture, which that of a hint or a check leaves out. */
export function missingNotes({ side }: Places, own: Picture, { cells }: Picture): Element[] {
  if (!own.board.includes('class="pencil"')) return [];
  const place = (note: Element, axis: string): number => Math.floor(Number(note.getAttribute(axis)) / side);
  return [...parsed(own.board).querySelectorAll(".pencil")].filter(
    (note) => !cells[place(note, "y")]?.[place(note, "x")],
  );
}

/** The symbols that a step rules out, where they fit. */
export function stepMarks(places: Places, step: Step): SVGElement[] {
  const { side } = places;
  return places.squares.flatMap(({ name, centre: [x, y] }) => {
    const ruledOut = step.removed.filter(({ cell }) => cell === name).map(({ value }) => labelOf(places, value));
    const isPlaced = step.placed.some(({ cell }) => cell === name);
    const text = ruledOut.join(" ");
    if (isPlaced || text.length === 0 || text.length > 7) return [];
    const mark = shape("text", "ruled-out", { x, y: y + side * 0.45 });
    mark.textContent = text;
    return [mark];
  });
}

/** A rectangle that cannot be seen, round the squares that a text names. */
export function boundsOf(text: string): SVGElement | undefined {
  const names = [...text.matchAll(/r(\d+)c(\d+)/g)];
  if (names.length === 0) return undefined;
  const span = (part: number): Point => {
    const numbers = names.map((name) => Number(name[part]));
    return [(Math.min(...numbers) - 1) * SIDE, Math.max(...numbers) * SIDE];
  };
  const [[y, bottom], [x, right]] = [span(1), span(2)];
  return shape("rect", "bounds", { x, y, width: right - x, height: bottom - y, fill: "none" });
}

export function handMarks(hand: Hand): SVGElement {
  const { side } = hand.layout.places;
  const marks = shape("g", "hand");
  if (hand.isLocked) return marks;
  marks.append(...hand.trace.map(([x, y]) => frame("trace", [x * side, y * side], side - 4)));
  const word = hand.slot ? hand.layout.squaresOf(hand.slot) : [];
  marks.append(...word.map(({ centre }) => frame("slot", centre, side)));
  // Where the keypad is not needed, only the keyboard has a use for a cursor.
  const className = hand.layout.takesNotes ? "cursor" : "cursor for-keys";
  if (hand.cursor) marks.append(frame(className, hand.cursor.centre, side - 4));
  return marks;
}
