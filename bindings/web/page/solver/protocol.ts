/** What the page asks of the solver, and what it gets back. `src/lib.rs` is the other end. */

export type Point = [x: number, y: number];

export interface Fault {
  /** The library's message, in the page's words. */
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
  /** Each with the rules that it adds. */
  variants: { name: string; rules: string[]; example: string }[];
  /** Those of its generator, if it has one. */
  flags: Flag[] | null;
}

export interface Picture {
  name: string;
  /** Empty if it only repeats the name. */
  title: string;
  board: string;
  text: string;
  cells: string[][];
  rules: { name: string; text: string; sample: string | null }[];
  captions: string[];
  words: string[];
  clues: { heading: string; clues: [number: string, text: string][] }[];
  traced: string[];
  /** Whether there are clues beside the rows and columns. */
  outside: boolean;
}

export interface Sign {
  text: string;
  label: string;
  /** SVG, for one that is drawn as a shape. */
  sample: string | null;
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
  /** The library's, or `no-words` for a word board with nothing to find. */
  status: string;
  message: string | null;
  line: string;
  steps: Step[];
  pictures: Picture[];
  warnings: string[];
  /** In a check that finds no clash: whether the moves lead to no solution, and what is wrong if they are all. */
  isStuck?: boolean;
  ifFinished?: Outcome | null;
}

export interface Settings {
  options: Record<string, string>;
  /** The files come with the request, one after another. */
  files: [name: string, length: number][];
}

export interface Puzzle {
  source: string;
  warnings: string[];
  /** What tells it from others of its kind: its difficulty, or its place in a file. */
  origin?: string | null;
}

export type Entry = { line: number } & ({ puzzle: Puzzle & { name: string; title: string | null } } | { error: Fault });

/** How to print. `src/printing.rs` has the defaults. */
export interface Pages {
  title?: string;
  paper?: string;
  isBook?: boolean;
  isLargePrint?: boolean;
  isWorksheet?: boolean;
  hasAnswers?: boolean;
  isQuick?: boolean;
}

export interface Printed {
  html: string;
  warnings: string[];
}

/** A way to set clues by pointing. */
export interface Tool {
  name: string;
  target: "cell" | "point" | "half" | "margin" | "pair" | "path" | "group";
  help: string;
  keys: string[];
  /** Those whose margins it writes in. */
  sides: ("top" | "bottom" | "left" | "right")[];
}

export interface Sketch {
  rows: number;
  columns: number;
  tools: Tool[];
  /** What to show in place of the puzzle's own picture. */
  picture: Picture | null;
}

/** One use of a tool. `src/setter/mod.rs` says what each field means. */
export interface Stroke {
  tool: number;
  points: Point[];
  key?: string;
  goesOn?: boolean;
}

export type Task = "check" | "hint" | "explain" | "solve" | "candidates";

/** Each type of request: its fields, and its reply. */
export interface Requests {
  kinds: [Record<string, never>, { kinds: Kind[]; reading: Flag[] }];
  thumbnail: [{ source: string }, Picture | null];
  read: [Settings, { entries: Entry[]; more: boolean }];
  generate: [{ kind: string; seed: number; title: string; settings: Settings }, Puzzle];
  /** The reply is null if the earlier text has an error. */
  compare: [{ earlier: string; source: string }, Likeness | null];
  show: [Position, Shown];
  run: [{ game: Position; task: Task }, Outcome];
  export: [{ game: Position; format: "toml" | "svg" }, string];
  print: [{ games: Position[]; pages: Pages }, Printed];
  blank: [{ kind: string; size: string }, string];
  /** The reply is null for a text that has no board to point at. */
  sketch: [{ source: string }, Sketch | null];
  set: [{ source: string; stroke: Stroke }, string];
}

export interface Envelope {
  module: WebAssembly.Module;
  request: string;
  file: Blob;
}

/** A crash leaves the worker unfit for more. */
export type Reply = { value: unknown } | { error: Fault } | { crash: string };
