/** What is typed in Open. Its options are for one input, and no typed text is dropped without a way back. */

import { byId, element, onClick, setValue } from "../dom";
import type { Flag, Kind } from "../solver/protocol";
import { recallJson, rememberJson } from "../storage";
import { replacesMost } from "../text";
import { type Chosen, chosenIn, field, labelOf, type Typed, typedIn } from "./fields";

const KIND: Flag = { name: "kind", help: "", takes: "one-of" };
/** The flags before these are the ones that most people want. */
const MOST_IN_SIGHT = 3;

interface Contents {
  text: string;
  options: Typed;
  /** Whether the options have been used on an input, and not changed since. */
  areUsed: boolean;
}

const EMPTY: Contents = { text: "", options: {}, areUsed: false };

function hasOptions({ options }: Contents): boolean {
  return Object.values(options).some((value) => value.trim());
}

function isEmpty(contents: Contents): boolean {
  return !contents.text.trim() && !hasOptions(contents);
}

export class OpenForm {
  #text = byId<HTMLTextAreaElement>("pasted");
  #options = byId<HTMLFormElement>("pasted-form");
  #flags: Flag[];
  #details = byId<HTMLDetailsElement>("pasted-options");
  #contents = recallJson<Contents>("input") ?? EMPTY;
  #previous = recallJson<Contents>("previous-input") ?? EMPTY;
  /** Whether the options are left over from an input of an earlier visit to the dialog. */
  #areLeftOver = false;

  constructor(
    kinds: Kind[],
    flags: Flag[],
    readonly onText: () => void,
  ) {
    const sorted = kinds.toSorted((a, b) => a.name.localeCompare(b.name));
    byId("pasted-kind").append(...sorted.map(({ kind, name }) => element("option", { value: kind }, name)));
    const fields = flags.map((flag) => field(flag, "", `pasted-${flag.name}`));
    const more = element("details", {}, element("summary", {}, "More options"), ...fields.splice(MOST_IN_SIGHT));
    this.#options.append(...fields, more);
    this.#options.addEventListener("submit", (event) => event.preventDefault());
    this.#flags = [KIND, ...flags];
    this.#text.addEventListener("input", () => {
      const text = this.#text.value;
      if (this.#areLeftOver && replacesMost(this.text, text)) this.reset(text);
      else this.#set({ ...this.#contents, text });
      onText();
    });
    this.#details.addEventListener("input", () => {
      const options = Object.fromEntries(this.#flags.map(({ name }) => [name, typedIn(this.#options, name)]));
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
    this.#details.open = false;
    for (const { name } of this.#flags) if (this.#contents.options[name]?.trim()) this.#uncover(name);
    for (const input of this.#files) if (input.value) this.#details.open = true;
    this.#areLeftOver = this.#contents.areUsed;
  }

  /** Shows the controls that a message names. */
  offerOptions(message: string): void {
    for (const flag of this.#flags) if (message.includes(`“${labelOf(flag)}`)) this.#uncover(flag.name);
  }

  #uncover(name: string): void {
    this.#details.open = true;
    byId(`pasted-${name}`).closest("details")?.setAttribute("open", "");
  }

  get #files(): HTMLInputElement[] {
    return [...this.#options.querySelectorAll<HTMLInputElement>("[type=file]")];
  }

  /** The options, to read an input with. */
  use(): Chosen {
    this.#set({ ...this.#contents, areUsed: true });
    return chosenIn(this.#options, this.#flags);
  }

  /** Takes a text that was pasted outside the box. What was there can be brought back. */
  replaceText(text: string): void {
    if (this.text.trim() && text !== this.text) this.#setPrevious(this.#contents);
    this.#set({ ...this.#contents, text });
    this.onText();
  }

  /** Starts again with this text and no options. What was there can be brought back. */
  reset(text: string): void {
    const losesText = text !== this.text && this.text.trim() !== "";
    if (losesText || hasOptions(this.#contents)) this.#setPrevious(this.#contents);
    this.#set({ ...EMPTY, text });
    for (const input of this.#files) {
      input.value = "";
      input.dispatchEvent(new Event("change"));
    }
    this.#areLeftOver = false;
  }

  /** Makes ready for a file, or for a text that is pasted outside the box. */
  dropLeftOvers(): void {
    if (this.#areLeftOver) this.reset(this.text);
  }

  #set(contents: Contents): void {
    this.#contents = contents;
    rememberJson("input", contents);
    setValue(this.#text, contents.text);
    for (const { name } of this.#flags)
      setValue(byId<HTMLInputElement>(`pasted-${name}`), contents.options[name] ?? "");
  }

  #setPrevious(previous: Contents): void {
    this.#previous = previous;
    rememberJson("previous-input", previous);
    byId("bring-back").hidden = isEmpty(previous);
  }
}
