/** The board in words: how to play on it, and what is at the cursor. */

import type { Picture } from "../solver/protocol";
import type { Hand } from "./hand";
import { type Layout, labelOf, SIDES } from "./layout";

export function instructions(layout: Layout): { touch: string; keys: string } {
  const { strands, tracing, symbols, options, slots } = layout.places;
  const parts: [applies: unknown, touch: string, keys: string][] = [
    [
      slots.length > 0,
      "Pick a square or a clue, and spell the word. Tap the square again for the word that crosses it.",
      "Type the word. Space turns to the word that crosses it, and Enter goes to the next.",
    ],
    [
      layout.takesNotes && slots.length === 0,
      "Pick a square, then a symbol.",
      "Type a symbol; with Shift a digit is a note. Space turns notes on and off.",
    ],
    [
      layout.cycles,
      `Tap a square for: ${symbols
        .toSorted((a, b) => +a.blank - +b.blank)
        .map((sign) => sign.label)
        .join(", ")}.`,
      "Space changes a square.",
    ],
    [layout.cycles && strands.length === 0, "Drag to fill many; from a filled square, that extends it.", ""],
    [
      strands.length > 0 && !layout.hasWalls,
      "Drag from square to square to draw. Tap a line to change it or cross it out.",
      "Shift and an arrow draws a line.",
    ],
    [
      layout.hasWalls,
      `Drag along the grid to draw.${layout.takesNotes ? "" : " Tap an edge to draw it or cross it out."}`,
      "Shift and an arrow draws that side.",
    ],
    [
      tracing,
      "Drag over the squares, or tap each and press Mark. Do it again to take it off.",
      "Space adds a square, and Enter marks them.",
    ],
    [options.length > 0, "Tap an option to choose it or rule it out.", ""],
  ];
  const apt = parts.filter(([applies]) => applies);
  const keys = layout.places.squares.length > 0 ? ["Arrows move.", ...apt.map((part) => part[2])] : [];
  return { touch: apt.map((part) => part[1]).join(" "), keys: keys.join(" ") };
}

export function describeCursor(hand: Hand, picture: Picture | null): string {
  const { cursor: square, layout } = hand;
  if (!square) return "";
  const centre = layout.centre(square);
  const [column, row] = [Math.floor(centre[0]), Math.floor(centre[1])];
  const label = (text: string): string => labelOf(layout.places, text);
  const held = square.value === null ? "" : label(square.value);
  const printed = square.notes.length > 0 ? "" : (picture?.cells[row]?.[column] ?? "");
  const strands = Object.entries(SIDES).flatMap(([side, step]) => {
    const strand = layout.strandFrom(centre, step);
    if (!strand || strand.value === null) return [];
    return [`${["cross", strand.wall ? "wall" : "line", "double line"][strand.value]} ${side}`];
  });
  const contents = [
    ...new Set([printed === square.value ? "" : printed, held]),
    square.notes.length > 0 ? `notes ${square.notes.map(label).join(" ")}` : "",
    layout.places.symbols.length > 0 && !square.open ? "given" : "",
    hand.trace.some((point) => `${point}` === `${centre}`) ? "traced" : "",
    layout.places.chosen.some((group) => group.split(" ").includes(square.name)) ? "marked" : "",
    ...strands,
  ];
  return `Row ${row + 1}, column ${column + 1}: ${contents.filter(Boolean).join(", ") || "blank"}`;
}
