/** Opens what is pasted, a file, or a puzzle that was opened before. */

import { byId, describeError, messageOf, onClick } from "../dom";
import { isLink, sourceOf } from "../link";
import { maker, Refused } from "../solver/client";
import type { Flag, Kind, Puzzle } from "../solver/protocol";
import type { Saved } from "../storage";
import { Entries } from "./entries";
import { type Chosen, joined, NOTHING_CHOSEN } from "./fields";
import { OpenForm } from "./open-form";
import { listGames } from "./shelf";

const BARE_BOARD =
  "If it is a board with no more than its clues, choose its “Kind”. A list of words goes under “Words”.";

/** Where what is opened goes. */
export interface Host {
  current(): Saved;
  open(puzzle: Puzzle): void;
  resume(saved: Saved): void;
}

type Input = string | File;

async function blobOf(input: Input): Promise<Blob> {
  return input instanceof File ? input : new Blob([isLink(input) ? await sourceOf(input) : input]);
}

export class Opener {
  #dialog = byId<HTMLDialogElement>("opener");
  #form: OpenForm;
  #entries = new Entries((puzzle) => this.#choose(puzzle));
  /** A file that has not been opened yet. The button reads it again, with the options as they are then. */
  #file: File | undefined;
  /** Goes up whenever a reading that is under way is no longer wanted. */
  #era = 0;

  constructor(
    kinds: Kind[],
    flags: Flag[],
    readonly host: Host,
  ) {
    this.#form = new OpenForm(kinds, flags, () => this.#hold(undefined));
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
    if (!this.#dialog.open) {
      this.#show();
      void this.#readAlone(input);
      return;
    }
    this.#form.dropLeftOvers();
    if (input instanceof File) this.#hold(input);
    else this.#form.replaceText(input);
    void this.#readForm();
  }

  #show(): void {
    this.#clear();
    this.#hold(undefined);
    this.#form.show();
    this.#entries.show();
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
    await this.#read(input, NOTHING_CHOSEN, (isOpened) => {
      if (isOpened) return;
      this.#form.reset(input instanceof File ? this.#form.text : input);
      this.#hold(input instanceof File ? input : undefined);
    });
  }

  /** Opens an input's only puzzle, or lists its several, or shows its error. `onRead` is told if it was the first. */
  async #read(input: Input, { settings, files }: Chosen, onRead: (isOpened: boolean) => void): Promise<void> {
    this.#clear();
    const era = this.#era;
    try {
      const bytes = joined([...files, await blobOf(input)]);
      if (era !== this.#era) return;
      const { entries, more } = await maker.ask("read", settings, bytes);
      const [first] = entries;
      const name = input instanceof File ? input.name : undefined;
      if (first && entries.length === 1) {
        if ("error" in first) throw new Refused(first.error);
        onRead(true);
        this.#choose({ ...first.puzzle, origin: first.puzzle.title ? undefined : name });
      } else {
        onRead(false);
        for (const entry of entries) if ("error" in entry) this.#form.offerOptions(entry.error.text);
        this.#entries.set({ name, entries, more });
      }
    } catch (error) {
      if (era !== this.#era) return;
      onRead(false);
      const isOfBareText = error instanceof Refused && !error.fault.excerpt && !settings.options.kind;
      const advice = isOfBareText && !messageOf(error).includes("“") ? [BARE_BOARD] : [];
      byId("opener-error").replaceChildren(...describeError(error), ...advice);
      this.#form.offerOptions(messageOf(error) + advice.join());
      byId("opener-error").scrollIntoView({ block: "nearest" });
    }
  }

  #choose(puzzle: Puzzle): void {
    this.#dialog.close();
    this.host.open(puzzle);
  }
}
