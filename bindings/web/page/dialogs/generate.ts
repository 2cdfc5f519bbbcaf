/** A form for a generator, made from its flags. */

import { byId, capitalised, describeError, element } from "../dom";
import { maker } from "../solver/client";
import type { Flag, Kind, Puzzle, Settings } from "../solver/protocol";
import { recall, recallJson, remember, rememberJson } from "../storage";

/** The flags before these are the ones that most people want. */
const MOST_IN_SIGHT = 2;

/** What the user has set in one kind's form, by flag. Several choices have commas between them. */
type Typed = Record<string, string>;

function typedFor(kind: string): Typed {
  return recallJson<Typed>(`generator:${kind}`) ?? {};
}

function control({ name, takes, values = [] }: Flag, value: string): HTMLElement {
  const chosen = value.split(",");
  const choices = [values].flat().map((value) => element("option", { value, selected: chosen.includes(value) }, value));
  if (takes === "nothing") return element("input", { name, type: "checkbox", value: "true", checked: value !== "" });
  if (takes === "text") return element("input", { name, value, placeholder: `${values}`, autocomplete: "off" });
  if (takes === "one-of") return element("select", { name }, element("option", { value: "" }, "default"), ...choices);
  if (takes === "some-of") return element("select", { name, multiple: true }, ...choices);
  return element("textarea", { name, value, rows: 4, spellcheck: false });
}

function field(flag: Flag, value: string): HTMLElement {
  const help = flag.takes === "puzzle" ? `${flag.help.split(":")[0]}: its definition` : flag.help;
  const name = element("b", {}, capitalised(flag.name.replaceAll("-", " ")));
  return element("label", { className: "field" }, name, control(flag, value), element("small", {}, help));
}

function settings(flags: Flag[], form: FormData): Settings {
  const chosen: Settings = { options: {}, files: {} };
  for (const { name, takes } of flags) {
    const value = form.getAll(name).join(",");
    if (value.trim()) chosen[takes === "file" ? "files" : "options"][name] = takes === "text" ? value.trim() : value;
  }
  return chosen;
}

export class Generator {
  #dialog = byId<HTMLDialogElement>("generator");
  #choice = byId<HTMLSelectElement>("generator-kind");
  #form = byId<HTMLFormElement>("generator-form");
  #flags: Flag[] = [];
  /** The words of the puzzle that is open, which stand in until a list is typed. */
  #words: string[] = [];
  #requests = 0;

  constructor(
    readonly kinds: Kind[],
    readonly open: (puzzle: Puzzle) => void,
  ) {
    const offered = kinds.filter((kind) => kind.flags).sort((a, b) => a.name.localeCompare(b.name));
    this.#choice.append(...offered.map(({ kind, name }) => element("option", { value: kind }, name)));
    this.#choice.value = kinds.find((kind) => kind.flags)?.kind ?? "";
    this.#choice.addEventListener("change", () => this.#build());
    this.#dialog.addEventListener("close", () => this.#dialog.open || maker.stop());
    byId("show-generator").hidden = offered.length === 0;
    byId("flags").addEventListener("input", (event) => this.#keep((event.target as HTMLInputElement).name));
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#generate();
    });
  }

  /** The kind whose form was filled in and then left, with nothing generated. */
  get unfinished(): Kind | undefined {
    return this.kinds.find(({ kind }) => kind === recall("generator"));
  }

  show(kind: Kind | undefined, words: string[]): void {
    if (kind?.flags) this.#choice.value = kind.kind;
    this.#words = words;
    this.#build();
    this.#dialog.showModal();
  }

  #keep(name: string): void {
    const kind = this.#choice.value;
    rememberJson(`generator:${kind}`, { ...typedFor(kind), [name]: new FormData(this.#form).getAll(name).join(",") });
    remember("generator", kind);
  }

  /** An option that is set is never out of sight. */
  #build(): void {
    const typed = typedFor(this.#choice.value);
    const fieldFor = (flag: Flag): HTMLElement =>
      field(flag, typed[flag.name] || (flag.name === "words" ? this.#words.join("\n") : ""));
    this.#flags = this.kinds.find(({ kind }) => kind === this.#choice.value)?.flags ?? [];
    const ordered = this.#flags.toSorted((a, b) => +(a.takes === "puzzle") - +(b.takes === "puzzle"));
    const rest = ordered.splice(MOST_IN_SIGHT);
    const open = rest.some(({ name }) => typed[name]);
    const more = element("details", { open }, element("summary", {}, "More options"), ...rest.map(fieldFor));
    byId("flags").replaceChildren(...ordered.map(fieldFor), ...(rest.length > 0 ? [more] : []));
    byId("generator-error").replaceChildren();
  }

  async #generate(): Promise<void> {
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    const request = { kind: this.#choice.value, seed, settings: settings(this.#flags, new FormData(this.#form)) };
    const number = ++this.#requests;
    maker.stop();
    byId("generator-error").replaceChildren();
    try {
      const made = await maker.ask("generate", request);
      remember("generator", "");
      this.#dialog.close();
      this.open(made);
    } catch (error) {
      if (number === this.#requests) byId("generator-error").replaceChildren(...describeError(error));
    }
  }
}
