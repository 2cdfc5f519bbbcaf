/** Opens what is pasted, a file, or a puzzle that was opened before. */

import { button, byId, describeError, element, messageOf, onClick } from "../dom";
import { isLink, sourceOf } from "../link";
import { maker, Refused } from "../solver/client";
import type { Entry, Kind, Puzzle, Settings } from "../solver/protocol";
import type { Saved } from "../storage";
import { OpenForm } from "./open-form";
import { listGames } from "./shelf";

const MOST_BYTES = 64 << 20;

/** The command's options that the form has a control for. */
const OFFERED = /--(kind|words|field)\b/;

/** Where what is opened goes. */
export interface Host {
  current(): Saved;
  open(puzzle: Puzzle): void;
  resume(saved: Saved): void;
}

type Input = string | File;

/** The solver gets a file's bytes, and works out their encoding. */
async function bytesOf(input: Input): Promise<Uint8Array<ArrayBuffer>> {
  if (typeof input === "string") return new TextEncoder().encode(isLink(input) ? await sourceOf(input) : input);
  if (input.size > MOST_BYTES) throw new Error(`${input.name} is larger than the limit of 64 MiB`);
  return new Uint8Array(await input.arrayBuffer());
}

export class Opener {
  #dialog = byId<HTMLDialogElement>("opener");
  #form = new OpenForm(() => this.#hold(undefined));
  /** A file that has not been opened yet. The button reads it again, with the options as they are then. */
  #file: File | undefined;
  /** Goes up whenever a reading that is under way is no longer wanted. */
  #era = 0;

  constructor(
    readonly kinds: Kind[],
    readonly host: Host,
  ) {
    const sorted = kinds.toSorted((a, b) => a.name.localeCompare(b.name));
    byId("pasted-kind").append(...sorted.map(({ kind, name }) => element("option", { value: kind }, name)));
    this.#dialog.addEventListener("close", () => this.#dialog.open || this.#clear());
    onClick("show-opener", () => this.#show());
    onClick("read", () => this.#readForm());
    onClick("choose-file", () => byId("file").click());
    const chooser = byId<HTMLInputElement>("file");
    chooser.addEventListener("change", () => {
      for (const file of chooser.files ?? []) this.accept(file);
      chooser.value = "";
    });
  }

  /** Opens what was chosen, dropped or pasted. The form's options apply only if the user has them in sight. */
  accept(input: Input): void {
    if (this.#dialog.open && input instanceof File) {
      this.#form.dropLeftOvers();
      this.#hold(input);
      void this.#readForm();
    } else {
      this.#show();
      void this.#readAlone(input);
    }
  }

  #show(): void {
    this.#clear();
    this.#hold(undefined);
    this.#form.show();
    listGames(this.host.current(), (saved) => {
      this.#dialog.close();
      this.host.resume(saved);
    });
    this.#dialog.showModal();
  }

  #clear(): void {
    this.#era += 1;
    maker.stop();
    byId("opener-error").replaceChildren();
    byId("entries").replaceChildren();
  }

  #hold(file: File | undefined): void {
    this.#file = file;
    byId("file-name").textContent = file ? `File: ${file.name}` : "";
  }

  async #readForm(): Promise<void> {
    const file = this.#file;
    await this.#read(file ?? this.#form.text, this.#form.use(), (isOpened) => {
      if (isOpened) this.#form.reset(file ? this.#form.text : "");
    });
  }

  /** The input goes into the form only if it needs more from the user. */
  async #readAlone(input: Input): Promise<void> {
    await this.#read(input, { options: {}, files: {} }, (isOpened) => {
      if (isOpened) return;
      this.#form.reset(input instanceof File ? this.#form.text : input);
      this.#hold(input instanceof File ? input : undefined);
    });
  }

  /** Opens an input's only puzzle, or lists its several, or shows its error. `onRead` is told if it was the first. */
  async #read(input: Input, settings: Settings, onRead: (isOpened: boolean) => void): Promise<void> {
    this.#clear();
    const era = this.#era;
    try {
      const bytes = await bytesOf(input);
      if (era !== this.#era) return;
      const { entries, more } = await maker.ask("read", settings, bytes);
      const [first] = entries;
      if (first && entries.length === 1) {
        if ("error" in first) throw new Refused(first.error);
        onRead(true);
        this.#choose(first.puzzle);
      } else {
        onRead(false);
        const heading = element("li", {}, `${more ? "The first " : ""}${entries.length} puzzles. Pick one:`);
        byId("entries").append(heading, ...entries.map((entry) => this.#describe(entry)));
      }
    } catch (error) {
      if (era !== this.#era) return;
      onRead(false);
      byId("opener-error").replaceChildren(...describeError(error));
      this.#offerOptions(messageOf(error));
      byId("opener-error").scrollIntoView({ block: "nearest" });
    }
  }

  #offerOptions(message: string): void {
    if (OFFERED.test(message)) this.#form.showOptions();
  }

  #describe(entry: Entry): HTMLElement {
    if ("error" in entry) {
      this.#offerOptions(entry.error.text);
      return element("li", { className: "error" }, entry.error.text);
    }
    const { kind, title } = entry.puzzle;
    const name = title ?? this.kinds.find((known) => known.kind === kind)?.name;
    const choose = button(`Line ${entry.line}: ${name}`, () => this.#choose(entry.puzzle), "game");
    return element("li", {}, choose);
  }

  #choose(puzzle: Puzzle): void {
    this.#dialog.close();
    this.host.open(puzzle);
  }
}
