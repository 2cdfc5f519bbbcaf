/** Turns keys into moves. */

import { openDialog, takesText } from "../dom";
import type { Point, Sign, Slot, Square } from "../solver/protocol";
import type { Hand } from "./hand";
import { SIDES } from "./layout";

export const ARROW_KEYS: Record<string, Point> = {
  ArrowUp: SIDES.up,
  ArrowRight: SIDES.right,
  ArrowDown: SIDES.down,
  ArrowLeft: SIDES.left,
};

/** How many milliseconds may pass between the keys of one symbol, such as 12. */
const PAUSE = 1000;

/** With Shift, an arrow changes the line or wall on that side, or traces. */
function arrow(hand: Hand, square: Square, step: Point, withShift: boolean): void {
  const next = hand.layout.neighbour(square, step) ?? square;
  const strand = withShift ? hand.layout.strandFrom(hand.layout.centre(square), step) : undefined;
  if (strand) {
    hand.draw(strand, hand.nextStrand(strand));
    if (!strand.wall) hand.select(next);
  } else if (withShift && hand.layout.places.tracing) {
    hand.extendTrace(square);
    hand.extendTrace(next);
  } else {
    hand.writesDown = step[0] === 0;
    hand.select(next);
  }
}

function nextWord(hand: Hand, slot: Slot, by: number): void {
  const { slots } = hand.layout.places;
  hand.begin(slots.at((slots.indexOf(slot) + by) % slots.length) ?? slot);
}

/** Whether it was a key with a job of its own. */
function command(hand: Hand, square: Square, { key, shiftKey }: KeyboardEvent): boolean {
  const step = ARROW_KEYS[key];
  const isTracing = hand.layout.places.tracing !== null;
  if (step) arrow(hand, square, step, shiftKey);
  else if (key === "Backspace" || key === "Delete") hand.erase();
  else if (key === " " && isTracing) hand.extendTrace(square);
  else if (key === "Enter" && isTracing) hand.finishTrace();
  else if (key === "Escape" && isTracing) hand.setTrace([]);
  else if (key === " " && hand.slot) hand.pick(square);
  else if (key === "Enter" && hand.slot) nextWord(hand, hand.slot, shiftKey ? -1 : 1);
  else if (key === " " && hand.layout.takesNotes) hand.toggleNotes();
  else if (key === " " || key === "Enter") hand.write(square, hand.nextSymbol(square, shiftKey));
  else return false;
  return true;
}

function spelling(signs: Sign[], typed: string): Sign | undefined {
  const exact = signs.find((sign) => sign.label === typed) ?? signs.find((sign) => sign.text === typed);
  return exact ?? signs.find((sign) => sign.label.toLowerCase() === typed.toLowerCase());
}

/** Whether a key is for something other than the board. A button or a slider keeps only the keys that work it. */
export function isForAnother({ target, key, ctrlKey, metaKey, altKey }: KeyboardEvent, surface: HTMLElement): boolean {
  if (ctrlKey || metaKey || altKey || surface.offsetParent === null || takesText(target)) return true;
  if (openDialog()) return true;
  const isSymbol = key.length === 1 && key !== " ";
  return target !== surface && !isSymbol && key !== "Backspace" && key !== "Delete";
}

/** A click on a button leaves the keyboard on the board, where Space will not press that button again. */
export function keepFocus(surface: HTMLElement): void {
  addEventListener("click", ({ target, detail }) => {
    const isOnControl = target instanceof Element && target.closest("button, [type=radio], [type=checkbox]");
    if (detail > 0 && isOnControl && !takesText(document.activeElement)) surface.focus({ preventScroll: true });
  });
}

export function followKeys(surface: HTMLElement, hand: Hand): void {
  let previous = { key: "", square: "", time: 0 };
  const type = (square: Square, event: KeyboardEvent): boolean => {
    const signs = hand.layout.places.symbols;
    // On some keyboards a digit needs Shift, and is then no note.
    const digit = event.shiftKey && !spelling(signs, event.key) ? /^Digit(\d)$/.exec(event.code)?.[1] : undefined;
    const key = digit ?? event.key;
    const asNote = hand.isNoting || digit !== undefined;
    const goesOn = previous.square === square.name && event.timeStamp - previous.time < PAUSE;
    const start = spelling(signs, previous.key);
    const longer = goesOn ? spelling(signs, previous.key + key) : undefined;
    const sign = longer ?? spelling(signs, key);
    if (longer && start && asNote) hand.enter(start, true);
    if (sign) hand.enter(sign, asNote);
    if (key !== "Shift") previous = { key, square: longer ? "" : square.name, time: event.timeStamp };
    return sign !== undefined;
  };
  addEventListener("keydown", (event) => {
    const square = hand.cursor ?? (event.target === surface ? hand.layout.first : undefined);
    if (!square || hand.isLocked || isForAnother(event, surface)) return;
    if (!hand.cursor && event.key !== "Escape" && event.key !== "Tab") hand.select(square);
    if (!command(hand, square, event) && !type(square, event)) return;
    event.preventDefault();
    surface.focus({ preventScroll: true });
    if (event.key in ARROW_KEYS)
      surface.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  surface.addEventListener("focus", () => {
    if (!hand.cursor && surface.matches(":focus-visible")) hand.select(hand.layout.first);
  });
  keepFocus(surface);
}
