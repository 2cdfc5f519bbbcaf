/** Starts the playground, and joins its views and dialogs. */

import { AuthorView } from "./author";
import { gallery } from "./dialogs/gallery";
import { Generator } from "./dialogs/generate";
import { Opener } from "./dialogs/open";
import { sharing } from "./dialogs/share";
import { byId, messageOf, notify, onClick, sentence } from "./dom";
import { Game, recall, remember } from "./game";
import { isLink, sourceOf } from "./link";
import { coach } from "./play/coach";
import { PlayView } from "./play/view";
import { painter, stopSearching } from "./solver/client";
import type { Kind, Puzzle, Shown } from "./solver/protocol";

type Mode = "play" | "edit";

function starter(kind: Kind | undefined): string {
  return kind?.example ?? `kind = "${kind?.kind ?? ""}"\n`;
}

class Playground {
  #game: Game;
  #mode: Mode = recall("mode") === "edit" ? "edit" : "play";
  #kind: Kind | undefined;
  #player: PlayView;
  #author: AuthorView;

  constructor(readonly kinds: Kind[]) {
    this.#game = Game.last() ?? Game.of(starter(kinds.find((kind) => kind.example) ?? kinds[0]));
    this.#player = new PlayView(this.#game, (shown) => this.#introduce(shown));
    this.#author = new AuthorView(this.#game, (shown) => this.#introduce(shown));
    const generator = new Generator(kinds, (puzzle) => this.#open(puzzle));
    const opener = new Opener(
      kinds,
      (puzzle) => this.#open(puzzle),
      () => this.#game.saved,
    );
    const play = (kind: Kind): void =>
      this.#open({ source: starter(kind), warnings: [] }, kind.example ? "play" : "edit");
    gallery(kinds, play, (kind) => generator.show(kind, []));
    sharing(() => this.#game);
    coach(this.#player);
    onClick("show-generator", () => generator.show(this.#kind, this.#player.words));
    byId("modes").addEventListener("change", (event) => this.#enter((event.target as HTMLInputElement).value as Mode));
    addEventListener("hashchange", () => this.followLink());
    addEventListener("keydown", (event) => this.#shortcut(event));
    // Another tab has changed the same game.
    addEventListener("storage", ({ key }) => {
      const game = key?.endsWith(this.#game.saved.id) ? Game.last() : undefined;
      if (game?.saved.id !== this.#game.saved.id) return;
      this.#game = game;
      this.#enter(this.#mode);
    });
    acceptInput(opener);
  }

  /** The link leaves the address bar once it is a game, so that a reload goes on from the moves. */
  async followLink(): Promise<void> {
    const link = location.hash;
    if (!isLink(link)) return this.#open({ source: this.#game.saved.source, warnings: [] });
    history.replaceState(null, "", location.pathname + location.search);
    try {
      this.#open({ source: await sourceOf(link), warnings: [] }, "play");
    } catch (error) {
      this.#open({ source: this.#game.saved.source, warnings: [messageOf(error)] });
    }
  }

  #open({ source, warnings }: Puzzle, mode: Mode = this.#mode): void {
    notify(warnings.map(sentence));
    if (source !== this.#game.saved.source) this.#game = Game.of(source);
    this.#game.change({});
    byId("title").textContent = this.#game.saved.label;
    byId("kind").textContent = "";
    this.#enter(mode);
  }

  #enter(mode: Mode): void {
    this.#mode = mode;
    remember("mode", mode);
    byId<HTMLInputElement>(`mode-${mode}`).checked = true;
    byId("play").hidden = mode !== "play";
    byId("edit").hidden = mode !== "edit";
    this.#author.close();
    (mode === "play" ? this.#player : this.#author).open(this.#game);
  }

  #introduce({ kind, title }: Shown): void {
    this.#kind = this.kinds.find((known) => known.kind === kind);
    const name = this.#kind?.name ?? kind;
    const subtitle = title === name ? null : title;
    const label = subtitle ? `${name}: ${subtitle}` : name;
    byId("title").textContent = name;
    byId("kind").textContent = subtitle ?? "";
    byId("about").textContent = sentence(this.#kind?.about ?? "");
    document.title = `${label} · gridwright`;
    if (label !== this.#game.saved.label) this.#game.change({ label });
  }

  #shortcut(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    if (this.#mode !== "play" || document.querySelector("dialog[open]")) return;
    if (key === "escape") this.#player.dismiss();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
  }
}

/** A puzzle may be pasted, or a file dropped, anywhere on the page. */
function acceptInput(opener: Opener): void {
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (!text || document.querySelector("dialog[open]") || event.target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    opener.openText(text);
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    opener.openFile(file);
  });
}

async function start(): Promise<void> {
  onClick("notice-close", () => notify([]));
  for (const close of document.querySelectorAll("dialog .close")) {
    close.addEventListener("click", () => close.closest("dialog")?.close());
  }
  try {
    if (location.protocol === "file:") throw new Error("browsers run it only from a web server, not from a folder");
    await new Playground(await painter.ask("kinds", {})).followLink();
    document.body.classList.remove("is-loading");
  } catch (error) {
    notify([`The playground could not start: ${messageOf(error)}`]);
  }
  for (const stop of document.querySelectorAll(".busy button")) {
    stop.addEventListener("click", () => {
      stopSearching();
      painter.stop();
    });
  }
}

void start();
