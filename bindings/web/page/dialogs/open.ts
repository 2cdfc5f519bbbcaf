/** Opens what is pasted, a file, or a puzzle that was opened before. */

import { button, byId, describeError, element, onClick } from "../dom";
import { forget, recall, remember, type Saved, savedGames } from "../game";
import { isLink, sourceOf } from "../link";
import { Refused, search, stopSearching } from "../solver/client";
import type { Entry, Kind, Puzzle, Settings } from "../solver/protocol";

const MOST_BYTES = 64 << 20;

export class Opener {
  #dialog = byId<HTMLDialogElement>("opener");
  #text = byId<HTMLTextAreaElement>("pasted");
  #kind = byId<HTMLSelectElement>("pasted-kind");
  #words = byId<HTMLTextAreaElement>("pasted-words");

  constructor(
    readonly kinds: Kind[],
    readonly open: (puzzle: Puzzle) => void,
    readonly current: () => Saved,
  ) {
    const sorted = kinds.toSorted((a, b) => a.name.localeCompare(b.name));
    this.#kind.append(...sorted.map(({ kind, name }) => element("option", { value: kind }, name)));
    for (const box of [this.#text, this.#words]) {
      box.value = recall(box.id) ?? "";
      box.addEventListener("input", () => remember(box.id, box.value));
    }
    this.#dialog.addEventListener("close", () => this.#dialog.returnValue || stopSearching());
    onClick("show-opener", () => this.#show());
    onClick("read", () => this.#readText(this.#text.value));
    onClick("choose-file", () => byId("file").click());
    const chooser = byId<HTMLInputElement>("file");
    chooser.addEventListener("change", () => {
      for (const file of chooser.files ?? []) this.openFile(file);
      chooser.value = "";
    });
  }

  openText(text: string): void {
    this.#show();
    this.#text.value = text;
    this.#readText(text);
  }

  /** The solver gets the bytes, and works out their encoding. */
  openFile(file: File): void {
    this.#show();
    void this.#read(async () => {
      if (file.size > MOST_BYTES) throw new Error(`${file.name} is larger than the limit of 64 MiB`);
      return new Uint8Array(await file.arrayBuffer());
    });
  }

  #show(): void {
    byId("opener-error").replaceChildren();
    byId("entries").replaceChildren();
    this.#listSaved();
    this.#dialog.returnValue = "";
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  #readText(text: string): void {
    void this.#read(async () => new TextEncoder().encode(isLink(text) ? await sourceOf(text) : text));
  }

  async #read(input: () => Promise<Uint8Array<ArrayBuffer>>): Promise<void> {
    const settings: Settings = {
      options: this.#kind.value ? { kind: this.#kind.value } : {},
      files: this.#words.value.trim() ? { words: this.#words.value } : {},
    };
    byId("opener-error").replaceChildren();
    byId("entries").replaceChildren();
    try {
      const { entries, more } = await search("read", settings, await input());
      const [first] = entries;
      if (first && entries.length === 1) {
        if ("error" in first) throw new Refused(first.error);
        this.#text.value = "";
        remember(this.#text.id, "");
        return this.#choose(first.puzzle);
      }
      const heading = element("li", {}, `${more ? "The first " : ""}${entries.length} puzzles. Pick one:`);
      byId("entries").append(heading, ...entries.map((entry) => this.#describe(entry)));
    } catch (error) {
      byId("opener-error").replaceChildren(...describeError(error));
    }
  }

  #describe(entry: Entry): HTMLElement {
    if ("error" in entry) return element("li", { className: "error" }, entry.error.text);
    const { kind, title } = entry.puzzle;
    const name = title ?? this.kinds.find((known) => known.kind === kind)?.name;
    return element(
      "li",
      {},
      button(`Line ${entry.line}: ${name}`, () => this.#choose(entry.puzzle)),
    );
  }

  #choose(puzzle: Puzzle): void {
    this.#dialog.close("opened");
    this.open(puzzle);
  }

  #listSaved(): void {
    const row = (saved: Saved): HTMLElement => {
      const when = new Date(saved.touched).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      const label = element("span", {}, saved.label, " ", element("small", {}, when));
      const drop = (): void => {
        forget(saved);
        this.#listSaved();
      };
      const remove = Object.assign(button("Remove", drop, "quiet"), { ariaLabel: `Remove ${saved.label}` });
      return element(
        "li",
        {},
        button(label, () => this.#choose({ source: saved.source, warnings: [] })),
        remove,
      );
    };
    const others = savedGames().filter(({ id }) => id !== this.current().id);
    byId("saved").replaceChildren(...others.map(row));
    byId("shelf").hidden = others.length === 0;
  }
}
