/** Starts the playground, and joins its views and dialogs. */

import { AuthorView } from "./author/view";
import { gallery } from "./dialogs/gallery";
import { Generator } from "./dialogs/generate";
import { Opener } from "./dialogs/open";
import { sharing } from "./dialogs/share";
import { byId, messageOf, notify, onClick, openDialog, sentence, takesText } from "./dom";
import { Game } from "./game";
import { isLink, sourceOf } from "./link";
import { coach } from "./play/coach";
import { PlayView } from "./play/view";
import { followPrinting, preparePages } from "./printing";
import { painter, stopAll } from "./solver/client";
import type { Flag, Kind, Puzzle, Shown } from "./solver/protocol";
import { currentGame, hasUnsavedWork, load, recall, remember } from "./storage";
import { type Mode, type Place, Trail } from "./trail";
import { showUnread } from "./unread";

function starter(kind: Kind | undefined): string {
  return kind?.example ?? `kind = "${kind?.kind ?? ""}"\n`;
}

class Playground {
  #game: Game;
  #mode: Mode = recall("mode") === "edit" ? "edit" : "play";
  #kind: Kind | undefined;
  #player: PlayView;
  #author: AuthorView;
  #trail = new Trail(
    () => ({ game: this.#game.saved.id, mode: this.#mode }),
    (place) => this.#returnTo(place),
  );

  constructor(
    readonly kinds: Kind[],
    readingFlags: Flag[],
  ) {
    const saved = currentGame();
    this.#game = saved ? new Game(saved) : Game.of(starter(kinds.find((kind) => kind.example) ?? kinds[0]));
    this.#player = new PlayView(this.#game, (shown) => this.#introduce(shown));
    this.#author = new AuthorView(
      this.#game,
      (shown) => this.#introduce(shown),
      () => this.#trail.amend(),
    );
    const generator = new Generator(kinds, {
      open: (puzzle) => this.#open(puzzle),
      set: (source, name) => {
        const game = Game.of(source);
        game.name(name);
        this.#start(game, [], "edit");
      },
    });
    const opener = new Opener(kinds, readingFlags, {
      current: () => this.#game.saved,
      open: (puzzle) => this.#open(puzzle),
      resume: (saved) => this.#start(new Game(saved), []),
    });
    gallery(kinds, {
      play: (source) => this.#open({ source, warnings: [] }, "play"),
      make: (kind, product) => generator.show(kind, [], product),
    });
    followPrinting(() => this.#game.saved.source);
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

  #open({ source, warnings, origin }: Puzzle, mode: Mode = this.#mode): void {
    this.#start(source === this.#game.saved.source ? this.#game : Game.of(source, origin || undefined), warnings, mode);
  }

  /** A game that has been removed since stays removed. */
  #returnTo({ game, mode }: Place): void {
    const saved = load(game);
    if (game === this.#game.saved.id || !saved) this.#enter(mode);
    else this.#start(new Game(saved), [], mode);
  }

  #start(game: Game, warnings: string[], mode: Mode = this.#mode): void {
    notify(warnings.map(sentence));
    this.#game = game;
    this.#kind = undefined;
    game.open();
    scrollTo(0, 0);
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
    this.#trail.mark();
  }

  get #view(): PlayView | AuthorView {
    return this.#mode === "play" ? this.#player : this.#author;
  }

  /** Another tab has stored something, perhaps about this game. */
  #follow(): void {
    this.#game.keepIfRemoved();
    this.#view.follow();
  }

  #introduce({ kind, name, about, title, picture, unread }: Shown): void {
    this.#kind = this.kinds.find((known) => known.kind === kind);
    const { source, origin } = this.#game.saved;
    const subtitle = [picture ? picture.title : title, origin].filter(Boolean).join(" · ");
    const label = subtitle ? `${name}: ${subtitle}` : name;
    byId("title").textContent = name;
    byId("kind").textContent = subtitle;
    byId("about").textContent = sentence(about);
    document.title = `${label} · gridwright`;
    showUnread(unread, this.#game.saved.ignoresUnread ?? false);
    this.#game.name(label);
    void preparePages(source);
  }

  #shortcut(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    if (openDialog() || takesText(event.target)) return;
    if (key === "escape" && this.#mode === "play") this.#player.dismiss();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    const isRedo = key === "y" || event.shiftKey;
    if (this.#mode === "play") byId(isRedo ? "redo" : "undo").click();
    else if (!isRedo) this.#author.undo();
  }
}

/** A puzzle may be pasted, or a file dropped, anywhere on the page. */
function acceptInput(opener: Opener): void {
  addEventListener("paste", (event) => {
    const input = event.clipboardData?.getData("text") || event.clipboardData?.files[0];
    if (!input || document.querySelector("dialog[open]:not(#opener)") || takesText(event.target)) return;
    event.preventDefault();
    opener.accept(input);
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || (event.target instanceof HTMLInputElement && event.target.type === "file")) return;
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
    const { kinds, reading } = await painter.ask("kinds", {});
    await new Playground(kinds, reading).followLink();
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
