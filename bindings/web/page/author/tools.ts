/** Setting by pointing: the tools, their keypad, and the strokes that change the text. */

import { ARROW_KEYS, isForAnother, keepFocus } from "../board/keyboard";
import { centreOf, distance, plus } from "../board/layout";
import { frame } from "../board/overlay";
import { followPointer, type Gesture, type Press } from "../board/pointer";
import { button, byId, element, onClick, shape } from "../dom";
import { type Box, SIDE } from "../figure";
import { maker } from "../solver/client";
import type { Point, Sketch, Stroke, Tool } from "../solver/protocol";
import { extended, isDragged, margins, pairAt, snap } from "./aim";

const ARROWS: Record<string, string> = { "^": "↑", v: "↓", "<": "←", ">": "→" };

/** What else people type for a key. */
const SPELLINGS: Record<string, string> = { "*": "x", "×": "x", "÷": "/" };
/** After so many milliseconds, a digit starts a number again. */
const PAUSE = 2000;
/** The room that a nonogram's run takes beside the board, in squares. */
const RUN = 0.75;

/** Faint lines between the cells, which some kinds do not draw. */
function guides({ rows, columns }: Sketch): SVGElement {
  const across = Array.from({ length: rows + 1 }, (_, row) => `M0 ${row * SIDE}h${columns * SIDE}`);
  const down = Array.from({ length: columns + 1 }, (_, column) => `M${column * SIDE} 0v${rows * SIDE}`);
  return shape("path", "guides", { d: [...across, ...down].join("") });
}

/** Where the text is. */
export interface Desk {
  readonly text: string;
  change(text: string): void;
  fail(error: unknown): void;
}

export class Tools {
  #surface = byId("sketch-board");
  #sketch: Sketch | null = null;
  #index = 0;
  /** The place that is picked, or the cells of a drag. */
  #points: Point[] = [];
  /** The last key that was pressed there. */
  #last: { key: string; time: number } | undefined;
  /** The texts before each stroke. */
  #earlier: string[] = [];
  /** Each stroke works on the text that the last has left. */
  #queue = Promise.resolve();

  constructor(readonly desk: Desk) {
    followPointer(this.#surface, (press) => this.#begin(press));
    keepFocus(this.#surface);
    addEventListener(
      "keydown",
      (event) => isForAnother(event, this.#surface) || (this.#type(event) && event.preventDefault()),
    );
    byId("tools").addEventListener("change", ({ target }) => this.#take(Number((target as HTMLInputElement).value)));
    onClick("tool-erase", () => this.#press(""));
    onClick("tool-undo", () => this.undo());
  }

  get #tool(): Tool | undefined {
    return this.#sketch?.tools[this.#index];
  }

  /** What the picture must take up, so that the board stays where it is as clues are put beside it. */
  get room(): Box | undefined {
    if (!this.#sketch) return undefined;
    const { tools, rows, columns } = this.#sketch;
    const sides = new Set<string>(tools.flatMap(({ sides }) => sides));
    const hasRuns = this.#sketch.picture?.outside && sides.size === 0;
    const reach = (side: string): number => (sides.has(side) ? 1.05 : 0.3) * SIDE;
    const before = (side: string, length: number): number =>
      hasRuns ? (Math.ceil(length / 2) * RUN + 0.3) * SIDE : reach(side);
    return [
      -before("left", columns),
      -before("top", rows),
      columns * SIDE + reach("right"),
      rows * SIDE + reach("bottom"),
    ];
  }

  /** Another puzzle is opened, or the text is typed in. */
  forget(): void {
    this.#earlier = [];
    byId<HTMLButtonElement>("tool-undo").disabled = true;
  }

  offer(sketch: Sketch | null): void {
    const outline = (of: Sketch | null): string => JSON.stringify(of && [of.rows, of.columns, of.tools]);
    const isSame = outline(sketch) === outline(this.#sketch);
    this.#sketch = sketch;
    byId("setting").hidden = !sketch;
    byId("tools").hidden = (sketch?.tools.length ?? 0) < 2;
    if (isSame) return;
    const choice = ({ name }: Tool, index: number): HTMLElement =>
      element(
        "label",
        {},
        element("input", { type: "radio", name: "tool", value: `${index}`, checked: index === 0 }),
        name,
      );
    byId("tools").replaceChildren(...(sketch?.tools.map(choice) ?? []));
    this.#take(0);
  }

  /** Marks the places that are picked, and those beside the board that could be. */
  mark(): void {
    const tool = this.#tool;
    const svg = this.#surface.querySelector("svg");
    const framed =
      (className: string, side: number) =>
      ([x, y]: Point) =>
        frame(className, [x * SIDE, y * SIDE], side);
    const marks = shape("g", "hand");
    if (this.#sketch) marks.append(guides(this.#sketch));
    if (this.#sketch && tool) marks.append(...margins(this.#sketch, tool).map(framed("margin", SIDE - 8)));
    const isBetween = tool?.target === "point" || tool?.target === "half";
    marks.append(...this.#points.map(framed("cursor", isBetween ? SIDE * 0.6 : SIDE - 4)));
    svg?.querySelector(".hand")?.remove();
    svg?.append(marks);
  }

  undo(): void {
    this.#enqueue(async () => {
      const text = this.#earlier.pop();
      if (text !== undefined) this.desk.change(text);
    });
    this.#last = undefined;
  }

  #take(index: number): void {
    this.#index = index;
    const { keys = [], help = "" } = this.#tool ?? {};
    const label = (key: string): string => (keys.includes("^") ? (ARROWS[key] ?? key) : key);
    byId("tool-keys").replaceChildren(...keys.map((key) => button(label(key), () => this.#press(key), "sign")));
    byId("tool-help").textContent = help;
    this.#surface.classList.toggle("takes-strokes", !!this.#tool && isDragged(this.#tool));
    this.#pick([]);
  }

  #pick(points: Point[]): void {
    this.#points = points;
    this.#last = undefined;
    this.mark();
  }

  #begin({ start, isSecondary }: Press): Gesture | undefined {
    const sketch = this.#sketch;
    const tool = this.#tool;
    const before = this.#points;
    const first = sketch && tool && snap(sketch, tool, start);
    if (!first) return undefined;
    let cells = [first];
    let last = first;
    const move = (point: Point): void => {
      if (!isDragged(tool)) return;
      cells = extended(sketch, tool, cells, last, point);
      last = cells.find((cell) => distance(cell, centreOf(point)) === 0) ?? last;
      if (cells.length > 1) this.#pick(cells);
    };
    const end = (): void => {
      const pair = tool.target === "pair" && cells.length === 1 ? pairAt(sketch, tool, start) : undefined;
      this.#pick([first]);
      this.#send({ points: pair ?? cells, key: isSecondary ? "" : undefined });
    };
    return { move, end, cancel: (): void => this.#pick(before) };
  }

  #press(key: string): void {
    if (this.#points.length === 0) return;
    const last = this.#last;
    const isNewNumber = /^\d\d$/.test(`${last?.key}${key}`) && performance.now() - (last?.time ?? 0) > PAUSE;
    this.#send({ points: this.#points, key, goesOn: !!last?.key && key !== "" && !isNewNumber });
    this.#last = { key, time: performance.now() };
    if (key && this.#tool?.keys.includes("Z")) this.#spellOn();
  }

  /** Words are spelt along their row, and on into the next. */
  #spellOn(): void {
    const [[x, y] = [0, 0]] = this.#points;
    const { rows = 0, columns = 0 } = this.#sketch ?? {};
    this.#pick([x + 1 < columns ? [x + 1, y] : y + 1 < rows ? [0.5, y + 1] : [x, y]]);
  }

  #step(step: Point): void {
    const sketch = this.#sketch;
    const tool = this.#tool;
    if (!sketch || !tool) return;
    const [from] = this.#points;
    if (from) {
      const next = snap(sketch, tool, plus(from, step, tool.target === "half" ? 0.5 : 1));
      this.#pick(next ? [next] : this.#points);
    } else {
      const first = snap(sketch, tool, [0.5, 0.5]);
      this.#pick(first ? [first] : margins(sketch, tool).slice(0, 1));
    }
  }

  /** Whether the key has a job here. */
  #type({ key }: KeyboardEvent): boolean {
    const step = ARROW_KEYS[key];
    const own = [key, key.toUpperCase(), key.toLowerCase(), SPELLINGS[key] ?? key].find((spelling) =>
      this.#tool?.keys.includes(spelling),
    );
    if (step) this.#step(step);
    else if (own) this.#press(own);
    else if (key === "Backspace" || key === "Delete") this.#press("");
    else if (key === " " && this.#points.length > 0) this.#send({ points: this.#points });
    else return false;
    return true;
  }

  #send(stroke: Omit<Stroke, "tool">): void {
    const tool = this.#index;
    this.#enqueue(async () => {
      const source = this.desk.text;
      const text = await maker.ask("set", { source, stroke: { tool, ...stroke } });
      if (text === source || source !== this.desk.text) return;
      if (!stroke.goesOn) this.#earlier.push(source);
      this.desk.change(text);
    });
  }

  #enqueue(job: () => Promise<void>): void {
    const done = (): void => {
      byId<HTMLButtonElement>("tool-undo").disabled = this.#earlier.length === 0;
    };
    this.#queue = this.#queue.then(job).then(done, (error) => this.desk.fail(error));
  }
}
