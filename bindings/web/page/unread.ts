/** What the page says of a puzzle that was only partly read. */

import { button, byId, element, sentence } from "./dom";
import { Refused } from "./solver/client";

export const NO_ANSWER = "No answer";
export const WHY_NO_ANSWER = "Part of this puzzle was not read, and it could change the answer.";

export function isUnread(error: unknown): boolean {
  return error instanceof Refused && error.fault.isUnread;
}

/** Lists what was not read above the puzzle, for as long as that is open. */
export function showUnread(parts: string[], isIgnored: boolean): void {
  byId("unread").hidden = parts.length === 0;
  byId("unread-parts").replaceChildren(...parts.map((part) => element("li", {}, sentence(part))));
  byId<HTMLInputElement>("ignore-unread").checked = isIgnored;
}

/** A button that ticks the box under that list, and then asks again. */
export function answerAnyway(again?: () => void): HTMLElement {
  const answer = (): void => {
    byId("ignore-unread").click();
    again?.();
  };
  return button("Answer for the part that was read", answer, "primary");
}
