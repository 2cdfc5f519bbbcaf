/** Makes a whole book, of one kind or of several. */

import { button, byId, download, element, sentence } from "../dom";
import { printPages } from "../printing";
import { maker } from "../solver/client";
import type { Puzzle } from "../solver/protocol";

const MOST_PUZZLES = 500;
/** After so many repeats in a row, there are taken to be no more puzzles. */
const MOST_REPEATS = 30;

/** Some puzzles of one kind. */
export interface Part {
  name: string;
  count: number;
  make(): Promise<Puzzle>;
}

export class Book {
  /** Those before the one that is in the form. */
  #parts: Part[] = [];

  add(part: Part): void {
    this.#parts.push(part);
    this.#list();
  }

  clearResult(): void {
    byId("book-result").replaceChildren();
  }

  async make(last: Part, title: string): Promise<void> {
    const parts = [...this.#parts, last];
    const total = parts.reduce((sum, { count }) => sum + count, 0);
    if (total > MOST_PUZZLES) throw new Error(`A book here has at most ${MOST_PUZZLES} puzzles.`);
    const pages = {
      title,
      paper: byId<HTMLInputElement>("book-paper").value,
      isBook: true,
      isLargePrint: byId<HTMLInputElement>("book-large").checked,
      hasAnswers: byId<HTMLInputElement>("book-answers").checked,
    };
    // A mistake in the paper is better known now than after the puzzles are made.
    await maker.ask("print", { games: [], pages });
    const sources = new Set<string>();
    const warnings = new Set<string>();
    for (const part of parts) await fill(part, sources, warnings, total);
    const games = [...sources].map((source) => ({ source, moves: [] }));
    const { html, warnings: more } = await maker.ask("print", { games, pages });
    const summary = `${total} ${total === 1 ? "puzzle" : "puzzles"} on ${html.split("<section>").length - 1} pages.`;
    const print = button("Print or save as PDF", () => printPages(html), "primary");
    const save = button("Save HTML", () => download(title || "puzzles", "html", "text/html", html));
    const lines = [summary, ...[...warnings, ...more].map(sentence)].map((line) => element("p", {}, line));
    byId("book-result").replaceChildren(...lines, element("div", { className: "row" }, print, save));
    print.focus();
  }

  #list(): void {
    const row = (part: Part): HTMLElement => {
      const remove = (): void => {
        this.#parts = this.#parts.filter((other) => other !== part);
        this.#list();
      };
      const drop = Object.assign(button("Remove", remove, "quiet"), { ariaLabel: `Remove ${part.name}` });
      return element("li", {}, element("span", { className: "part" }, `${part.count} × ${part.name}`), drop);
    };
    byId("book-parts").replaceChildren(...this.#parts.map(row));
    this.clearResult();
  }
}

async function fill(part: Part, sources: Set<string>, warnings: Set<string>, total: number): Promise<void> {
  const goal = sources.size + part.count;
  for (let repeats = 0; sources.size < goal; ) {
    byId("book-result").replaceChildren(`Making puzzle ${sources.size + 1} of ${total}…`);
    const made = await part.make();
    repeats = sources.has(made.source) ? repeats + 1 : 0;
    if (repeats > MOST_REPEATS) throw new Error(`There are too few ${part.name} puzzles like that. Ask for fewer.`);
    sources.add(made.source);
    for (const warning of made.warnings) warnings.add(warning);
  }
}
