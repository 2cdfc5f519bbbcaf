/** The games that were opened before, and those that were removed. */

import { button, byId, element } from "../dom";
import { load, remove, removedGames, type Saved, save, savedGames } from "../storage";

function describe({ label, touched, done, draft }: Saved): HTMLElement {
  const when = new Date(touched).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const state = draft ? " · edited" : done > 0 ? " · played" : "";
  return element("span", {}, label, " ", element("small", {}, when + state));
}

/**
 * A row keeps its place and its size when its game is removed, and Undo is at the other end from Remove. So the second
 * click of a double click lands on nothing.
 */
function row(listed: Saved, resume: (saved: Saved) => void): HTMLElement {
  const item = element("li");
  let saved = listed;
  // Another tab may have gone on with it since it was listed.
  const latest = (): Saved => {
    saved = load(saved.id) ?? saved;
    return saved;
  };
  const showKept = (): HTMLElement => {
    const open = button(describe(saved), () => resume(latest()), "game");
    const drop = button("Remove", onRemove, "quiet");
    drop.ariaLabel = `Remove ${saved.label}`;
    item.replaceChildren(open, drop);
    return open;
  };
  const showRemoved = (): HTMLElement => {
    const undo = button("Undo", onUndo);
    undo.ariaLabel = `Undo removing ${saved.label}`;
    item.replaceChildren(undo, element("div", { className: "removed" }, "Removed ", describe(saved)));
    return undo;
  };
  const onRemove = (): void => {
    item.style.minHeight = `${item.offsetHeight}px`;
    remove(latest());
    showRemoved().focus();
  };
  const onUndo = (): void => {
    save(latest());
    showKept().focus();
  };
  if (load(saved.id)) showKept();
  else showRemoved();
  return item;
}

export function listGames(current: Saved, resume: (saved: Saved) => void): void {
  const list = (id: string, section: string, games: Saved[]): void => {
    const others = games.filter((saved) => saved.id !== current.id && saved.source.trim());
    byId(id).replaceChildren(...others.map((saved) => row(saved, resume)));
    byId(section).hidden = others.length === 0;
  };
  list("saved", "shelf", savedGames());
  list("removed", "bin", removedGames());
}
