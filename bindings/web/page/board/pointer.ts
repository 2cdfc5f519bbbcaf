/** Turns taps and strokes on the board into moves. */

import type { Point, Strand } from "../solver/protocol";
import type { Hand } from "./hand";
import { distance, plus, ray } from "./layout";

/** How near, in squares, a stroke must pass to a centre or a corner. Less than a half lets it run diagonally. */
const REACH = 0.42;
/** How near a tap must be to a line or wall, where it could also mean the square. */
const SHARED_REACH = 0.24;

interface Gesture {
  move(point: Point): void;
  end(): void;
}

/** Paints each square that it passes as it did the first. */
function painting(hand: Hand, start: Point, isSecondary: boolean): Gesture | undefined {
  const first = hand.layout.squareAt(start);
  hand.pick(first);
  if (!first?.open || !(hand.layout.cycles || isSecondary)) return undefined;
  const value = hand.nextSymbol(first, isSecondary);
  let [last, hasPlayed] = [hand.layout.centre(first), hand.write(first, value)];
  const move = (point: Point): void => {
    const square = hand.layout.squareAt(point);
    const centre = square ? hand.layout.centre(square) : last;
    if (distance(centre, last) === 0) return;
    for (const passed of [...ray(last, centre), centre].flatMap((at) => hand.layout.squareAt(at) ?? [])) {
      hasPlayed = hand.write(passed, value, hasPlayed) || hasPlayed;
    }
    last = centre;
  };
  return { move, end: (): void => undefined };
}

/** Draws from centre to centre, or from corner to corner. A tap is for the nearest strand, or for the square. */
function drawing(hand: Hand, start: Point, isSecondary: boolean): Gesture {
  const offset = hand.layout.hasWalls ? 0 : 0.5;
  const snapped = ([x, y]: Point): Point => [Math.round(x - offset) + offset, Math.round(y - offset) + offset];
  const passed = new Set<string>();
  let [last, hasMoved, hasPlayed] = [snapped(start), false, false];
  let value: number | null | undefined;
  const pass = (strand: Strand): void => {
    // A stroke that starts on a finished line rubs out, where a tap would cross out.
    if (value === undefined && isSecondary) value = hand.nextStrand(strand, true);
    else if (value === undefined) value = strand.value === strand.most ? null : (strand.value ?? 0) + 1;
    if (!passed.has(strand.name)) hasPlayed = hand.draw(strand, value, hasPlayed) || hasPlayed;
    passed.add(strand.name);
  };
  const move = (point: Point): void => {
    const next = snapped(point);
    hasMoved ||= distance(point, start) > REACH;
    if (!hasMoved || distance(point, next) > REACH) return;
    for (const to of ray(last, next).filter(() => last[0] === next[0] || last[1] === next[1])) {
      const strand = hand.layout.strandFrom(last, plus(to, last, -1));
      if (strand) pass(strand);
      last = to;
    }
    last = next;
  };
  const end = (): void => {
    if (passed.size > 0) return;
    const strand = hand.layout.strandNear(start, hand.layout.places.symbols.length > 0 ? SHARED_REACH : 0.5);
    if (strand) hand.draw(strand, hand.nextStrand(strand, isSecondary));
    else painting(hand, start, isSecondary);
  };
  return { move, end };
}

/** A stroke traces a word or piece. Taps add a square each, and a second tap on the last one finishes. */
function tracing(hand: Hand, start: Point): Gesture | undefined {
  const first = hand.layout.squareAt(start);
  if (!first) return undefined;
  const origin = hand.layout.centre(first);
  let hasMoved = false;
  const move = (point: Point): void => {
    const square = hand.layout.squareAt(point);
    if (!square || distance(point, hand.layout.centre(square)) > REACH) return;
    if (!hasMoved && square.name === first.name) return;
    if (!hasMoved) hand.trace = [origin];
    hasMoved = true;
    hand.extendTrace(square);
  };
  const end = (): void => {
    if (hasMoved || `${hand.trace.at(-1)}` === `${origin}`) hand.finishTrace();
    else hand.extendTrace(first);
  };
  return { move, end };
}

function begin(hand: Hand, start: Point, isSecondary: boolean): Gesture | undefined {
  if (hand.layout.places.tracing) return tracing(hand, start);
  return (hand.layout.places.strands.length > 0 ? drawing : painting)(hand, start, isSecondary);
}

export function followPointer(surface: HTMLElement, hand: Hand): void {
  let gesture: Gesture | undefined;
  const locate = (event: PointerEvent): Point | undefined => {
    const matrix = surface.querySelector("svg")?.getScreenCTM()?.inverse();
    const point = matrix && new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
    return point && event.isPrimary && !hand.isLocked ? hand.layout.scaled([point.x, point.y]) : undefined;
  };
  surface.addEventListener("pointerdown", (event) => {
    const point = locate(event);
    gesture = point && begin(hand, point, event.button === 2);
    if (gesture) surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    // A quick stroke may turn a corner between two frames.
    for (const sample of gesture ? [...(event.getCoalescedEvents?.() ?? []), event] : []) {
      const point = locate(sample);
      if (point) gesture?.move(point);
    }
  });
  surface.addEventListener("pointerup", () => {
    gesture?.end();
    gesture = undefined;
  });
  surface.addEventListener("pointercancel", () => {
    gesture = undefined;
  });
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
}
