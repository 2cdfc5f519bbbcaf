/** The clues of a crossword: that of the word at the cursor, and the lists from which a word is picked. */

import type { Hand } from "../board/hand";
import { byId, element } from "../dom";

export function followClues(hand: Hand): void {
  byId("clues").addEventListener("click", ({ target }) => {
    const name = target instanceof Element ? target.closest("li")?.dataset.slot : undefined;
    const slot = hand.layout.places.slots.find((slot) => slot.name === name);
    if (!slot || hand.isLocked) return;
    hand.begin(slot);
    byId("board").focus({ preventScroll: true });
    byId("board").querySelector(".cursor")?.scrollIntoView({ block: "center" });
  });
}

export function showClue(hand: Hand): void {
  const { slot } = hand;
  // The line keeps its room, so that the board stays where it is.
  byId("clue").hidden = hand.layout.places.slots.every(({ clue }) => clue === null);
  byId("clue").replaceChildren(...(slot?.clue ? [element("b", {}, slot.name), " ", slot.clue] : []));
  for (const item of byId("clues").querySelectorAll("li")) {
    item.ariaCurrent = slot && item.dataset.slot === slot.name ? "true" : null;
  }
}
