/** The author's view: the definition beside its picture, solved again at each change. */

import { button, byId, describeError, element, sentence } from "../dom";
import { describeMissing, describeRules, listClues, listWords, SOME_MISSING, showBoard } from "../figure";
import type { Game } from "../game";
import { painter, Refused, Stopped, search, stopSearching } from "../solver/client";
import type { Outcome, Picture, Shown } from "../solver/protocol";
import { clauses } from "../text";
import { answerAnyway, isUnread, NO_ANSWER, WHY_NO_ANSWER } from "../unread";
import { Editor } from "./editor";
import { Tools } from "./tools";

/** How many milliseconds after the last key the solver starts. */
const PAUSE = 150;

const VERDICTS: Record<string, [tone: string, heading: string]> = {
  unique: ["good", "One solution"],
  multiple: ["warning", "Several solutions"],
  none: ["bad", "No solution"],
  solved: ["good", "Solved"],
  "no-words": ["warning", "No words to find"],
};

type Aspect = "puzzle" | "candidates" | "solution" | "another";

export class AuthorView {
  #editor: Editor;
  #tools: Tools;
  #pictures: Partial<Record<Aspect, Picture | null>> = {};
  #aspect: Aspect = "puzzle";
  /** The picture that is on the board. */
  #drawn: Picture | null | undefined;
  /** Whether the pictures are of an earlier text. */
  #isStale = false;
  #missing: string[] = [];
  #edition = 0;
  #timer = 0;

  constructor(
    public game: Game,
    readonly onShown: (shown: Shown) => void,
    readonly onEdited: () => void,
  ) {
    const editor = new Editor((text) => {
      this.#tools.forget();
      this.#edit(text, false);
    });
    this.#editor = editor;
    this.#tools = new Tools({
      get text(): string {
        return editor.text;
      },
      change: (text): void => {
        editor.text = text;
        this.#edit(text, true);
      },
      fail: (error): void => this.#fail(error),
    });
    byId("aspects").addEventListener("change", (event) => {
      this.#aspect = (event.target as HTMLInputElement).value as Aspect;
      this.#draw();
    });
  }

  open(game: Game): void {
    this.game = game;
    this.#editor.text = game.saved.source;
    this.#tools.forget();
    this.#tools.offer(null);
    this.#pictures = {};
    this.#draw();
    this.#schedule(0);
  }

  close(): void {
    this.#edition += 1;
    clearTimeout(this.#timer);
    stopSearching();
  }

  /** Shows what another tab has done to the text. Its moves are of no concern here. */
  follow(): void {
    const before = this.game.saved;
    this.game.catchUp();
    const { source, ignoresUnread } = this.game.saved;
    if (source === before.source && ignoresUnread === before.ignoresUnread) return;
    this.#editor.text = source;
    this.#tools.forget();
    this.#schedule(PAUSE);
  }

  undo(): void {
    this.#tools.undo();
  }

  #edit(text: string, isPointed: boolean): void {
    this.game.edit(text, isPointed);
    this.onEdited();
    this.#schedule(isPointed ? 0 : PAUSE);
  }

  #schedule(delay: number): void {
    this.close();
    this.#isStale = true;
    this.#editor.mark(null);
    this.#say("plain", "Solving…", []);
    this.#timer = setTimeout(() => this.#analyse(this.#edition), delay);
  }

  async #analyse(edition: number): Promise<void> {
    const game = { ...this.game.position, moves: [] };
    const current = async <T>(asked: Promise<T>): Promise<T> => {
      const value = await asked;
      if (edition !== this.#edition) throw new Stopped();
      return value;
    };
    try {
      painter.stop();
      const sketch = await current(painter.ask("sketch", { source: game.source }));
      this.#tools.offer(sketch);
      if (sketch?.picture) this.#showPuzzle(sketch.picture);
      await current(this.game.review());
      const shown = await current(painter.ask("show", game));
      this.onShown(shown);
      this.#missing = shown.missing;
      this.#showPuzzle(sketch?.picture ?? shown.picture);
      const outcome = await current(search("run", { game, task: "solve" }));
      this.#conclude(outcome);
      if (outcome.status !== "unique" && outcome.status !== "multiple") return;
      // Not every kind has candidates, and the verdict stands without them.
      const candidates = await current(search("run", { game, task: "candidates" }).catch(() => undefined));
      this.#pictures.candidates = candidates?.pictures[0];
      this.#draw();
    } catch (error) {
      if (edition === this.#edition) this.#fail(error);
    }
  }

  #showPuzzle(puzzle: Picture | null): void {
    this.#pictures = { puzzle };
    this.#isStale = false;
    this.#draw();
  }

  #conclude({ status, pictures, message, warnings, line }: Outcome): void {
    const missing = describeMissing(this.#missing);
    const [tone, heading] = missing.length > 0 ? ["warning", SOME_MISSING] : (VERDICTS[status] ?? ["plain", status]);
    const differ =
      status === "multiple" && pictures.length > 1 ? ["Solution and Another show two, marked where they differ."] : [];
    const answer = pictures.length === 0 && line !== status ? [line] : [];
    const lines = [...clauses(message), ...warnings].map(sentence);
    this.#say(
      tone,
      heading,
      [...missing, ...differ, ...answer, ...lines].map((text) => element("p", {}, text)),
    );
    if (status === "none") this.#pictures.puzzle = pictures[0] ?? this.#pictures.puzzle;
    else [this.#pictures.solution, this.#pictures.another] = pictures;
    this.#draw();
  }

  /** The picture of an earlier text stays, faded. */
  #fail(error: unknown): void {
    const row = (control: HTMLElement): HTMLElement => element("div", { className: "row" }, control);
    if (error instanceof Stopped) {
      this.#say("plain", "Stopped", [row(button("Solve again", () => this.#schedule(0)))]);
    } else if (isUnread(error)) {
      this.#say("warning", NO_ANSWER, [element("p", {}, WHY_NO_ANSWER), row(answerAnyway())]);
    } else {
      const line = error instanceof Refused ? error.fault.line : null;
      this.#editor.mark(line);
      const details = describeError(error, `line ${line}: `);
      this.#say("bad", line === null ? "Error" : `Error in line ${line}`, details);
    }
    this.#draw();
  }

  #say(tone: string, heading: string, details: HTMLElement[]): void {
    byId("verdict").dataset.tone = tone;
    byId("verdict").replaceChildren(element("h2", {}, heading), ...details);
  }

  #draw(): void {
    const aspect = this.#pictures[this.#aspect] ? this.#aspect : "puzzle";
    for (const radio of byId("aspects").querySelectorAll("input")) {
      radio.disabled = !this.#pictures[radio.value as Aspect];
      radio.checked = radio.value === aspect;
    }
    const picture = this.#pictures[aspect] ?? null;
    const words = element("ul", { className: "words" }, ...listWords(picture, this.#missing));
    const text = element("pre", { className: "unseen" }, picture?.text ?? "");
    const rules = element("div", { className: "rules" }, ...describeRules(picture));
    const clues = element("div", { className: "clues rules" }, ...listClues(picture));
    if (picture !== this.#drawn) showBoard(byId("sketch-board"), picture, this.#tools.room);
    this.#drawn = picture;
    this.#tools.mark();
    byId("sketch-words").replaceChildren(...(picture ? [text, words, clues, rules] : []));
    byId("sketch").classList.toggle("is-stale", this.#isStale);
  }
}
