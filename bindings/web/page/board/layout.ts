/** Finds the places of a puzzle by position. Its points are in squares, from the board's top left corner. */

import type { Places, Point, Slot, Square, Strand } from "../solver/protocol";

export const SIDES = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] } satisfies Record<string, Point>;

export function plus([x, y]: Point, [right, down]: Point, times = 1): Point {
  return [x + right * times, y + down * times];
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** The points after `from` up to `to`, a step apart, or none unless they share a row, a column or a diagonal. */
export function ray(from: Point, to: Point): Point[] {
  const [right, down] = plus(to, from, -1);
  const length = Math.max(Math.abs(right), Math.abs(down));
  if (right !== 0 && down !== 0 && Math.abs(right) !== Math.abs(down)) return [];
  return Array.from({ length }, (_, index) => plus(from, [Math.sign(right), Math.sign(down)], index + 1));
}

/** What a player would call a symbol. */
export function labelOf({ symbols }: Places, text: string): string {
  return symbols.find((sign) => sign.text === text)?.label ?? text;
}

export class Layout {
  #squares = new Map<string, Square>();
  /** By the middle of each side that they cross or run along. */
  #strands = new Map<string, Strand>();
  #named = new Map<string, Square>();

  constructor(readonly places: Places) {
    for (const square of places.squares) this.#squares.set(`${this.centre(square)}`, square);
    for (const square of places.squares) this.#named.set(square.name, square);
    for (const strand of places.strands) {
      let from = this.scaled(strand.ends[0]);
      for (const to of ray(from, this.scaled(strand.ends[1]))) {
        this.#strands.set(`${plus(from, plus(to, from, -1), 0.5)}`, strand);
        from = to;
      }
    }
  }

  /** With so few symbols, a tap goes through them. With more, it picks a square for the keypad. */
  get cycles(): boolean {
    return this.places.symbols.length > 0 && this.places.symbols.length <= 3;
  }

  get takesNotes(): boolean {
    return this.places.symbols.length > 3;
  }

  get hasWalls(): boolean {
    return this.places.strands.some((strand) => strand.wall);
  }

  scaled([x, y]: Point): Point {
    return [x / this.places.side, y / this.places.side];
  }

  centre(square: Square): Point {
    return this.scaled(square.centre);
  }

  squareAt([x, y]: Point): Square | undefined {
    return this.#squares.get(`${[Math.floor(x) + 0.5, Math.floor(y) + 0.5]}`);
  }

  squaresOf(slot: Slot): Square[] {
    return slot.squares.flatMap((name) => this.#named.get(name) ?? []);
  }

  runsDown(slot: Slot): boolean {
    const [first, second] = this.squaresOf(slot);
    return first?.centre[0] === second?.centre[0];
  }

  /** The line or wall half a step on from a centre or a corner. */
  strandFrom(point: Point, step: Point): Strand | undefined {
    return this.#strands.get(`${plus(point, step, 0.5)}`);
  }

  /** The strand whose middle is nearest, if that is within reach. */
  strandNear(point: Point, reach: number): Strand | undefined {
    const centre: Point = [Math.floor(point[0]) + 0.5, Math.floor(point[1]) + 0.5];
    const gap = (step: Point): number => distance(point, plus(centre, step, 0.5));
    const steps = Object.values(SIDES).filter((step) => gap(step) <= reach && this.strandFrom(centre, step));
    const [nearest] = steps.sort((a, b) => gap(a) - gap(b));
    return nearest && this.strandFrom(centre, nearest);
  }

  /** The next square in a direction, over any holes. */
  neighbour(square: Square, step: Point): Square | undefined {
    const from = this.centre(square);
    const ahead = (other: Square): boolean => `${plus(this.centre(other), from, -1).map(Math.sign)}` === `${step}`;
    const squares = this.places.squares.filter(ahead);
    return step[0] + step[1] > 0 ? squares[0] : squares.at(-1);
  }
}
