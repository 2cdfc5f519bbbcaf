/** Every kind and its variants, with their rules and a picture. */

import { button, byId, element, onClick, sentence, whenSeen } from "../dom";
import { thumbnail } from "../figure";
import { painter } from "../solver/client";
import type { Kind } from "../solver/protocol";
import type { Product } from "./generate";

export interface Host {
  play(example: string): void;
  make(kind: Kind, product: Product): void;
}

interface Exhibit {
  name: string;
  about: string;
  example: string | null;
  /** What finds it besides its name. */
  also: string[];
  /** There is none for a variant. */
  kind?: Kind;
}

/** Case, spaces and hyphens make no difference to a search. */
function plain(text: string): string {
  return text.toLowerCase().replace(/[\s-]/g, "");
}

function exhibits(kind: Kind): Exhibit[] {
  const { name, example, also } = kind;
  const about = sentence(kind.about);
  const variants = kind.variants.map(({ name, rules, example }) => ({
    name,
    about: rules.join(" ") || about,
    example,
    also: [],
  }));
  return [{ name, about, example, also: [kind.kind, ...also], kind }, ...variants];
}

function card({ name, about, example, kind }: Exhibit, host: Host): HTMLElement {
  const actions = element("div", { className: "row" });
  const offer = (label: string, act: () => void): void => {
    const choose = (): void => {
      byId<HTMLDialogElement>("gallery").close();
      act();
    };
    actions.append(Object.assign(button(label, choose), { ariaLabel: `${label} ${name}` }));
  };
  if (example) offer("Play", () => host.play(example));
  if (kind?.flags) offer("Generate", () => host.make(kind, "puzzle"));
  if (kind) offer("Set", () => host.make(kind, "blank"));
  const picture = whenSeen(element("div", { className: "thumbnail" }), (target) => {
    painter.ask("thumbnail", { source: example ?? "" }).then(
      (picture) => target.replaceChildren(thumbnail(picture)),
      () => target.replaceChildren("No picture"),
    );
  });
  picture.addEventListener("click", () => actions.querySelector("button")?.click());
  const also = kind?.also.length ? ` Also: ${kind.also.join(", ")}.` : "";
  return element("li", {}, picture, element("h3", {}, name), element("p", {}, about + also), actions);
}

export function gallery(kinds: Kind[], host: Host): void {
  const sorted = kinds.flatMap(exhibits).sort((a, b) => a.name.localeCompare(b.name));
  const cards = sorted.map((exhibit) => ({ ...exhibit, card: card(exhibit, host) }));
  const filter = (): void => {
    const wanted = plain(byId<HTMLInputElement>("filter").value);
    const has = (text: string): boolean => plain(text).includes(wanted);
    const found = new Set([
      ...cards.filter(({ name }) => plain(name) === wanted),
      ...cards.filter(({ name }) => has(name)),
      ...cards.filter(({ also }) => also.some(has)),
      ...cards.filter(({ about }) => has(about)),
    ]);
    byId("kinds").replaceChildren(...[...found].map(({ card }) => card));
    byId("gallery").scrollTo(0, 0);
    byId("kind-count").textContent = `${found.size} ${found.size === 1 ? "kind" : "kinds"}`;
  };
  byId("filter").addEventListener("input", filter);
  filter();
  onClick("show-gallery", () => byId<HTMLDialogElement>("gallery").showModal());
}
