/** Sets a picture on the page: its board, and the words that go with it. */

import { element } from "./dom";
import type { Picture, Point } from "./solver/protocol";

/** The most that a board is enlarged. */
const LARGEST_SCALE = 2;

/** The solver has escaped every text in it, and the page's policy would run no script there. */
function parsed(svg: string): SVGSVGElement {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  root.querySelector("title")?.remove();
  root.setAttribute("aria-hidden", "true");
  return document.importNode(root, true) as Element as SVGSVGElement;
}

/** It leaves room up to a `corner` at the top left, if that lies beyond the picture. */
export function drawBoard(picture: Picture, corner?: Point): SVGSVGElement {
  const svg = parsed(picture.board);
  const box = svg.viewBox.baseVal;
  const left = Math.min(box.x, corner?.[0] ?? box.x);
  const top = Math.min(box.y, corner?.[1] ?? box.y);
  const width = box.x + box.width - left;
  const height = box.y + box.height - top;
  svg.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  svg.setAttribute("width", `${width}`);
  svg.setAttribute("height", `${height}`);
  svg.style.setProperty("--widest", `${width * LARGEST_SCALE}px`);
  svg.style.setProperty("--ratio", `${width / height}`);
  svg.classList.add("board");
  return svg;
}

export function thumbnail(picture: Picture): HTMLImageElement {
  return element("img", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(picture.board)}` });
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
