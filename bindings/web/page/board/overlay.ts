/** What the page draws over a picture: the cursor, a trace, and the marks for what is known to be empty. */

import type { Places, Point, Step } from "../solver/protocol";
import type { Hand } from "./hand";
import { labelOf } from "./layout";

function shape(tag: string, className: string, attributes: Record<string, string | number> = {}): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries({ class: className, ...attributes })) made.setAttribute(name, `${value}`);
  return made;
}

function frame(className: string, [x, y]: Point, side: number): SVGElement {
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

/** The player's notes, which the pictures of a hint or a check leave out. */
export function missingNotes({ side, squares }: Places, cells: string[][]): SVGElement[] {
  const bare = squares.filter(({ centre: [x, y] }) => !cells[Math.floor(y / side)]?.[Math.floor(x / side)]);
  return bare.flatMap(({ notes, centre: [x, y] }) => {
    const across = Math.max(3, Math.ceil(Math.sqrt(notes.length)));
    const [lines, size] = [Math.ceil(notes.length / across), 33 / across];
    return Array.from({ length: lines }, (_, line) => {
      const mark = shape("text", "notes", { x, y: y + size * (line - lines / 2 + 0.86), "font-size": size });
      mark.textContent = notes.slice(line * across, (line + 1) * across).join(" ");
      return mark;
    });
  });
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
