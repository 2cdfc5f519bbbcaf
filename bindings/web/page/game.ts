/**
 * A puzzle's text and a player's turns, saved at each change.
 *
 * Several tabs may have one game open. So a tab stores only what its own user did, and catches up before it does.
 *
 * Edit never changes a game that was opened or played. The first key makes a draft of it, under a new ID. A draft is
 * changed in place until it is played, or is replaced by another puzzle.
 */

import { painter } from "./solver/client";
import type { Likeness, Move, Position } from "./solver/protocol";
import { type Draft, keepRemoved, load, makeCurrent, type Saved, save, savedGames, type Turn } from "./storage";
import { replacesMost } from "./text";

/** A shorter text is not worth a place among the saved games. */
const SHORTEST_KEPT = 12;

type History = Pick<Saved, "turns" | "done">;

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function unplayed(source: string, label = "Puzzle"): Saved {
  return { id: newId(), source, turns: [], done: 0, label, touched: Date.now() };
}

/** An earlier text with an error has no clues to compare, so its characters stand in for them. */
async function compare(earlier: string, source: string): Promise<Likeness> {
  const likeness = await painter.ask("compare", { earlier, source });
  return likeness ?? (replacesMost(earlier, source) ? "replaced" : "revised");
}

export class Game {
  #saved: Saved;
  /** Whether the last change was this tab's. If not, another tab may be storing newer ones this moment. */
  #isOwn = false;
  /** What `review` found, and for which text. */
  #reviewed: { source: string; keepsTurns: boolean } | undefined;
  /** The history before the latest turn was played. */
  #before: History | undefined;

  constructor(saved: Saved) {
    this.#saved = saved;
  }

  /** The game of this puzzle, from where it was left if it has been opened before. */
  static of(source: string, origin?: string): Game {
    return new Game(savedGames().find((saved) => saved.source === source) ?? { ...unplayed(source), origin });
  }

  get saved(): Readonly<Saved> {
    return this.#saved;
  }

  get position(): Position {
    const { source, ignoresUnread } = this.#saved;
    const turns = this.#history.turns.slice(0, this.#history.done);
    const moves = turns.slice(turns.lastIndexOf("restart") + 1).flatMap((turn) => (turn === "restart" ? [] : turn));
    return { source, moves, ignoresUnread };
  }

  get canUndo(): boolean {
    return this.#history.done > 0;
  }

  get canRedo(): boolean {
    return this.#history.done < this.#history.turns.length;
  }

  /** Makes it this tab's game. */
  open(): void {
    if (load(this.#saved.id)) makeCurrent(this.#saved);
    else this.#change({});
  }

  /** Takes over what another tab has stored, and says whether there was anything. */
  catchUp(): boolean {
    const newer = this.#newer();
    if (!newer) return false;
    this.#saved = newer;
    this.#isOwn = false;
    return true;
  }

  /** Lets the game outlast a reload of this tab, although another tab has removed it. */
  keepIfRemoved(): void {
    if (!load(this.#saved.id)) keepRemoved(this.#saved);
  }

  /** With `goesOn` the moves join the last turn, as those of one stroke do. */
  play(turn: Turn, goesOn = false): void {
    this.catchUp();
    if (!goesOn) this.#before = { turns: this.#history.turns, done: this.#history.done };
    const turns = this.#history.turns.slice(0, this.#history.done);
    const last = turns.at(-1);
    if (goesOn && Array.isArray(last) && turn !== "restart") last.push(...turn);
    else turns.push(turn);
    this.#change({ turns, done: turns.length, draft: undefined });
  }

  /** Forgets the latest turn, which was not meant. What it had cut off can be redone again. */
  retract(): void {
    if (!this.catchUp() && this.#before) this.#change(this.#before);
    this.#before = undefined;
  }

  /** Gives the moves that it takes back. */
  undo(): Move[] {
    this.catchUp();
    if (!this.canUndo) return [];
    this.#change({ done: this.#saved.done - 1, draft: undefined });
    const turn = this.#saved.turns[this.#saved.done];
    return Array.isArray(turn) ? turn : [];
  }

  redo(): void {
    this.catchUp();
    if (this.canRedo) this.#change({ done: this.#saved.done + 1, draft: undefined });
  }

  /** The choice is for this text alone, so an edit takes it back. */
  ignoreUnread(ignoresUnread: boolean): void {
    this.catchUp();
    this.#change({ ignoresUnread });
  }

  /** A text that `isPointed` was changed by pointing at the board, and so has not been typed over. */
  edit(source: string, isPointed = false): void {
    const { source: before, turns, draft } = this.#saved;
    const losesText = !isPointed && before.length >= SHORTEST_KEPT && replacesMost(before, source);
    const changes = { source, origin: undefined, ignoresUnread: false };
    if (draft && !losesText && !this.#newer()) {
      this.#change(isPointed ? { ...changes, draft: { playedOn: draft.playedOn } } : changes);
      return;
    }
    const playedOn = turns.length > 0 ? (draft?.playedOn ?? before) : undefined;
    this.#change({ ...changes, id: newId(), draft: { playedOn } });
  }

  /**
   * Compares a draft with its earlier texts. That decides whether the turns still count, and a puzzle that has been
   * typed over becomes a game of its own. It fails if the draft has an error.
   */
  async review(): Promise<void> {
    const { id, source, draft, label, touched } = this.#saved;
    if (!draft || this.#reviewed?.source === source) return;
    const { playedOn, lastValid = source } = draft;
    const isReplaced = (await compare(lastValid, source)) === "replaced";
    const keepsTurns = playedOn !== undefined && (await compare(playedOn, source)) === "revised";
    if (this.#saved.source !== source || this.#saved.draft !== draft) return;
    this.#reviewed = { source, keepsTurns };
    // Each tab that has the draft open comes to the same ID, so there is one copy.
    const copy = { ...unplayed(lastValid, label), id: `${id}-${touched}`, draft: { lastValid } };
    if (isReplaced && !load(copy.id)) save(copy);
    this.#annotate({ draft: { playedOn, lastValid: source } });
  }

  name(label: string): void {
    if (label !== this.#saved.label) this.#annotate({ label });
  }

  get #history(): History {
    const { source, draft } = this.#saved;
    const counts = !draft || (this.#reviewed?.source === source && this.#reviewed.keepsTurns);
    return counts ? this.#saved : { turns: [], done: 0 };
  }

  #newer(): Saved | undefined {
    const stored = load(this.#saved.id);
    return stored && stored.touched > this.#saved.touched ? stored : undefined;
  }

  /** Stores something that the user did. */
  #change(fields: Partial<Saved>): void {
    this.#saved = { ...this.#saved, ...fields, touched: Math.max(Date.now(), this.#saved.touched + 1) };
    this.#isOwn = true;
    save(this.#saved);
    makeCurrent(this.#saved);
  }

  /** Adds what follows from the text. Every tab works that out, and only the one that wrote the text stores it. */
  #annotate(fields: { label: string } | { draft: Draft }): void {
    this.#saved = { ...this.#saved, ...fields };
    if (this.#isOwn && !this.#newer()) save(this.#saved);
  }
}
