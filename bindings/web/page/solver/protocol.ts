/** What the page asks of the solver, and what it gets back. `src/lib.rs` is the other end. */

export type Point = [x: number, y: number];

export interface Fault {
  /** The command's own message. */
  text: string;
  /** The same without its line and key. */
  cause: string;
  line: number | null;
  excerpt: string | null;
  /** Whether there is no answer because part of the puzzle was not read. */
  isUnread: boolean;
}

export interface Flag {
  name: string;
  help: string;
  takes: "nothing" | "text" | "one-of" | "some-of" | "file" | "puzzle";
  values?: string | string[];
}

export interface Kind {
  kind: string;
  name: string;
  /** Its other names, and those of its variants. */
  also: string[];
  about: string;
  example: string | null;
  /** Those of its generator, if it has one. */
  flags: Flag[] | null;
}

export interface Picture {
  title: string;
  board: string;
  text: string;
  cells: string[][];
  rules: { name: string; text: string; sample: string | null }[];
  captions: string[];
  words: string[];
  clues: { heading: string; clues: [number: string, text: string][] }[];
  traced: string[];
}

export interface Sign {
  text: string;
  label: string;
  blank: boolean;
  notable: boolean;
}

export interface Square {
  name: string;
  centre: Point;
  open: boolean;
  value: string | null;
  notes: string[];
}

export interface Strand {
  name: string;
  wall: boolean;
  ends: [Point, Point];
  most: number;
  value: number | null;
}

/** The squares of a word that is written in. */
export interface Slot {
  name: string;
  clue: string | null;
  squares: string[];
}

export interface Places {
  side: number;
  symbols: Sign[];
  squares: Square[];
  strands: Strand[];
  tracing: "path" | "area" | null;
  chosen: string[];
  options: { name: string; about: string | null; value: number | null }[];
  slots: Slot[];
}

export interface Step {
  technique: string;
  rating: number;
  text: string;
  placed: { cell: string; value: string }[];
  removed: { cell: string; value: string }[];
  evidence: string[];
}

export type Move = { place: string; value: string | null } | { place: string; notes: string[] } | { step: Step };

export interface Position {
  source: string;
  moves: Move[];
  /** Asks for answers about the part of the puzzle that was read. */
  ignoresUnread?: boolean;
  attempt?: Move;
  marked?: Step;
}

export interface Shown {
  kind: string;
  /** The kind as a heading, and its rules. It may be a genre that the puzzle carries. */
  name: string;
  about: string;
  title: string | null;
  picture: Picture | null;
  places: Places;
  /** `withheld` is for a finished grid of a puzzle that was only partly read. */
  progress: "unsolved" | "solved" | "withheld";
  /** What the puzzle's input held that was not read. */
  unread: string[];
  /** The words to find that are not on the board. */
  missing: string[];
}

/** What has become of a puzzle in an edit. `src/likeness.rs` says what each means. */
export type Likeness = "revised" | "extended" | "replaced";

export interface Outcome {
  status: string;
  message: string | null;
  line: string;
  steps: Step[];
  pictures: Picture[];
  warnings: string[];
}

export interface Settings {
  options: Record<string, string>;
  files: Record<string, string>;
}

export interface Puzzle {
  source: string;
  warnings: string[];
}

export type Entry = { line: number } & ({ puzzle: Puzzle & { kind: string; title: string | null } } | { error: Fault });

export type Task = "check" | "hint" | "explain" | "solve" | "candidates";

/** Each type of request: its fields, and its reply. */
export interface Requests {
  kinds: [Record<string, never>, Kind[]];
  thumbnail: [{ kind: string }, Picture | null];
  read: [Settings, { entries: Entry[]; more: boolean }];
  generate: [{ kind: string; seed: number; settings: Settings }, Puzzle];
  /** The reply is null if the earlier text has an error. */
  compare: [{ earlier: string; source: string }, Likeness | null];
  show: [Position, Shown];
  run: [{ game: Position; task: Task }, Outcome];
  export: [{ game: Position; format: "toml" | "svg" }, string];
}

export interface Envelope {
  module: WebAssembly.Module;
  request: string;
  file: Uint8Array;
}

/** A crash leaves the worker unfit for more. */
export type Reply = { value: unknown } | { error: Fault } | { crash: string };
