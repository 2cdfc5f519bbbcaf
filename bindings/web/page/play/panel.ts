/** The panel in which the solver speaks. Opening and closing it never moves the board, since a finger may be on that. */

import { byId, describeError, element } from "../dom";
import { Stopped } from "../solver/client";

export type Tone = "plain" | "good" | "warning" | "bad";

export function say(tone: Tone, heading: string, lines: (string | HTMLElement)[] = []): void {
  const paragraphs = lines.map((line) => (typeof line === "string" ? element("p", {}, line) : line));
  byId("coach-text").replaceChildren(element("h2", {}, heading), ...paragraphs);
  byId("coach").dataset.tone = tone;
  byId("coach").className = "callout is-open";
}

export function offer(controls: HTMLElement[]): void {
  byId("coach-controls").replaceChildren(...controls);
}

export function sayError(error: unknown): void {
  if (error instanceof Stopped) say("plain", "Stopped");
  else say("bad", "That did not work", describeError(error));
}

export function hush(): void {
  if (byId("coach").contains(document.activeElement)) byId("board").focus({ preventScroll: true });
  // A page that got shorter would scroll.
  const { top, height } = byId("play").getBoundingClientRect();
  byId("play").style.minHeight = `${Math.min(height, document.documentElement.clientHeight - top)}px`;
  byId("coach").classList.remove("is-open");
  byId("coach-text").replaceChildren();
  offer([]);
}

/** A panel that lies over the keypad folds up when a square is picked, and a tap on it opens it again. */
export function followPanel(): void {
  const panel = byId("coach");
  byId("board").addEventListener("pointerup", () => {
    const keypad = byId("keypad").getBoundingClientRect();
    const { top, left } = panel.getBoundingClientRect();
    if (panel.matches(".is-open") && top < keypad.bottom && left < keypad.right) panel.classList.add("is-folded");
  });
  panel.addEventListener("click", () => panel.classList.remove("is-folded"));
}
