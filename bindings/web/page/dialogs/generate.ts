/** New: a puzzle or a book from a generator, whose form is made from its flags, or a blank board. */

import { byId, capitalised, describeError, element, onClick } from "../dom";
import { maker } from "../solver/client";
import type { Flag, Kind, Puzzle } from "../solver/protocol";
import { recall, recallJson, remember, rememberJson } from "../storage";
import { Book, type Part } from "./book";
import { chosenIn, field, joined, type Typed, typedIn } from "./fields";

/** The flags before these are the ones that most people want. */
const MOST_IN_SIGHT = 2;

const ACTIONS = { puzzle: "Generate", book: "Make the book", blank: "Start setting" };
export type Product = keyof typeof ACTIONS;

function typedFor(kind: string): Typed {
  return recallJson<Typed>(`generator:${kind}`) ?? {};
}

/** Where what is made goes. */
export interface Host {
  open(puzzle: Puzzle): void;
  set(source: string, name: string): void;
}

export class Generator {
  #dialog = byId<HTMLDialogElement>("generator");
  #choice = byId<HTMLSelectElement>("generator-kind");
  #form = byId<HTMLFormElement>("generator-form");
  #title = byId<HTMLInputElement>("generator-name");
  #product: Product = "puzzle";
  #book = new Book();
  /** The words of the puzzle that is open, which stand in until a list is typed. */
  #words: string[] = [];
  /** Goes up whenever what is being made is no longer wanted. */
  #era = 0;

  constructor(
    readonly kinds: Kind[],
    readonly host: Host,
  ) {
    this.#choice.addEventListener("change", () => this.#build());
    byId("products").addEventListener("change", ({ target }) => {
      this.#offer((target as HTMLInputElement).value as Product, this.#kind);
    });
    this.#dialog.addEventListener("close", () => this.#dialog.open || this.#stop());
    byId("flags").addEventListener("input", (event) => this.#keep(event.target as HTMLInputElement));
    this.#form.addEventListener("input", () => this.#book.clearResult());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#submit();
    });
    onClick("book-add", () => this.#form.reportValidity() && this.#book.add(this.#part("")));
  }

  /** The kind whose form was filled in and then left, with nothing generated. */
  get unfinished(): Kind | undefined {
    return this.kinds.find(({ kind }) => kind === recall("generator"));
  }

  get #kind(): Kind | undefined {
    return this.kinds.find(({ kind }) => kind === this.#choice.value);
  }

  show(kind: Kind | undefined, words: string[], product = this.#product): void {
    this.#words = words;
    this.#offer(this.kinds.some(({ flags }) => flags) ? product : "blank", kind);
    this.#dialog.showModal();
  }

  #offer(product: Product, wanted: Kind | undefined): void {
    const offered = this.kinds.filter((kind) => kind.flags || product === "blank");
    const kind = [wanted, this.#kind, offered[0]].find((kind) => kind && offered.includes(kind));
    offered.sort((a, b) => a.name.localeCompare(b.name));
    this.#choice.replaceChildren(...offered.map(({ kind, name }) => element("option", { value: kind }, name)));
    this.#choice.value = kind?.kind ?? "";
    this.#product = product;
    byId<HTMLInputElement>(`product-${product}`).checked = true;
    byId("generator-submit").textContent = ACTIONS[product];
    for (const part of this.#form.querySelectorAll<HTMLFieldSetElement>("[data-for]")) {
      part.hidden = !part.dataset.for?.includes(product);
      part.disabled = part.hidden;
    }
    this.#build();
  }

  #keep({ name, type }: HTMLInputElement): void {
    if (type === "file") return;
    const kind = this.#choice.value;
    rememberJson(`generator:${kind}`, { ...typedFor(kind), [name]: typedIn(this.#form, name) });
    remember("generator", kind);
  }

  /** An option that is set is never out of sight. */
  #build(): void {
    const typed = typedFor(this.#choice.value);
    const fieldFor = (flag: Flag): HTMLElement =>
      field(flag, typed[flag.name] || (flag.name === "words" ? this.#words.join("\n") : ""));
    const rank = ({ name, takes }: Flag): number =>
      takes === "puzzle" ? 2 : name === "size" || name === "difficulty" || name === "words" ? 0 : 1;
    const ordered = (this.#kind?.flags ?? []).toSorted((a, b) => rank(a) - rank(b));
    const rest = ordered.splice(MOST_IN_SIGHT);
    const open = rest.some(({ name }) => typed[name]);
    const more = element("details", { open }, element("summary", {}, "More options"), ...rest.map(fieldFor));
    byId("flags").replaceChildren(...ordered.map(fieldFor), ...(rest.length > 0 ? [more] : []));
    byId("generator-error").replaceChildren();
  }

  /** The puzzles that the form asks for, as it stands. */
  #part(title: string): Part {
    const { kind = "", name = "", flags } = this.#kind ?? {};
    const { settings, files } = chosenIn(this.#form, flags ?? []);
    const details = Object.entries(settings.options).map(([flag, value]) =>
      value === "true" ? flag : value.slice(0, 20),
    );
    const make = (): Promise<Puzzle> => {
      const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
      return maker.ask("generate", { kind, seed, title, settings }, joined(files));
    };
    return { name: [name, ...details].join(", "), count: byId<HTMLInputElement>("book-count").valueAsNumber, make };
  }

  #stop(): void {
    this.#era += 1;
    maker.stop();
  }

  async #submit(): Promise<void> {
    this.#stop();
    const era = this.#era;
    byId("generator-error").replaceChildren();
    try {
      await this.#make(this.#title.value.trim());
    } catch (error) {
      if (era !== this.#era) return;
      this.#book.clearResult();
      byId("generator-error").replaceChildren(...describeError(error));
      byId("generator-error").scrollIntoView({ block: "nearest" });
    }
  }

  async #make(title: string): Promise<void> {
    if (this.#product === "book") return this.#book.make(this.#part(""), title);
    if (this.#product === "blank") {
      const { kind = "", name = "" } = this.#kind ?? {};
      const source = await maker.ask("blank", { kind, size: byId<HTMLInputElement>("blank-size").value });
      this.#dialog.close();
      return this.host.set(source, name);
    }
    const made = await this.#part(title).make();
    remember("generator", "");
    this.#title.value = "";
    this.#dialog.close();
    this.host.open({ ...made, origin: capitalised(made.origin ?? "") });
  }
}
