/** The box that holds the definition, with numbers for its lines and a mark on one that is at fault. */

import { byId, element, setValue } from "../dom";

/** How many milliseconds after the last key a fault is scrolled to. Until then, the user may be about to mend it. */
const LULL = 1200;

export class Editor {
  #box = byId<HTMLTextAreaElement>("source");
  #isTyping = false;
  #timer = 0;

  constructor(onInput: (text: string) => void) {
    this.#box.addEventListener("input", (event) => {
      const { inputType, data } = event as InputEvent;
      this.#isTyping = data?.length === 1 || /^(delete|insertLineBreak)/.test(inputType ?? "");
      onInput(this.text);
    });
    this.#box.addEventListener("scroll", () => byId("lines").scrollTo(0, this.#box.scrollTop));
  }

  get text(): string {
    return this.#box.value;
  }

  set text(text: string) {
    this.#isTyping = false;
    setValue(this.#box, text);
  }

  /** Numbers the lines, and marks the one at fault. */
  mark(faulty: number | null): void {
    clearTimeout(this.#timer);
    const numbers = this.text.split("\n").map((_, index) => `${index + 1}\n`);
    const at = faulty === null ? numbers.length : Math.min(faulty, numbers.length) - 1;
    const [mark] = numbers.slice(at, at + 1).map((number) => element("mark", {}, number));
    byId("lines").replaceChildren(numbers.slice(0, at).join(""), mark ?? "", numbers.slice(at + 1).join(""));
    byId("lines").scrollTo(0, this.#box.scrollTop);
    this.#box.ariaInvalid = `${faulty !== null}`;
    this.#box.style.setProperty("--line-at-fault", `${at}`);
    if (mark && this.#isTyping) this.#timer = setTimeout(() => this.#scrollTo(mark), LULL);
    else if (mark) this.#scrollTo(mark);
  }

  #scrollTo(mark: HTMLElement): void {
    const top = mark.getBoundingClientRect().top - this.#box.getBoundingClientRect().top;
    const room = this.#box.clientHeight - mark.offsetHeight;
    if (top < 0 || top > room) this.#box.scrollBy(0, top - room / 2);
    byId("lines").scrollTo(0, this.#box.scrollTop);
  }
}
