/** A form for a generator, made from its flags. */

import { byId, capitalised, describeError, element } from "../dom";
import { search, stopSearching } from "../solver/client";
import type { Flag, Kind, Puzzle, Settings } from "../solver/protocol";

/** The flags before these are the ones that most people want. */
const MOST_IN_SIGHT = 2;

function control({ name, takes, values = [] }: Flag): HTMLElement {
  const choices = [values].flat().map((value) => element("option", { value }, value));
  if (takes === "nothing") return element("input", { name, type: "checkbox", value: "true" });
  if (takes === "text") return element("input", { name, placeholder: `${values}`, autocomplete: "off" });
  if (takes === "one-of") return element("select", { name }, element("option", { value: "" }, "default"), ...choices);
  if (takes === "some-of") return element("select", { name, multiple: true }, ...choices);
  return element("textarea", { name, rows: 4, spellcheck: false });
}

function field(flag: Flag): HTMLElement {
  const help = flag.takes === "puzzle" ? `${flag.help.split(":")[0]}: its definition` : flag.help;
  const name = element("b", {}, capitalised(flag.name.replaceAll("-", " ")));
  return element("label", { className: "field" }, name, control(flag), element("small", {}, help));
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
  #flags: Flag[] = [];

  constructor(
    readonly kinds: Kind[],
    readonly open: (puzzle: Puzzle) => void,
  ) {
    const offered = kinds.filter((kind) => kind.flags).sort((a, b) => a.name.localeCompare(b.name));
    this.#choice.append(...offered.map(({ kind, name }) => element("option", { value: kind }, name)));
    this.#choice.value = kinds.find((kind) => kind.flags)?.kind ?? "";
    this.#choice.addEventListener("change", () => this.#build());
    this.#dialog.addEventListener("close", () => this.#dialog.returnValue || stopSearching());
    byId("show-generator").hidden = offered.length === 0;
    byId<HTMLFormElement>("generator-form").addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#generate(new FormData(byId<HTMLFormElement>("generator-form")));
    });
    this.#build();
  }

  /** The form keeps what was typed while the kind stays the same. */
  show(kind: Kind | undefined, words: string[]): void {
    if (kind?.flags && kind.kind !== this.#choice.value) {
      this.#choice.value = kind.kind;
      this.#build();
    }
    const list = this.#dialog.querySelector<HTMLTextAreaElement>("textarea[name=words]");
    if (list) list.value ||= words.join("\n");
    byId("generator-error").replaceChildren();
    this.#dialog.returnValue = "";
    this.#dialog.showModal();
  }

  #build(): void {
    this.#flags = this.kinds.find(({ kind }) => kind === this.#choice.value)?.flags ?? [];
    const ordered = this.#flags.toSorted((a, b) => +(a.takes === "puzzle") - +(b.takes === "puzzle")).map(field);
    const rest = ordered.splice(MOST_IN_SIGHT);
    const more = rest.length > 0 ? [element("details", {}, element("summary", {}, "More options"), ...rest)] : [];
    byId("flags").replaceChildren(...ordered, ...more);
  }

  async #generate(form: FormData): Promise<void> {
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    byId("generator-error").replaceChildren();
    try {
      const made = await search("generate", { kind: this.#choice.value, seed, settings: settings(this.#flags, form) });
      this.#dialog.close("made");
      this.open(made);
    } catch (error) {
      byId("generator-error").replaceChildren(...describeError(error));
    }
  }
}
