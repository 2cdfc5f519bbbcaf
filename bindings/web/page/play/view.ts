/** The player's view: the board with the moves on it, or for a while a picture of the solver's. */

import { Hand, type Table } from "../board/hand";
import { followKeys } from "../board/keyboard";
import { Layout } from "../board/layout";
import { emptyMarks, handMarks, missingNotes, stepMarks } from "../board/overlay";
import { followPointer } from "../board/pointer";
import { describeCursor, instructions } from "../board/speech";
import { button, byId, onClick, sentence } from "../dom";
import { describeRules, drawBoard, listWords } from "../figure";
import type { Game } from "../game";
import { painter, Refused, stopSearching } from "../solver/client";
import type { Move, Picture, Places, Shown, Step } from "../solver/protocol";
import { Keypad } from "./keypad";
import { hush, offer, say, sayError } from "./panel";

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
  #hand = new Hand(this);
  #keypad = new Keypad(this.#hand);
  #shown: Shown | undefined;
  #refreshes = 0;
  #isRefreshing = false;

  constructor(
    public game: Game,
    readonly onShown: (shown: Shown) => void,
  ) {
    followPointer(byId("board"), this.#hand);
    followKeys(byId("board"), this.#hand);
    onClick("undo", () => this.change(() => this.game.undo()));
    onClick("redo", () => this.change(() => this.game.redo()));
    onClick("restart", () => this.change(() => this.game.play("restart")));
    onClick("coach-close", () => this.dismiss());
  }

  get words(): string[] {
    return this.#shown?.picture?.words ?? [];
  }

  open(game: Game): void {
    this.game = game;
    this.#shown = undefined;
    this.#hand.isLocked = true;
    this.#hand.trace = [];
    this.#hand.isNoting = false;
    this.#hand.select(undefined);
    this.#leavePreview();
    void this.#refresh();
  }

  change(edit: () => void): void {
    edit();
    this.#leavePreview();
    void this.#refresh();
  }

  play(moves: Move[], goesOn: boolean): void {
    this.change(() => this.game.play(moves, goesOn));
  }

  async attempt(moves: Move[]): Promise<void> {
    const [{ game }, errors] = [this, [] as unknown[]];
    for (const attempt of moves) {
      try {
        await painter.ask("show", { ...game.position, attempt });
        return this.change(() => game.play([attempt]));
      } catch (error) {
        errors.push(error);
      }
    }
    this.dismiss();
    if (errors[0] instanceof Refused) say("bad", "Not that one", [sentence(errors[0].fault.cause)]);
    else sayError(errors[0]);
  }

  point(): void {
    const svg = byId("board").querySelector("svg");
    svg?.querySelector(".hand")?.remove();
    svg?.append(handMarks(this.#hand));
    this.#keypad.update();
    byId("cursor-text").textContent = describeCursor(this.#hand, this.#shown?.picture ?? null);
  }

  /** Goes back to the player's own grid. */
  dismiss(): void {
    this.#leavePreview();
    this.preview({ picture: null, isOwn: true });
  }

  preview({ picture, isOwn, places = isOwn ? this.#shown?.places : undefined, step }: Preview): void {
    const drawn = picture ?? this.#shown?.picture;
    const svg = drawn && drawBoard(drawn);
    if (svg && places) svg.append(...emptyMarks(places, drawn.cells), ...missingNotes(places, drawn.cells));
    if (svg && places && step) svg.append(...stepMarks(places, step));
    byId("board").replaceChildren(...(svg ? [svg] : []));
    byId("board").hidden = !svg;
    byId("board-text").textContent = drawn?.text ?? "";
    const words = this.words.length > 0 ? this.words : (drawn?.words ?? []);
    byId("words").replaceChildren(...listWords(drawn ? { ...drawn, words } : null));
    this.#hand.isLocked = !isOwn || !this.#shown;
    byId("play").classList.toggle("is-locked", this.#hand.isLocked);
    this.point();
  }

  #leavePreview(): void {
    this.era += 1;
    stopSearching();
    hush();
  }

  /** Moves may come faster than pictures, so only the latest position is drawn. */
  async #refresh(): Promise<void> {
    this.#refreshes += 1;
    byId<HTMLButtonElement>("undo").disabled = !this.game.canUndo;
    byId<HTMLButtonElement>("redo").disabled = !this.game.canRedo;
    byId<HTMLButtonElement>("restart").disabled = this.game.position.moves.length === 0;
    if (this.#isRefreshing) return;
    this.#isRefreshing = true;
    for (let drawn = 0; drawn !== this.#refreshes; ) {
      drawn = this.#refreshes;
      try {
        const shown = await painter.ask("show", this.game.position);
        if (drawn === this.#refreshes) this.#show(shown);
      } catch (error) {
        if (drawn === this.#refreshes) this.#fail(error);
      }
    }
    this.#isRefreshing = false;
  }

  #show(shown: Shown): void {
    const layout = new Layout(shown.places);
    const help = instructions(layout);
    this.#shown = shown;
    this.#hand.layout = layout;
    this.onShown(shown);
    byId("board").classList.toggle("takes-strokes", !layout.takesNotes || shown.places.strands.length > 0);
    byId("more-rules").replaceChildren(...describeRules(shown.picture));
    byId("help-touch").textContent = help.touch;
    byId("help-keys").textContent = help.keys;
    this.preview({ picture: null, isOwn: true });
    if (shown.solved && this.game.position.moves.length > 0) say("good", "Solved!", ["Every rule is met."]);
  }

  #fail(error: unknown): void {
    this.#shown = undefined;
    this.preview({ picture: null, isOwn: true });
    for (const id of ["more-rules", "help-touch", "help-keys"]) byId(id).replaceChildren();
    sayError(error);
    if (this.game.position.moves.length > 0) offer([button("Clear my moves", () => byId("restart").click())]);
  }
}
