/** What a player can do on a board, whether by pointer, keyboard or keypad. */

import type { Move, Point, Sign, Slot, Square, Strand } from "../solver/protocol";
import { Layout, ray } from "./layout";

/** Where the moves go. */
export interface Table {
  play(moves: Move[], goesOn: boolean): void;
  /** Takes back the stroke that is under way, as if it had never been. */
  retract(): void;
  /** Plays the first of these that the puzzle takes. */
  attempt(moves: Move[]): void;
  /** The cursor, the trace or the mode has changed. */
  point(): void;
}

export class Hand {
  layout = new Layout({
    side: 1,
    symbols: [],
    squares: [],
    strands: [],
    tracing: null,
    chosen: [],
    options: [],
    slots: [],
  });
  isNoting = false;
  /** While the board shows something other than the player's own grid. */
  isLocked = true;
  /** The centres of the squares of a word or piece that is being traced. */
  trace: Point[] = [];
  /** Which of two words that cross at the cursor is being written. */
  writesDown = false;
  /** Whether a stroke keeps to the row or column that it sets out along, as it must where those are counted. */
  keepsToLines = false;
  #cursor: Point | undefined;

  constructor(readonly table: Table) {}

  get cursor(): Square | undefined {
    return this.#cursor && this.layout.squareAt(this.#cursor);
  }

  select(square: Square | undefined): void {
    this.#cursor = square && this.layout.centre(square);
    this.table.point();
  }

  /** Goes back to where some moves that are undone were typed. */
  returnTo([move]: Move[]): void {
    const square = this.layout.places.squares.find(({ name }) => move && "place" in move && name === move.place);
    if (square && this.layout.takesNotes) this.select(square);
  }

  /** The word that is being written. */
  get slot(): Slot | undefined {
    const name = this.cursor?.name ?? "";
    const slots = this.layout.places.slots.filter(({ squares }) => squares.includes(name));
    return slots.find((slot) => this.layout.runsDown(slot) === this.writesDown) ?? slots[0];
  }

  /** Selects a square, or if it is selected already, turns to the word that crosses there. */
  pick(square: Square | undefined): void {
    if (square === this.cursor && this.slot) this.writesDown = !this.layout.runsDown(this.slot);
    this.select(square);
  }

  /** Goes to the first empty square of a word. */
  begin(slot: Slot): void {
    const squares = this.layout.squaresOf(slot);
    this.writesDown = this.layout.runsDown(slot);
    this.select(squares.find(({ open, value }) => open && value === null) ?? squares[0]);
  }

  /** Moves one square on or back in the word, unless that ends here. */
  #stepAlong(by: 1 | -1): void {
    const { slot, cursor } = this;
    if (!slot || !cursor) return;
    this.writesDown = this.layout.runsDown(slot);
    this.select(this.layout.squaresOf(slot)[slot.squares.indexOf(cursor.name) + by] ?? cursor);
  }

  /** The layout is changed at once, so that a quick second move builds on this one. */
  write(square: Square, value: string | null, goesOn = false): boolean {
    if (!square.open || (square.value === value && square.notes.length === 0)) return false;
    Object.assign(square, { value, notes: [] });
    this.table.play([{ place: square.name, value }], goesOn);
    return true;
  }

  draw(strand: Strand, times: number | null, goesOn = false): boolean {
    const value = times === null ? null : Math.min(times, strand.most);
    if (strand.value === value) return false;
    strand.value = value;
    this.table.play([{ place: strand.name, value: value === null ? null : `${value}` }], goesOn);
    return true;
  }

  /** What follows in a square: each symbol, the mark for empty, and nothing. `wantsBlank` skips to the mark. */
  nextSymbol(square: Square, wantsBlank = false): string | null {
    const { symbols } = this.layout.places;
    const order = [...symbols.filter((sign) => !sign.blank && !wantsBlank), ...symbols.filter((sign) => sign.blank)];
    return order[order.findIndex((sign) => sign.text === square.value) + 1]?.text ?? null;
  }

  /** What follows on a line or wall: drawn, doubled, crossed out, and nothing. */
  nextStrand({ value, most }: Strand, wantsCross = false): number | null {
    if (value === 0) return null;
    return wantsCross || value === most ? 0 : (value ?? 0) + 1;
  }

  /** Puts a symbol at the cursor, or adds it to or takes it from the notes there. */
  enter(sign: Sign, asNote = this.isNoting): void {
    const square = this.cursor;
    if (!square || this.isLocked) return;
    if (asNote && sign.notable && this.layout.takesNotes) {
      if (!square.open) return;
      const others = square.notes.filter((note) => note !== sign.text);
      const notes = others.length < square.notes.length ? others : [...others, sign.text];
      Object.assign(square, { value: null, notes });
      this.table.play([{ place: square.name, notes }], false);
    } else {
      this.write(square, sign.text);
      this.#stepAlong(1);
    }
  }

  /**
   * Drops the trace, or else empties the square at the cursor, or takes the last word or piece off it. While a word is
   * being written, it goes back from a square that is empty already.
   */
  erase(): void {
    const square = this.cursor;
    if (!square || this.isLocked) return;
    const group = this.layout.places.chosen.findLast((names) => names.split(" ").includes(square.name));
    if (this.trace.length > 1 || (this.trace.length > 0 && !group)) this.setTrace([]);
    else if (group) {
      this.setTrace([]);
      this.table.play([{ place: group, value: null }], false);
    } else if (!this.write(square, null)) {
      this.#stepAlong(-1);
      this.write(this.cursor ?? square, null);
    }
  }

  toggleNotes(): void {
    this.isNoting = !this.isNoting;
    this.table.point();
  }

  setTrace(trace: Point[]): void {
    this.trace = trace;
    this.table.point();
  }

  /** A path takes in the squares that it passes over, and is cut back where it meets itself. */
  extendTrace(square: Square): void {
    const [centre, last] = [this.layout.centre(square), this.trace.at(-1)];
    const known = this.trace.findIndex((point) => `${point}` === `${centre}`);
    const isPath = this.layout.places.tracing === "path";
    const passed = isPath && last ? ray(last, centre) : [];
    if (known < 0) this.trace.push(...(passed.length > 0 ? passed : [centre]));
    else if (isPath) this.trace.length = known + 1;
    this.select(square);
  }

  /** Chooses what is traced, or takes it off if it is chosen. A stroke may have wandered from the straight line. */
  finishTrace(): void {
    const [first, last] = [this.trace[0], this.trace.at(-1)];
    if (!first || !last) return;
    const straight = this.layout.places.tracing === "path" ? ray(first, last) : [];
    const traces = straight.length > 0 ? [this.trace, [first, ...straight]] : [this.trace];
    const names = traces.map((trace) => trace.flatMap((point) => this.layout.squareAt(point)?.name ?? []));
    const sorted = (squares: string[]): string => squares.toSorted().join();
    const chosen = this.layout.places.chosen.find((group) => sorted(group.split(" ")) === sorted(names[0] ?? []));
    this.setTrace([]);
    if (chosen) this.table.play([{ place: chosen, value: null }], false);
    else this.table.attempt(names.map((squares) => ({ place: squares.join(" "), value: "1" })));
  }
}
