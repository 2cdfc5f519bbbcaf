/** What is typed in Open. Its options are for one input, and no typed text is dropped without a way back. */

import { byId, onClick, setValue } from "../dom";
import type { Settings } from "../solver/protocol";
import { recallJson, rememberJson } from "../storage";
import { replacesMost } from "../text";

const NO_OPTIONS = { kind: "", words: "", field: "" };

interface Contents {
  text: string;
  options: typeof NO_OPTIONS;
  /** Whether the options have been used on an input, and not changed since. */
  areUsed: boolean;
}

const EMPTY: Contents = { text: "", options: NO_OPTIONS, areUsed: false };

function hasOptions({ options }: Contents): boolean {
  return Object.values(options).some((value) => value.trim());
}

function isEmpty(contents: Contents): boolean {
  return !contents.text.trim() && !hasOptions(contents);
}

export class OpenForm {
  #text = byId<HTMLTextAreaElement>("pasted");
  #kind = byId<HTMLSelectElement>("pasted-kind");
  #words = byId<HTMLTextAreaElement>("pasted-words");
  #field = byId<HTMLInputElement>("pasted-field");
  #details = byId<HTMLDetailsElement>("pasted-options");
  #contents = recallJson<Contents>("input") ?? EMPTY;
  #previous = recallJson<Contents>("previous-input") ?? EMPTY;
  /** Whether the options are left over from an input of an earlier visit to the dialog. */
  #areLeftOver = false;

  constructor(onText: () => void) {
    this.#text.addEventListener("input", () => {
      const text = this.#text.value;
      if (this.#areLeftOver && replacesMost(this.text, text)) this.reset(text);
      else this.#set({ ...this.#contents, text });
      onText();
    });
    this.#details.addEventListener("input", () => {
      const options = { kind: this.#kind.value, words: this.#words.value, field: this.#field.value };
      this.#areLeftOver = false;
      this.#set({ ...this.#contents, options, areUsed: false });
    });
    onClick("bring-back", () => {
      const previous = this.#previous;
      this.#setPrevious(this.#contents);
      this.#set({ ...previous, areUsed: false });
      this.show();
      this.#text.focus();
      onText();
    });
  }

  get text(): string {
    return this.#contents.text;
  }

  /** An option that is set is never out of sight. */
  show(): void {
    this.#set(this.#contents);
    this.#setPrevious(this.#previous);
    this.#details.open = hasOptions(this.#contents);
    this.#areLeftOver = this.#contents.areUsed;
  }

  showOptions(): void {
    this.#details.open = true;
  }

  /** The options, to read an input with. */
  use(): Settings {
    this.#set({ ...this.#contents, areUsed: true });
    const { kind, words, field } = this.#contents.options;
    const settings: Settings = { options: {}, files: {} };
    if (kind) settings.options.kind = kind;
    if (field.trim()) settings.options.field = field.trim();
    if (words.trim()) settings.files.words = words;
    return settings;
  }

  /** Starts again with this text and no options. What was there can be brought back. */
  reset(text: string): void {
    const losesText = text !== this.text && this.text.trim() !== "";
    if (losesText || hasOptions(this.#contents)) this.#setPrevious(this.#contents);
    this.#set({ ...EMPTY, text });
    this.#areLeftOver = false;
  }

  /** Makes ready for a file. */
  dropLeftOvers(): void {
    if (this.#areLeftOver) this.reset(this.text);
  }

  #set(contents: Contents): void {
    this.#contents = contents;
    rememberJson("input", contents);
    setValue(this.#text, contents.text);
    setValue(this.#kind, contents.options.kind);
    setValue(this.#words, contents.options.words);
    setValue(this.#field, contents.options.field);
  }

  #setPrevious(previous: Contents): void {
    this.#previous = previous;
    rememberJson("previous-input", previous);
    byId("bring-back").hidden = isEmpty(previous);
  }
}
