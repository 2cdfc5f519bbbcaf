/** The games that were opened before, and those that were removed. */

import { fillsEverySquare } from "../board/layout";
import { button, byId, element, whenSeen } from "../dom";
import { thumbnail } from "../figure";
import { Game } from "../game";
import { painter } from "../solver/client";
import type { Shown } from "../solver/protocol";
import { load, remove, removedGames, type Saved, save, savedGames } from "../storage";

function progress({ progress, places, picture }: Shown, moves: number): string {
  if (moves === 0) return "Not started";
  if (progress === "solved") return "Solved";
  if (picture?.words.length && places.tracing) return `${picture.traced.length} of ${picture.words.length} words`;
  const open = places.squares.filter((square) => square.open);
  if (fillsEverySquare(places)) return `${open.filter(({ value }) => value !== null).length} of ${open.length} squares`;
  return `${moves} ${moves === 1 ? "move" : "moves"}`;
}

/** Its picture and its progress follow once it is in sight. */
function describe(saved: Saved): HTMLElement {
  const when = new Date(saved.touched).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const state = element("span", {}, saved.draft ? "Edited" : "");
  const { position } = new Game(saved);
  const picture = whenSeen(element("span", { className: "thumbnail" }), (target) => {
    const show = (shown: Shown): void => {
      target.replaceChildren(thumbnail(shown.picture));
      if (!saved.draft) state.textContent = progress(shown, position.moves.length);
    };
    painter.ask("show", position).then(show, () => undefined);
  });
  picture.ariaHidden = "true";
  const words = element("span", {}, saved.label, " ", element("small", {}, state), " ", element("small", {}, when));
  return element("span", { className: "summary" }, picture, words);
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
