/** A control for each of the solver's flags, and the settings that those come to. */

import { capitalised, element } from "../dom";
import type { Flag, Settings } from "../solver/protocol";

const MOST_BYTES = 64 << 20;

/** What the user has set, by flag. Several choices have commas between them. */
export type Typed = Record<string, string>;

/** Settings, with the files that they name. */
export interface Chosen {
  settings: Settings;
  files: Blob[];
}

export const NOTHING_CHOSEN: Chosen = { settings: { options: {}, files: [] }, files: [] };

/** `src/wording.rs` names a control in the same way. */
export function labelOf({ name }: Flag): string {
  return capitalised(name.replaceAll("-", " "));
}

function control({ name, takes, values = [] }: Flag, value: string, usual: string): HTMLElement {
  const chosen = value.split(",");
  const choices = [values].flat().map((value) => element("option", { value, selected: chosen.includes(value) }, value));
  const unset = element("option", { value: "" }, usual ? `Default: ${usual}` : "Default");
  if (takes === "nothing") return element("input", { name, type: "checkbox", value: "true", checked: value !== "" });
  if (takes === "text")
    return element("input", { name, value, placeholder: usual, autocomplete: "off", autocapitalize: "off" });
  if (takes === "one-of") return element("select", { name }, unset, ...choices);
  if (takes === "some-of") return element("select", { name, multiple: true }, ...choices);
  return element("textarea", { name, value, rows: 4, spellcheck: false });
}

/** A file takes the place of the text that is typed, until more is. */
function chooser(flag: Flag, box: HTMLElement): HTMLElement {
  const input = element("input", { type: "file", name: `${flag.name}:file`, ariaLabel: `A file for ${labelOf(flag)}` });
  const drop = (): void => {
    input.value = "";
    box.classList.remove("is-stale");
  };
  input.addEventListener("change", () => box.classList.toggle("is-stale", input.value !== ""));
  box.addEventListener("input", drop);
  return input;
}

export function field(flag: Flag, value: string, id = ""): HTMLElement {
  const [, about = "", usual = ""] = /^(.*?)(?: \[default: (.*)\])?$/s.exec(flag.help) ?? [];
  const help = flag.takes === "puzzle" ? `${about.split(":")[0]}: its definition` : about;
  const made = Object.assign(control(flag, value, usual), id ? { id } : {});
  const label = element(
    "label",
    { className: "field" },
    element("b", {}, labelOf(flag)),
    made,
    element("small", {}, help),
  );
  return flag.takes === "file" ? element("div", {}, label, chooser(flag, made)) : label;
}

export function typedIn(form: HTMLFormElement, name: string): string {
  return new FormData(form).getAll(name).join(",");
}

export function chosenIn(form: HTMLFormElement, flags: Pick<Flag, "name" | "takes">[]): Chosen {
  const chosen: Chosen = { settings: { options: {}, files: [] }, files: [] };
  for (const { name, takes } of flags) {
    const value = typedIn(form, name);
    const attached = new FormData(form).get(`${name}:file`);
    const file = attached instanceof File && attached.name ? attached : value.trim() && new Blob([value]);
    if (takes === "file" && file) {
      chosen.settings.files.push([name, file.size]);
      chosen.files.push(file);
    } else if (value.trim()) chosen.settings.options[name] = takes === "text" ? value.trim() : value;
  }
  return chosen;
}

/** The solver gets the bytes of files, and works out their encodings. */
export function joined(parts: Blob[]): Blob {
  const large = parts.find(({ size }) => size > MOST_BYTES);
  if (large) throw new Error(`${large instanceof File ? large.name : "This"} is larger than the limit of 64 MiB`);
  return new Blob(parts);
}
