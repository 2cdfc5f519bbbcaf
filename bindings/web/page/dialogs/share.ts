/** Gives the puzzle out: as a link, a definition, a picture, or on paper. */

import { byId, describeError, download, onClick, sentence } from "../dom";
import type { Game } from "../game";
import { linkTo } from "../link";
import { printPages } from "../printing";
import { maker, painter } from "../solver/client";
import type { Position } from "../solver/protocol";

export function sharing(current: () => Game): void {
  const dialog = byId<HTMLDialogElement>("sharer");
  const [link, withMoves] = [byId<HTMLInputElement>("link"), byId<HTMLInputElement>("with-moves")];
  const position = async (): Promise<Position> => {
    const game = current();
    if (!withMoves.checked) return { ...game.position, moves: [] };
    await game.review();
    return game.position;
  };
  // With no moves it is the author's own text, even one that has an error.
  const definition = async (): Promise<string> => {
    const game = await position();
    return game.moves.length > 0 ? painter.ask("export", { game, format: "toml" }) : game.source;
  };
  const reporting = (action: () => Promise<void>) => async (): Promise<void> => {
    byId("sharer-error").replaceChildren();
    byId("copied").textContent = "";
    await action().catch((error) => byId("sharer-error").replaceChildren(...describeError(error)));
  };
  let requests = 0;
  const showLink = reporting(async () => {
    const number = ++requests;
    link.value = "";
    const made = await linkTo(await definition());
    if (number === requests) link.value = made;
  });
  const copy = reporting(async () => {
    link.select();
    if (!navigator.clipboard) throw new Error("The link is selected. Copy it with your browser's own command.");
    await navigator.clipboard.writeText(link.value);
    byId("copied").textContent = "Copied.";
  });
  const saveDefinition = reporting(async () =>
    download(current().saved.label, "toml", "application/toml", await definition()),
  );
  const savePicture = reporting(async () =>
    download(
      current().saved.label,
      "svg",
      "image/svg+xml",
      await painter.ask("export", { game: await position(), format: "svg" }),
    ),
  );
  const print = reporting(async () => {
    const isTicked = (id: string): boolean => byId<HTMLInputElement>(id).checked;
    const pages = {
      isLargePrint: isTicked("print-large"),
      isWorksheet: isTicked("print-worksheet"),
      hasAnswers: isTicked("print-answer"),
    };
    const { html, warnings } = await maker.ask("print", { games: [await position()], pages });
    byId("copied").textContent = warnings.map(sentence).join(" ");
    printPages(html);
  });
  dialog.addEventListener("close", () => dialog.open || maker.stop());
  withMoves.addEventListener("change", showLink);
  onClick("show-sharer", () => {
    dialog.showModal();
    void showLink();
  });
  onClick("copy", copy);
  onClick("save-definition", saveDefinition);
  onClick("save-picture", savePicture);
  onClick("print", print);
}
