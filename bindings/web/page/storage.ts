/** What the browser keeps: the games, which all tabs share, and what belongs to one tab. */

import { notify } from "./dom";
import type { Move } from "./solver/protocol";

/** What one undo takes back. */
export type Turn = Move[] | "restart";

/** Marks a game that was written in Edit and has not been played since. */
export interface Draft {
  /** The text that its turns were made on. They count only if the draft is still that puzzle. */
  playedOn?: string;
  /** Its latest text that had no error. */
  lastValid?: string;
}

export interface Saved {
  id: string;
  source: string;
  turns: Turn[];
  /** How many of the turns have not been undone. */
  done: number;
  label: string;
  /** Its difficulty, or its place in the file that it came from. */
  origin?: string;
  /** When the user last changed it. It goes up with each change. */
  touched: number;
  draft?: Draft;
  ignoresUnread?: boolean;
}

const PREFIX = "gridwright:";
const GAME = `${PREFIX}game:`;
const LATEST = `${PREFIX}latest`;

/** The games that storage had no room for, by their keys. They last as long as the page. */
const unsaved = new Map<string, string>();

/** Storage may be full or forbidden, and the page works without it. */
function tryWriting(write: () => void): boolean {
  try {
    write();
    return true;
  } catch {
    notify(["This browser cannot keep your work. Save it with Share, or remove some puzzles under Open."]);
    return false;
  }
}

function tryReading<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** A setting of this tab alone, which outlasts a reload. */
export function recall(name: string): string | undefined {
  return tryReading(() => sessionStorage.getItem(PREFIX + name)) ?? undefined;
}

export function remember(name: string, value: string): void {
  tryWriting(() => sessionStorage.setItem(PREFIX + name, value));
}

export function recallJson<T>(name: string): T | undefined {
  return tryReading(() => JSON.parse(recall(name) ?? ""));
}

export function rememberJson(name: string, value: unknown): void {
  remember(name, JSON.stringify(value));
}

export function load(id: string): Saved | undefined {
  const key = GAME + id;
  return tryReading(() => {
    const saved: Saved = JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "");
    return typeof saved.source === "string" && Array.isArray(saved.turns) ? saved : undefined;
  });
}

export function save(saved: Saved): void {
  const key = GAME + saved.id;
  const text = JSON.stringify(saved);
  if (tryWriting(() => localStorage.setItem(key, text))) unsaved.delete(key);
  else unsaved.set(key, text);
}

/** The latest first. */
export function savedGames(): Saved[] {
  const keys = new Set([...(tryReading(() => Object.keys(localStorage)) ?? []), ...unsaved.keys()]);
  const ids = [...keys].filter((key) => key.startsWith(GAME)).map((key) => key.slice(GAME.length));
  return ids.flatMap((id) => load(id) ?? []).sort((a, b) => b.touched - a.touched);
}

/** Whether closing the page would lose moves or typed text. */
export function hasUnsavedWork(): boolean {
  const games = [...unsaved.values()].map((text): Saved => JSON.parse(text));
  return games.some(({ turns, draft }) => turns.length > 0 || draft);
}

/** The games that were removed while this tab was open, the last one first. */
export function removedGames(): Saved[] {
  return (recallJson<Saved[]>("removed") ?? []).filter(({ id }) => !load(id));
}

/** Keeps a removed game in this tab's own storage, where it takes no room from the others. */
export function keepRemoved(saved: Saved): void {
  rememberJson("removed", [saved, ...removedGames().filter(({ id }) => id !== saved.id)]);
}

export function remove(saved: Saved): void {
  keepRemoved(saved);
  unsaved.delete(GAME + saved.id);
  tryWriting(() => localStorage.removeItem(GAME + saved.id));
}

/** Makes it the game that a reload, or a new tab, starts with. */
export function makeCurrent({ id }: Saved): void {
  remember("current", id);
  tryWriting(() => localStorage.setItem(LATEST, id));
}

/** The game that this tab had open, or else the one that any tab used last. */
export function currentGame(): Saved | undefined {
  const own = recall("current") ?? "";
  const latest = tryReading(() => localStorage.getItem(LATEST)) ?? "";
  return load(own) ?? removedGames().find(({ id }) => id === own) ?? load(latest) ?? savedGames()[0];
}
