/** Turns taps and strokes into moves. One that could mean two things means the milder, or nothing. */

import type { Point, Square, Strand } from "../solver/protocol";
import type { Hand } from "./hand";
import { centreOf, distance, type Layout, plus, ray, SIDES } from "./layout";
import type { Gesture, Press } from "./pointer";

/** How near, in squares, a stroke must pass to a centre or a corner. Less than a half lets it run diagonally. */
export const REACH = 0.42;
/** How far a press must travel to be a stroke. */
const SLOP = 0.5;
/** How near to a side a tap must be to mean it: where there is nothing else to tap, and where there is the square. */
const SIDE_REACH = 0.3;
const SHARED_REACH = 0.13;
/** How much nearer a tap must be to one line than to the next. */
const CLEAR_LEAD = 0.1;
/** The radius of an island. */
const ISLAND = 0.42;

/** The moves of one stroke, which are one turn. */
class Turn {
  #hasPlayed = false;

  constructor(readonly hand: Hand) {}

  write(square: Square, value: string | null): void {
    this.#hasPlayed = this.hand.write(square, value, this.#hasPlayed) || this.#hasPlayed;
  }

  draw(strand: Strand, value: number | null): void {
    this.#hasPlayed = this.hand.draw(strand, value, this.#hasPlayed) || this.#hasPlayed;
  }

  cancel = (): void => {
    if (this.#hasPlayed) this.hand.table.retract();
  };
}

function tapSquare(hand: Hand, { start, isSecondary }: Press): void {
  const square = hand.layout.squareAt(start);
  hand.pick(square);
  if (square && (hand.layout.cycles || isSecondary)) hand.write(square, hand.nextSymbol(square, isSecondary));
}

/**
 * A stroke fills empty squares, with what its first holds if that is anything, and never changes others. With the right
 * button it marks them as empty, or rubs out those that are like its first.
 */
function painting(hand: Hand, press: Press): Gesture {
  const { start, isSecondary } = press;
  const origin = centreOf(start);
  const first = hand.layout.squareAt(start);
  const held = first?.open ? first.value : null;
  const fresh = first && hand.nextSymbol({ ...first, value: null }, isSecondary);
  const [before, after] = isSecondary && held !== null ? [held, null] : [null, held ?? fresh ?? null];
  const turn = new Turn(hand);
  const painted = new Map<string, Point>();
  let axis: 0 | 1 | undefined;
  let last = origin;

  const paint = (centres: Point[]): void => {
    for (const centre of centres) {
      const square = hand.layout.squareAt(centre);
      if (!square?.open || square.value !== before) continue;
      turn.write(square, after);
      painted.set(`${centre}`, centre);
    }
  };
  // It may be drawn back, if it has gone too far.
  const paintLine = (end: Point): void => {
    const line = [origin, ...ray(origin, end)];
    for (const [key, centre] of painted) {
      const square = hand.layout.squareAt(centre);
      if (square && !line.some((point) => `${point}` === key)) turn.write(square, before);
    }
    paint(line);
  };
  const move = (point: Point): void => {
    const [right, down] = plus(point, start, -1).map(Math.abs) as Point;
    if (!first || !hand.layout.cycles || (axis === undefined && Math.max(right, down) < SLOP)) return;
    axis ??= right > down ? 0 : 1;
    const centre = centreOf(point);
    if (hand.keepsToLines) paintLine(axis === 0 ? [centre[0], origin[1]] : [origin[0], centre[1]]);
    else if (distance(point, centre) <= REACH) {
      paint([last, ...ray(last, centre), centre]);
      last = centre;
    }
  };
  const end = (): void => {
    if (last === origin && painted.size === 0 && !(axis !== undefined && hand.keepsToLines)) tapSquare(hand, press);
  };
  return { move, end, cancel: turn.cancel };
}

/** The line or wall that a tap means, if it plainly means one. */
function tappedStrand(layout: Layout, { start, isTouch }: Press): Strand | undefined {
  const centre = centreOf(start);
  const offset = plus(start, centre, -1);
  const sides = Object.values(SIDES).flatMap((step) => {
    const strand = layout.strandFrom(centre, step);
    return strand ? [{ strand, gap: 0.5 - offset[0] * step[0] - offset[1] * step[1] }] : [];
  });
  const [nearest, ...others] = sides.sort((a, b) => a.gap - b.gap);
  const rival = others.find(({ strand }) => strand !== nearest?.strand);
  if (!nearest || (rival && rival.gap - nearest.gap < CLEAR_LEAD)) return undefined;
  if (layout.hasBridges) {
    const isOnIsland = nearest.strand.ends.some((end) => distance(layout.scaled(end), start) < ISLAND);
    const isBesideIt = nearest.gap > 0.5;
    return isOnIsland || isBesideIt ? undefined : nearest.strand;
  }
  // A finger cannot tell a square from its side, and picking the square is harmless.
  if (isTouch && layout.takesNotes) return undefined;
  return nearest.gap <= (layout.places.symbols.length > 0 ? SHARED_REACH : SIDE_REACH) ? nearest.strand : undefined;
}

/** Draws from centre to centre, or from corner to corner. A tap is for the nearest strand, or for the square. */
function drawing(hand: Hand, press: Press): Gesture {
  const { start, isSecondary } = press;
  const offset = hand.layout.hasWalls ? 0 : 0.5;
  const snapped = ([x, y]: Point): Point => [Math.round(x - offset) + offset, Math.round(y - offset) + offset];
  const passed = new Set<string>();
  const turn = new Turn(hand);
  let last = snapped(start);
  let hasMoved = false;
  let value: number | null | undefined;
  const pass = (strand: Strand): void => {
    // A stroke that starts on a finished line rubs out, where a tap would cross out.
    if (value === undefined && isSecondary) value = hand.nextStrand(strand, true);
    else if (value === undefined) value = strand.value === strand.most ? null : (strand.value ?? 0) + 1;
    if (!passed.has(strand.name)) turn.draw(strand, value);
    passed.add(strand.name);
  };
  const move = (point: Point): void => {
    const next = snapped(point);
    hasMoved ||= distance(point, start) > SLOP;
    if (!hasMoved || distance(point, next) > REACH) return;
    const isStraight = last[0] === next[0] || last[1] === next[1];
    for (const to of isStraight ? ray(last, next) : []) {
      const strand = hand.layout.strandFrom(last, plus(to, last, -1));
      if (strand) pass(strand);
      last = to;
    }
    last = next;
  };
  const end = (): void => {
    if (hasMoved) return;
    const strand = tappedStrand(hand.layout, press);
    if (strand) hand.draw(strand, hand.nextStrand(strand, isSecondary));
    else tapSquare(hand, press);
  };
  return { move, end, cancel: turn.cancel };
}

/** A stroke traces a word or piece. Taps add a square each, and a second tap on the last one finishes. */
function tracing(hand: Hand, { start }: Press): Gesture | undefined {
  const first = hand.layout.squareAt(start);
  if (!first) return undefined;
  const origin = hand.layout.centre(first);
  const earlier = [...hand.trace];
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
  return { move, end, cancel: (): void => hand.setTrace(earlier) };
}

export function beginGesture(hand: Hand, press: Press): Gesture | undefined {
  if (hand.isLocked) return undefined;
  if (hand.layout.places.tracing) return tracing(hand, press);
  return (hand.layout.places.strands.length > 0 ? drawing : painting)(hand, press);
}
