/** Keeps the browser's history in step, so that Back closes a dialog, or goes to the puzzle or view before. */

import { openDialog } from "./dom";

export type Mode = "play" | "edit";

export interface Place {
  /** The ID of a game. */
  game: string;
  mode: Mode;
}

interface Entry extends Place {
  dialog?: string;
}

function isSamePlace(entry: Entry | null, place: Place): boolean {
  return entry?.game === place.game && entry.mode === place.mode;
}

export class Trail {
  /** Whether the entry of a dialog that has closed is being left. */
  #isGoingBack = false;

  constructor(
    readonly here: () => Place,
    readonly go: (place: Place) => void,
  ) {
    history.replaceState(null, "");
    history.scrollRestoration = "manual";
    new MutationObserver(() => this.mark()).observe(document.body, { subtree: true, attributeFilter: ["open"] });
    addEventListener("popstate", ({ state }) => this.#arrive(state));
  }

  /** The user has gone somewhere. What a dialog leads to takes that dialog's entry. */
  mark(): void {
    const last: Entry | null = history.state;
    const now: Entry = { ...this.here(), dialog: openDialog()?.id };
    if (this.#isGoingBack || (isSamePlace(last, now) && last?.dialog === now.dialog)) return;
    if (isSamePlace(last, now) && !now.dialog) {
      this.#isGoingBack = true;
      history.back();
    } else if (!last || last.dialog) history.replaceState(now, "");
    else history.pushState(now, "");
  }

  /** The game has a new ID, and the user has gone nowhere. */
  amend(): void {
    if (!this.#isGoingBack && !isSamePlace(history.state, this.here())) history.replaceState(this.here(), "");
  }

  /** An entry with no state is a link that was put in the address bar. */
  #arrive(entry: Entry | null): void {
    if (entry && !this.#isGoingBack) {
      openDialog()?.close();
      if (!isSamePlace(entry, this.here())) this.go(entry);
      history.replaceState(this.here(), "");
    }
    this.#isGoingBack = false;
    if (entry) this.mark();
  }
}
