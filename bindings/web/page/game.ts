/** A puzzle's text and a player's turns, kept in the browser's storage at each change. */

import { notify } from "./dom";
import type { Move, Position } from "./solver/protocol";

/** What one undo takes back. */
type Turn = Move[] | "restart";

export interface Saved {
  id: string;
  source: string;
  turns: Turn[];
  /** How many of the turns have not been undone. */
  done: number;
  label: string;
  touched: number;
}

const PREFIX = "gridwright:";
const GAME = `${PREFIX}game:`;

/** Storage may be full or forbidden, and the page works without it. */
function store(write: () => void): void {
  try {
    write();
  } catch {
    notify(["This browser cannot keep your work. Save it with Share, or remove some puzzles under Open."]);
  }
}

/** A setting of this tab alone, which outlasts a reload. */
export function recall(name: string): string | null {
  try {
    return sessionStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

export function remember(name: string, value: string): void {
  store(() => sessionStorage.setItem(PREFIX + name, value));
}

function readSaved(key: string): Saved[] {
  try {
    const saved: Saved = JSON.parse(localStorage.getItem(key) ?? "");
    return typeof saved.source === "string" && Array.isArray(saved.turns) ? [saved] : [];
  } catch {
    return [];
  }
}

/** The latest first. */
export function savedGames(): Saved[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(GAME));
    return keys.flatMap(readSaved).sort((a, b) => b.touched - a.touched);
  } catch {
    return [];
  }
}

export function forget(saved: Saved): void {
  store(() => localStorage.removeItem(GAME + saved.id));
}

export class Game {
  constructor(readonly saved: Saved) {}

  /** The game of this puzzle, from where it was left if it has been opened before. */
  static of(source: string): Game {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const fresh: Saved = { id, source, turns: [], done: 0, label: "Puzzle", touched: 0 };
    return new Game(savedGames().find((saved) => saved.source === source) ?? fresh);
  }

  /** The one that this tab had open, or else the latest. */
  static last(): Game | undefined {
    const games = savedGames();
    const saved = games.find(({ id }) => id === recall("current")) ?? games[0];
    return saved && new Game(saved);
  }

  get position(): Position {
    const turns = this.saved.turns.slice(0, this.saved.done);
    const moves = turns.slice(turns.lastIndexOf("restart") + 1).flatMap((turn) => (turn === "restart" ? [] : turn));
    return { source: this.saved.source, moves };
  }

  get canUndo(): boolean {
    return this.saved.done > 0;
  }

  get canRedo(): boolean {
    return this.saved.done < this.saved.turns.length;
  }

  /** With `goesOn` the moves join the last turn, as those of one stroke do. */
  play(turn: Turn, goesOn = false): void {
    const turns = this.saved.turns.slice(0, this.saved.done);
    const last = turns.at(-1);
    if (goesOn && Array.isArray(last) && turn !== "restart") last.push(...turn);
    else turns.push(turn);
    this.change({ turns, done: turns.length });
  }

  undo(): void {
    this.change({ done: Math.max(this.saved.done - 1, 0) });
  }

  redo(): void {
    this.change({ done: Math.min(this.saved.done + 1, this.saved.turns.length) });
  }

  change(fields: Partial<Saved>): void {
    Object.assign(this.saved, fields, { touched: Date.now() });
    store(() => localStorage.setItem(GAME + this.saved.id, JSON.stringify(this.saved)));
    remember("current", this.saved.id);
  }
}
