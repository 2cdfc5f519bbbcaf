/** Starts the playground, and joins its views and dialogs. */

import { AuthorView } from "./author";
import { gallery } from "./dialogs/gallery";
import { Generator } from "./dialogs/generate";
import { Opener } from "./dialogs/open";
import { sharing } from "./dialogs/share";
import { byId, messageOf, notify, onClick, sentence } from "./dom";
import { Game } from "./game";
import { isLink, sourceOf } from "./link";
import { coach } from "./play/coach";
import { PlayView } from "./play/view";
import { painter, stopAll } from "./solver/client";
import type { Kind, Puzzle, Shown } from "./solver/protocol";
import { currentGame, hasUnsavedWork, recall, remember } from "./storage";
import { showUnread } from "./unread";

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
    const saved = currentGame();
    this.#game = saved ? new Game(saved) : Game.of(starter(kinds.find((kind) => kind.example) ?? kinds[0]));
    this.#player = new PlayView(this.#game, (shown) => this.#introduce(shown));
    this.#author = new AuthorView(this.#game, (shown) => this.#introduce(shown));
    const generator = new Generator(kinds, (puzzle) => this.#open(puzzle));
    const opener = new Opener(kinds, {
      current: () => this.#game.saved,
      open: (puzzle) => this.#open(puzzle),
      resume: (saved) => this.#start(new Game(saved), []),
    });
    const play = (kind: Kind): void =>
      this.#open({ source: starter(kind), warnings: [] }, kind.example ? "play" : "edit");
    gallery(kinds, play, (kind) => generator.show(kind, []));
    sharing(() => this.#game);
    coach(this.#player);
    onClick("show-generator", () => generator.show(generator.unfinished ?? this.#kind, this.#player.words));
    byId("modes").addEventListener("change", (event) => this.#enter((event.target as HTMLInputElement).value as Mode));
    byId("ignore-unread").addEventListener("change", (event) => {
      this.#game.ignoreUnread((event.target as HTMLInputElement).checked);
      this.#enter(this.#mode);
    });
    addEventListener("hashchange", () => isLink(location.hash) && this.followLink());
    addEventListener("keydown", (event) => this.#shortcut(event));
    addEventListener("storage", () => this.#follow());
    // A page that comes back from the browser's history has missed what happened meanwhile.
    addEventListener("pageshow", (event) => event.persisted && this.#follow());
    addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
    acceptInput(opener);
  }

  /** The link leaves the address bar once it is a game, so that a reload goes on from the moves. */
  async followLink(): Promise<void> {
    const link = location.hash;
    if (!isLink(link)) return this.#start(this.#game, []);
    history.replaceState(null, "", location.pathname + location.search);
    try {
      this.#open({ source: await sourceOf(link), warnings: [] }, "play");
    } catch (error) {
      this.#start(this.#game, [messageOf(error)]);
    }
  }

  #open({ source, warnings }: Puzzle, mode: Mode = this.#mode): void {
    this.#start(source === this.#game.saved.source ? this.#game : Game.of(source), warnings, mode);
  }

  #start(game: Game, warnings: string[], mode: Mode = this.#mode): void {
    notify(warnings.map(sentence));
    this.#game = game;
    this.#kind = undefined;
    game.open();
    showUnread([], false);
    byId("about").textContent = "";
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
    this.#player.close();
    this.#game.catchUp();
    this.#view.open(this.#game);
  }

  get #view(): PlayView | AuthorView {
    return this.#mode === "play" ? this.#player : this.#author;
  }

  /** Another tab has stored something, perhaps about this game. */
  #follow(): void {
    this.#game.keepIfRemoved();
    this.#view.follow();
  }

  #introduce({ kind, name, about, title, unread }: Shown): void {
    this.#kind = this.kinds.find((known) => known.kind === kind);
    const subtitle = title === name ? null : title;
    const label = subtitle ? `${name}: ${subtitle}` : name;
    byId("title").textContent = name;
    byId("kind").textContent = subtitle ?? "";
    byId("about").textContent = sentence(about);
    document.title = `${label} · gridwright`;
    showUnread(unread, this.#game.saved.ignoresUnread ?? false);
    this.#game.name(label);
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
    opener.accept(text);
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    opener.accept(file);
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
    stop.addEventListener("click", stopAll);
    // The button is about to vanish, so the keyboard stays where it is.
    stop.addEventListener("mousedown", (event) => event.preventDefault());
  }
}

void start();
