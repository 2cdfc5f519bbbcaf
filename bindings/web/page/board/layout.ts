/** Finds the places of a puzzle by position. Its points are in squares, from the board's top left corner. */

import type { Places, Point, Slot, Square, Strand } from "../solver/protocol";

export const SIDES = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] } satisfies Record<string, Point>;

export function plus([x, y]: Point, [right, down]: Point, times = 1): Point {
  return [x + right * times, y + down * times];
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** The centre of the square that a point is in. */
export function centreOf([x, y]: Point): Point {
  return [Math.floor(x) + 0.5, Math.floor(y) + 0.5];
}

/** The points after `from` up to `to`, a step apart, or none unless they share a row, a column or a diagonal. */
export function ray(from: Point, to: Point): Point[] {
  const [right, down] = plus(to, from, -1);
  const length = Math.max(Math.abs(right), Math.abs(down));
  if (right !== 0 && down !== 0 && Math.abs(right) !== Math.abs(down)) return [];
  return Array.from({ length }, (_, index) => plus(from, [Math.sign(right), Math.sign(down)], index + 1));
}

/** Whether a solution has something in every square, so that an empty one is plainly still to do. */
export function fillsEverySquare({ symbols }: Places): boolean {
  return symbols.length > 0 && symbols.every((sign) => !sign.blank);
}

/** What a player would call a symbol. */
export function labelOf({ symbols }: Places, text: string): string {
  return symbols.find((sign) => sign.text === text)?.label ?? text;
}

/** A number for each point whose coordinates are whole or halves. */
function keyOf([x, y]: Point): number {
  return 2 * y * 2 ** 16 + 2 * x;
}

export class Layout {
  #squares = new Map<number, Square>();
  /** By the middle of each side that they cross or run along. */
  #strands = new Map<number, Strand>();
  #named = new Map<string, Square>();
  /** The most squares in a row or a column. */
  #span = 0;

  constructor(readonly places: Places) {
    // Where words are written, the other squares are blocks or lie off the board.
    const written = new Set(places.slots.flatMap((slot) => slot.squares));
    for (const square of places.squares.filter(({ name }) => written.size === 0 || written.has(name))) {
      const centre = this.centre(square);
      this.#squares.set(keyOf(centre), square);
      this.#span = Math.max(this.#span, centre[0], centre[1]);
      if (written.size > 0) this.#named.set(square.name, square);
    }
    for (const strand of places.strands) {
      let from = this.scaled(strand.ends[0]);
      for (const to of ray(from, this.scaled(strand.ends[1]))) {
        this.#strands.set(keyOf(plus(from, plus(to, from, -1), 0.5)), strand);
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

  /** Whether its lines are bridges, which end at islands. */
  get hasBridges(): boolean {
    return this.places.strands.some(({ most, ends }) => most > 1 || distance(...ends) > 1.5 * this.places.side);
  }

  scaled([x, y]: Point): Point {
    return [x / this.places.side, y / this.places.side];
  }

  centre(square: Square): Point {
    return this.scaled(square.centre);
  }

  get first(): Square | undefined {
    return this.#squares.values().next().value;
  }

  squareAt(point: Point): Square | undefined {
    return this.#squares.get(keyOf(centreOf(point)));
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
    return this.#strands.get(keyOf(plus(point, step, 0.5)));
  }

  /** The next square in a direction, over any holes. */
  neighbour(square: Square, step: Point): Square | undefined {
    for (let times = 1; times < this.#span; times += 1) {
      const next = this.squareAt(plus(this.centre(square), step, times));
      if (next) return next;
    }
    return undefined;
  }
}
