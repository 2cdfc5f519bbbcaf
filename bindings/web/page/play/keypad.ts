/** The buttons that a puzzle's places call for. */

import type { Hand } from "../board/hand";
import { button, byId, element } from "../dom";
import { parsed } from "../figure";
import type { Sign } from "../solver/protocol";

/** A shape is shown, and named for a screen reader. */
function signKey({ label, sample }: Sign, action: () => void): HTMLButtonElement {
  if (!sample) return button(label, action, label.length > 2 ? "wide" : "sign");
  return Object.assign(button(parsed(sample), action, "sign"), { ariaLabel: label, title: label });
}

export class Keypad {
  /** What the buttons were made for. They are kept while it stays the same, and so is their focus. */
  #made = "";
  #notes: HTMLButtonElement;

  constructor(readonly hand: Hand) {
    this.#notes = button("Notes", () => hand.toggleNotes(), "wide");
  }

  update(): void {
    const { symbols, tracing, options } = this.hand.layout.places;
    const wanted = JSON.stringify([symbols, tracing, options.map(({ name, about }) => [name, about])]);
    if (wanted !== this.#made) {
      byId("keypad").replaceChildren(...this.#keys());
      byId("options").replaceChildren(...options.map((_, index) => this.#option(index)));
      this.#made = wanted;
    }
    this.#notes.ariaPressed = `${this.hand.isNoting}`;
    byId("keypad").classList.toggle("is-noting", this.hand.isNoting);
    for (const [index, { value }] of options.entries()) {
      const made = byId("options").children[index];
      if (made) made.ariaPressed = value === null ? "false" : value === 1 ? "true" : "mixed";
    }
  }

  #keys(): HTMLButtonElement[] {
    const { hand } = this;
    const erase = button("Erase", () => hand.erase(), "wide");
    if (hand.layout.places.tracing) return [button("Mark", () => hand.finishTrace(), "wide"), erase];
    if (!hand.layout.takesNotes) return [];
    const signs = hand.layout.places.symbols.toSorted((a, b) => +a.blank - +b.blank);
    const keys = signs.map((sign) => signKey(sign, () => hand.enter(sign)));
    return [...keys, this.#notes, erase];
  }

  #option(index: number): HTMLButtonElement {
    const { name = "", about } = this.hand.layout.places.options[index] ?? {};
    const turn = (): void => {
      const option = this.hand.layout.places.options[index];
      if (!option || this.hand.isLocked) return;
      option.value = option.value === null ? 1 : option.value === 1 ? 0 : null;
      this.hand.table.play([{ place: name, value: option.value === null ? null : `${option.value}` }], false);
    };
    return button(element("span", {}, element("small", {}, name), " ", about ?? ""), turn);
  }
}
