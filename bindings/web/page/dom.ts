/** Small helpers for the document. Text is only ever added as text. */

import { Refused } from "./solver/client";

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as T;
}

export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label: Node | string, action: () => unknown, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick: action }, label);
}

export function shape(tag: string, className: string, attributes: Record<string, string | number> = {}): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries({ class: className, ...attributes })) made.setAttribute(name, `${value}`);
  return made;
}

export function openDialog(): HTMLDialogElement | null {
  return document.querySelector("dialog[open]");
}

/** Whether keys and pasted text are its own. */
export function takesText(target: EventTarget | null): boolean {
  return (
    target instanceof Element &&
    target.matches("textarea, select, input:is(:not([type]), [type=search], [type=number])")
  );
}

/** Fills an element once it has come into sight. */
export function whenSeen<T extends Element>(target: T, fill: (target: T) => void): T {
  const watcher = new IntersectionObserver((sightings) => {
    if (!sightings.some((sighting) => sighting.isIntersecting)) return;
    watcher.disconnect();
    fill(target);
  });
  watcher.observe(target);
  return target;
}

export function download(name: string, ending: string, type: string, text: string): void {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["puzzle"];
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: `${words.join("-").slice(0, 60)}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function onClick(id: string, action: () => unknown): void {
  byId(id).addEventListener("click", action);
}

/** Leaves a box that has this value alone, so that it keeps its caret and its undo history. */
export function setValue(control: { value: string }, value: string): void {
  if (control.value !== value) control.value = value;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence(text: string): string {
  return capitalised(/[.!?]$/.test(text) ? text : `${text}.`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An error, with the line at fault if there is one. It leaves out a `known` start. */
export function describeError(error: unknown, known = ""): HTMLElement[] {
  const excerpt = error instanceof Refused ? error.fault.excerpt : null;
  return [element("p", {}, messageOf(error).replace(known, "")), ...(excerpt ? [element("pre", {}, excerpt)] : [])];
}

/** Something that the user should know and need not act on at once. */
export function notify(lines: string[]): void {
  byId("notice-text").replaceChildren(...lines.map((line) => element("p", {}, line)));
  byId("notice").hidden = lines.length === 0;
}
