/** The player's view: the board with the moves on it, or for a while a picture of the solver's. */

import { beginGesture } from "../board/gestures";
import { Hand, type Table } from "../board/hand";
import { followKeys } from "../board/keyboard";
import { fillsEverySquare, Layout } from "../board/layout";
import { boundsOf, emptyMarks, handMarks, missingNotes, stepMarks } from "../board/overlay";
import { followPointer } from "../board/pointer";
import { describeCursor, instructions } from "../board/speech";
import { button, byId, onClick, sentence } from "../dom";
import {
  type Box,
  boxOf,
  describeMissing,
  describeRules,
  listClues,
  listWords,
  SOME_MISSING,
  showBoard,
} from "../figure";
import type { Game } from "../game";
import { painter, Refused, Stopped, stopSearching } from "../solver/client";
import type { Move, Picture, Places, Shown, Step } from "../solver/protocol";
import { answerAnyway, NO_ANSWER, WHY_NO_ANSWER } from "../unread";
import { followClues, showClue } from "./clues";
import { Keypad } from "./keypad";
import { followPanel, hush, offer, say, sayError } from "./panel";

/** What stands in for the player's grid. With `isOwn` it only marks that grid, and play can go on. */
export interface Preview {
  picture: Picture | null | undefined;
  isOwn: boolean;
  places?: Places;
  step?: Step;
}

export class PlayView implements Table {
  /** Goes up whenever what the solver was asked about is no longer on the board. */
  era = 0;
  /** While the solution is sought or shown, what another tab does waits. */
  isSolving = false;
  #hand = new Hand(this);
  #keypad = new Keypad(this.#hand);
  #shown: Shown | undefined;
  /** The text of the puzzle that is shown. */
  #source: string | undefined;
  /** What a step's picture took up. The room for its labels stays, so that the board never moves under a stroke. */
  #room: Box | undefined;
  /** Whether the board shows anything other than the player's own picture. */
  #isCovered = false;
  /** Whether a redraw was stopped, so that the board lacks the latest moves. */
  #isBehind = false;
  /** Goes up whenever a redraw that is under way is no longer wanted. */
  #refreshes = 0;
  #isWanted = false;
  #refreshing: Promise<void> | undefined;

  constructor(
    public game: Game,
    readonly onShown: (shown: Shown) => void,
  ) {
    followPointer(byId("board"), (press) => beginGesture(this.#hand, press));
    followKeys(byId("board"), this.#hand);
    followClues(this.#hand);
    followPanel();
    onClick("undo", () => this.change(() => this.#hand.returnTo(this.game.undo())));
    onClick("redo", () => this.change(() => this.game.redo()));
    onClick("restart", () => this.change(() => this.game.play("restart")));
    onClick("coach-close", () => this.dismiss());
  }

  get words(): string[] {
    return this.#shown?.picture?.words ?? [];
  }

  get missing(): string[] {
    return this.#shown?.missing ?? [];
  }

  get fillsEverySquare(): boolean {
    return fillsEverySquare(this.#hand.layout.places);
  }

  /** The redraw that is under way, if one is. */
  get refreshing(): Promise<void> | undefined {
    return this.#refreshing;
  }

  open(game: Game): void {
    if (game !== this.game || game.saved.source !== this.#source) this.#shown = undefined;
    this.game = game;
    this.#room = undefined;
    this.#hand.isLocked = true;
    this.#hand.trace = [];
    this.#hand.isNoting = false;
    this.#hand.writesDown = false;
    this.#hand.select(undefined);
    this.#redraw();
  }

  close(): void {
    this.#refreshes += 1;
    this.#isWanted = false;
    this.#leavePreview();
  }

  /** Shows what another tab has done to the game. */
  follow(): void {
    if (this.isSolving || !this.game.catchUp()) return;
    if (this.game.saved.source === this.#source) this.#redraw();
    else this.open(this.game);
  }

  change(edit: () => void): void {
    edit();
    this.#redraw();
  }

  play(moves: Move[], goesOn: boolean): void {
    this.change(() => this.game.play(moves, goesOn));
  }

  retract(): void {
    this.change(() => this.game.retract());
  }

  async attempt(moves: Move[]): Promise<void> {
    const { game } = this;
    const { source } = game.saved;
    const errors: unknown[] = [];
    for (const attempt of moves) {
      try {
        const before = game.position;
        const shown = await painter.ask("show", { ...before, attempt });
        if (game.saved.source !== source) return;
        game.play([attempt]);
        if (game !== this.game || byId("play").hidden) return;
        // The picture will do, unless other moves were made or taken back meanwhile.
        const drawn = { ...before, moves: [...before.moves, attempt] };
        if (JSON.stringify(drawn) === JSON.stringify(game.position)) this.#adopt(shown);
        else this.#redraw();
        return;
      } catch (error) {
        errors.push(error);
        if (error instanceof Stopped) break;
      }
    }
    if (game !== this.game || byId("play").hidden) return;
    this.dismiss();
    if (errors[0] instanceof Refused) say("bad", "Not that one", [sentence(errors[0].fault.cause)]);
    else sayError(errors[0]);
  }

  point(): void {
    const svg = byId("board").querySelector("svg");
    svg?.querySelector(".hand")?.remove();
    svg?.append(handMarks(this.#hand));
    this.#keypad.update();
    showClue(this.#hand);
    byId("cursor-text").textContent = describeCursor(this.#hand, this.#shown?.picture ?? null);
  }

  /** Goes back to the player's own grid. */
  dismiss(): void {
    this.#leavePreview();
    if (this.#isCovered) this.preview({ picture: null, isOwn: true });
    this.follow();
    if (this.#isBehind) this.#redraw();
  }

  /** Says that there is no answer, and offers to go on without what was not read. */
  refuse(again?: () => void): void {
    say("warning", NO_ANSWER, [WHY_NO_ANSWER]);
    offer([answerAnyway(again)]);
  }

  /** Says that the moves are a solution. */
  congratulate(): void {
    if (this.#shown?.unread.length) say("good", "Solved, as far as it was read", ["Every rule that was read is met."]);
    else say("good", "Solved!", ["Every rule is met."]);
  }

  preview({ picture, isOwn, places = isOwn ? this.#shown?.places : undefined, step }: Preview): void {
    const own = this.#shown?.picture;
    const drawn = picture ?? own;
    this.#isCovered = drawn !== own || !isOwn || step !== undefined;
    const svg = showBoard(byId("board"), drawn, this.#room);
    if (svg && step) this.#room = boxOf(svg);
    if (drawn && places) svg?.append(...emptyMarks(places, drawn.cells));
    if (picture && own && places && isOwn) svg?.append(...missingNotes(places, own, picture));
    if (places && step) svg?.append(...stepMarks(places, step));
    byId("board-text").textContent = drawn?.text ?? "";
    const words = this.words.length > 0 ? this.words : (drawn?.words ?? []);
    byId("words").replaceChildren(...listWords(drawn ? { ...drawn, words } : null, this.missing));
    byId("clues").replaceChildren(...listClues(this.#shown?.picture));
    byId("missing").textContent = describeMissing(this.missing).join("");
    this.#hand.isLocked = !isOwn || !this.#shown;
    byId("play").classList.toggle("is-locked", this.#hand.isLocked);
    this.point();
    if (step) this.reveal((step.placed.length > 0 ? step.placed : step.removed).map(({ cell }) => cell).join());
  }

  /** Scrolls no more than it takes to have the squares that a text names in sight, and clear of the panel. */
  reveal(text: string): void {
    const bounds = boundsOf(text);
    if (!bounds) return;
    byId("board").querySelector("svg")?.append(bounds);
    bounds.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #leavePreview(): void {
    this.era += 1;
    this.isSolving = false;
    stopSearching();
    hush();
  }

  #redraw(): void {
    this.#leavePreview();
    this.#refresh();
  }

  /** Shows a picture of the latest position, in place of any that is being drawn. */
  #adopt(shown: Shown): void {
    this.close();
    this.#isBehind = false;
    this.#show(shown);
  }

  /** Moves may come faster than pictures, so only the latest position is drawn. */
  #refresh(): void {
    this.#refreshes += 1;
    this.#isWanted = true;
    this.#isBehind = false;
    this.#enableHistory();
    this.#refreshing ??= this.#drawLatest();
  }

  async #drawLatest(): Promise<void> {
    while (this.#isWanted) {
      this.#isWanted = false;
      const number = this.#refreshes;
      try {
        if (this.game.saved.draft) await this.game.review();
        const shown = await painter.ask("show", this.game.position);
        if (number === this.#refreshes) this.#show(shown);
      } catch (error) {
        if (error instanceof Stopped) this.#stop();
        else if (number === this.#refreshes) this.#fail(error);
      }
    }
    this.#refreshing = undefined;
  }

  #enableHistory(): void {
    byId<HTMLButtonElement>("undo").disabled = !this.game.canUndo;
    byId<HTMLButtonElement>("redo").disabled = !this.game.canRedo;
    byId<HTMLButtonElement>("restart").disabled = this.game.position.moves.length === 0;
  }

  #show(shown: Shown): void {
    const layout = new Layout(shown.places);
    const help = instructions(layout);
    this.#shown = shown;
    this.#source = this.game.saved.source;
    this.#enableHistory();
    this.#hand.layout = layout;
    this.#hand.keepsToLines = shown.picture?.outside ?? false;
    this.onShown(shown);
    byId("board").classList.toggle("takes-strokes", !layout.takesNotes || shown.places.strands.length > 0);
    byId("more-rules").replaceChildren(...describeRules(shown.picture));
    byId("help-touch").textContent = help.touch;
    byId("help-keys").textContent = help.keys;
    this.preview({ picture: null, isOwn: true });
    if (this.game.position.moves.length > 0) this.#announce(shown);
  }

  #announce({ progress, missing, picture }: Shown): void {
    if (missing.length > 0) {
      const isAccountedFor = (word: string): boolean => missing.includes(word) || !!picture?.traced.includes(word);
      const lines = ["You have found all the others.", ...describeMissing(missing)];
      if (this.words.every(isAccountedFor)) say("warning", SOME_MISSING, lines);
    } else if (progress === "solved") this.congratulate();
    else if (progress === "withheld") this.refuse();
  }

  /** The last picture of this puzzle stays, if there was one. */
  #stop(): void {
    this.#isWanted = false;
    this.#isBehind = true;
    if (byId("play").hidden) return;
    this.#leavePreview();
    if (this.#shown) this.preview({ picture: null, isOwn: true });
    else this.#clear();
    say("plain", "Stopped", this.#shown ? ["Your moves are kept, but the board may not show the latest."] : []);
    offer([button("Draw the board", () => this.#redraw(), "primary")]);
  }

  #fail(error: unknown): void {
    this.#clear();
    sayError(error);
    if (this.game.position.moves.length > 0) offer([button("Clear my moves", () => byId("restart").click())]);
  }

  #clear(): void {
    this.#shown = undefined;
    this.preview({ picture: null, isOwn: true });
    for (const id of ["more-rules", "help-touch", "help-keys"]) byId(id).replaceChildren();
  }
}
