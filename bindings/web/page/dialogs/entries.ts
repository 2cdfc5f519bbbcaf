/** The puzzles of an input that holds several. The list stays until the next such input, so that each can be picked. */

import { button, byId, element } from "../dom";
import type { Entry, Puzzle } from "../solver/protocol";
import { recallJson, remember, savedGames } from "../storage";

/** A longer list is not kept through a reload, since it would take the room of what cannot be read again. */
const MOST_REMEMBERED = 500_000;

export interface Listing {
  /** The name of the file, if it was one. */
  name: string | undefined;
  entries: Entry[];
  more: boolean;
}

export class Entries {
  #listing = recallJson<Listing>("listing");

  constructor(readonly choose: (puzzle: Puzzle) => void) {}

  set(listing: Listing): void {
    const text = JSON.stringify(listing);
    this.#listing = listing;
    remember("listing", text.length <= MOST_REMEMBERED ? text : "");
    this.show();
    byId("entries").scrollIntoView({ block: "nearest" });
  }

  show(): void {
    if (!this.#listing) return;
    const { name, entries, more } = this.#listing;
    const opened = new Set(savedGames().map(({ source }) => source));
    const row = (entry: Entry): HTMLElement => {
      if ("error" in entry) return element("li", { className: "error" }, entry.error.text);
      const { puzzle, line } = entry;
      const origin = name ? `${name}, line ${line}` : `Line ${line}`;
      const choose = button(
        `Line ${line}: ${puzzle.title ?? puzzle.name}`,
        () => this.choose({ ...puzzle, origin }),
        "game",
      );
      return element("li", {}, choose, ...(opened.has(puzzle.source) ? [element("small", {}, "opened")] : []));
    };
    const heading = `${more ? "The first " : ""}${entries.length} puzzles${name ? ` of ${name}` : ""}. Pick one:`;
    byId("entries").replaceChildren(element("li", {}, heading), ...entries.map(row));
  }
}
