/** Sets a picture on the page: its board, and the words that go with it. */

import { element, shape } from "./dom";
import type { Picture } from "./solver/protocol";

/** The side of a square in a picture. */
export const SIDE = 40;
/** The most that a board is enlarged. */
const LARGEST_SCALE = 2;
/** A board with more squares is scrolled at this scale, and has only the text that is in sight. */
const MOST_SQUARES = 64 * 64;
const SCROLLED_SCALE = 0.7;

/** The left, top, right and bottom of a part of a picture. */
export type Box = [number, number, number, number];

/** The solver has escaped every text in it, and the page's policy would run no script there. */
export function parsed(svg: string): SVGSVGElement {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  root.querySelector("title")?.remove();
  root.setAttribute("aria-hidden", "true");
  return document.importNode(root, true) as Element as SVGSVGElement;
}

function isLarge({ cells }: Picture): boolean {
  return cells.length * (cells[0]?.length ?? 0) > MOST_SQUARES;
}

/** A picture has a line for each text. */
const TEXT = /^<text x="([^"]*)" y="([^"]*)".*\n/gm;

function shapesOf(picture: Picture): string {
  return isLarge(picture) ? picture.board.replace(TEXT, "") : picture.board;
}

export function boxOf(svg: SVGSVGElement): Box {
  const { x, y, width, height } = svg.viewBox.baseVal;
  return [x, y, x + width, y + height];
}

/** Puts a board in its frame, or empties that. The board takes up some `room` at least, so that it stays where it is. */
export function showBoard(
  frame: HTMLElement,
  picture: Picture | null | undefined,
  room?: Box,
): SVGSVGElement | undefined {
  frame.hidden = !picture;
  frame.onscroll = null;
  if (!picture) {
    frame.replaceChildren();
    return undefined;
  }
  const svg = parsed(shapesOf(picture));
  const own = boxOf(svg);
  const [left = 0, top = 0, right = 0, bottom = 0] = own.map((edge, index) =>
    (index < 2 ? Math.min : Math.max)(edge, room?.[index] ?? edge),
  );
  const [width, height] = [right - left, bottom - top];
  svg.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  svg.setAttribute("width", `${width}`);
  svg.setAttribute("height", `${height}`);
  svg.style.setProperty("--widest", `${width * (isLarge(picture) ? SCROLLED_SCALE : LARGEST_SCALE)}px`);
  svg.style.setProperty("--ratio", `${width / height}`);
  svg.classList.add("board");
  frame.classList.toggle("is-scrolled", isLarge(picture));
  frame.replaceChildren(svg);
  if (isLarge(picture)) writeWhatIsInSight(frame, svg, picture);
  return svg;
}

/** A browser takes seconds to lay out tens of thousands of texts. */
function writeWhatIsInSight(frame: HTMLElement, svg: SVGSVGElement, picture: Picture): void {
  const texts = Array.from(picture.board.matchAll(TEXT), ([line, x, y]) => ({ line, x: Number(x), y: Number(y) }));
  const layer = svg.appendChild(shape("g", "in-sight"));
  const write = (): void => {
    const [left, top] = boxOf(svg);
    // The window bounds the frame, however that is resized.
    const [x, y] = [left + frame.scrollLeft / SCROLLED_SCALE, top + frame.scrollTop / SCROLLED_SCALE];
    const reach = Math.max(innerWidth, innerHeight) / SCROLLED_SCALE;
    const isNear = (at: number, start: number): boolean => at > start - 2 * SIDE && at < start + reach;
    const seen = texts.filter((text) => isNear(text.x, x) && isNear(text.y, y)).map(({ line }) => line);
    layer.replaceChildren(...parsed(`<svg xmlns="${svg.namespaceURI}">${seen.join("")}</svg>`).children);
  };
  frame.onscroll = write;
  write();
}

export function thumbnail(picture: Picture | null): Node | string {
  if (!picture) return "No grid";
  return element("img", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(shapesOf(picture))}` });
}

/** The rules that the puzzle has beyond its kind's, and its captions. */
export function describeRules(picture: Picture | null): HTMLElement[] {
  const rules = (picture?.rules ?? []).map(({ name, text, sample }) =>
    element("p", {}, ...(sample ? [parsed(sample)] : []), element("b", {}, text ? `${name}: ` : name), text),
  );
  return [...rules, ...(picture?.captions ?? []).map((caption) => element("p", {}, caption))];
}

/** The words to find, with those that are traced struck out. With no list, it is those that are traced. */
export function listWords(picture: Picture | null, missing: string[]): HTMLElement[] {
  const traced = new Set(picture?.traced);
  if (!picture?.words.length) return [...traced].map((word) => element("li", {}, word));
  return picture.words.map((word) => {
    if (missing.includes(word)) return element("li", { className: "is-missing", title: "Not on the board" }, word);
    if (!traced.has(word)) return element("li", {}, word);
    return element("li", {}, element("s", {}, word), element("span", { className: "unseen" }, " found"));
  });
}

/** The lists of clues. Each item has the name of its word, as in "1 Across". */
export function listClues(picture: Picture | null | undefined): HTMLElement[] {
  return (picture?.clues ?? []).map(({ heading, clues }) => {
    const items = clues.map(([number, text]) => {
      const item = element("li", { dir: "auto" }, element("b", {}, number), " ", text);
      item.dataset.slot = `${number} ${heading}`;
      return item;
    });
    return element("section", {}, element("h2", {}, heading), element("ul", {}, ...items));
  });
}

/** What stands in for "Solved" where the list has words that the board does not. */
export const SOME_MISSING = "Some words are missing";

/** A sentence that names them, if there are any. */
export function describeMissing(missing: string[]): string[] {
  return missing.length > 0 ? [`Not on the board: ${missing.join(", ")}.`] : [];
}
