/** What the browser prints: pages in the book's layout, which stand in for the whole screen. */

import { byId, element } from "./dom";
import { painter } from "./solver/client";

/** The pages of the puzzle that is open, with no moves. They are made ahead, since printing does not wait. */
let usual = { source: "", html: "" };
/** Those that a dialog has made, for as long as that is open. */
let chosen: string | undefined;
let laidOut: string | undefined;

function layOut(html: string): void {
  if (html === laidOut) return;
  laidOut = html;
  const { head, body } = new DOMParser().parseFromString(html, "text/html");
  const style = element("style", { media: "print" }, head.querySelector("style")?.textContent ?? "");
  byId("pages").className = body.className;
  byId("pages").replaceChildren(style, ...body.children);
}

export function followPrinting(source: () => string): void {
  const prepare = (): void => layOut(chosen ?? (usual.source === source() ? usual.html : ""));
  addEventListener("beforeprint", prepare);
  matchMedia("print").addEventListener("change", prepare);
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", () => {
      chosen = undefined;
    });
  }
}

/** A puzzle with no picture has no pages. */
export async function preparePages(source: string): Promise<void> {
  if (source === usual.source) return;
  const wanted = { source, html: "" };
  usual = wanted;
  try {
    wanted.html = (await painter.ask("print", { games: [{ source, moves: [] }], pages: { isQuick: true } })).html;
  } catch {
    wanted.source = "";
  }
}

export function printPages(html: string): void {
  chosen = html;
  layOut(html);
  print();
}
