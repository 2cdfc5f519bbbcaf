/** Every kind, with its rules and a picture. */

import { button, byId, element, onClick, sentence } from "../dom";
import { thumbnail } from "../figure";
import { painter } from "../solver/client";
import type { Kind } from "../solver/protocol";

/** Case, spaces and hyphens make no difference to a search. */
function plain(text: string): string {
  return text.toLowerCase().replace(/[\s-]/g, "");
}

export function gallery(kinds: Kind[], play: (kind: Kind) => void, generate: (kind: Kind) => void): void {
  const dialog = byId<HTMLDialogElement>("gallery");
  const pictures = new IntersectionObserver((sightings) => {
    for (const { target } of sightings.filter((sighting) => sighting.isIntersecting)) {
      pictures.unobserve(target);
      painter.ask("thumbnail", { kind: (target as HTMLElement).dataset.kind ?? "" }).then(
        (picture) => target.replaceChildren(picture ? thumbnail(picture) : "No grid"),
        () => target.replaceChildren("No picture"),
      );
    }
  });
  const card = (kind: Kind): HTMLElement => {
    const action = (label: string, act: (kind: Kind) => void): HTMLElement => {
      const choose = (): void => {
        dialog.close();
        act(kind);
      };
      return Object.assign(button(label, choose), { ariaLabel: `${label} ${kind.name}` });
    };
    const [picture, first] = [
      element("div", { className: "thumbnail" }),
      action(kind.example ? "Play" : "Write", play),
    ];
    picture.dataset.kind = kind.kind;
    picture.addEventListener("click", () => first.click());
    pictures.observe(picture);
    const actions = element("div", { className: "row" }, first, ...(kind.flags ? [action("Generate", generate)] : []));
    const also = kind.also.length > 0 ? ` Also: ${kind.also.join(", ")}.` : "";
    const about = element("p", {}, sentence(kind.about) + also);
    return element("li", {}, picture, element("h3", {}, kind.name), about, actions);
  };
  const cards = kinds.toSorted((a, b) => a.name.localeCompare(b.name)).map((kind) => ({ kind, card: card(kind) }));
  const filter = (): void => {
    const wanted = plain(byId<HTMLInputElement>("filter").value);
    const has = (text: string): boolean => plain(text).includes(wanted);
    const named = cards.filter(({ kind }) => [kind.name, kind.kind, ...kind.also].some(has));
    const found = [...new Set([...named, ...cards.filter(({ kind }) => has(kind.about))])];
    byId("kinds").replaceChildren(...found.map(({ card }) => card));
    byId("kind-count").textContent = `${found.length} ${found.length === 1 ? "kind" : "kinds"}`;
  };
  byId("filter").addEventListener("input", filter);
  filter();
  onClick("show-gallery", () => dialog.showModal());
}
