/** Finds what a tool is pointed at. Points are in squares, from the board's top left corner. */

import { REACH } from "../board/gestures";
import { centreOf, distance, plus, ray } from "../board/layout";
import type { Point, Sketch, Tool } from "../solver/protocol";

/** The middle of each place beside the board that a tool writes in. */
export function margins({ rows, columns }: Sketch, { sides }: Tool): Point[] {
  const along = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 0.5);
  return sides.flatMap((side): Point[] =>
    side === "top" || side === "bottom"
      ? along(columns).map((x) => [x, side === "top" ? -0.5 : rows + 0.5])
      : along(rows).map((y) => [side === "left" ? -0.5 : columns + 0.5, y]),
  );
}

/** The place nearest to a point, if the tool has one there. */
export function snap(sketch: Sketch, tool: Tool, point: Point): Point | undefined {
  if (tool.target === "margin") return margins(sketch, tool).find((place) => distance(place, centreOf(point)) === 0);
  const rounded = (parts: number): Point => [
    Math.round(point[0] * parts) / parts,
    Math.round(point[1] * parts) / parts,
  ];
  const [x, y] = tool.target === "point" ? rounded(1) : tool.target === "half" ? rounded(2) : centreOf(point);
  const inset = tool.target === "point" ? 0 : 0.5;
  return x >= inset && y >= inset && x <= sketch.columns - inset && y <= sketch.rows - inset ? [x, y] : undefined;
}

export function isDragged({ target }: Tool): boolean {
  return target === "pair" || target === "path" || target === "group";
}

/** The cells of a drag that has come to a point. A line is cut back where it meets itself. */
export function extended(sketch: Sketch, tool: Tool, cells: Point[], last: Point, point: Point): Point[] {
  const next = snap(sketch, tool, point);
  const [first] = cells;
  if (!next || !first || distance(point, next) > REACH) return cells;
  if (tool.target === "pair")
    return distance(first, next) === 1 ? [first, next] : distance(first, next) === 0 ? [first] : cells;
  const known = (cell: Point): number => cells.findIndex((other) => distance(other, cell) === 0);
  if (tool.target === "path" && known(next) >= 0) return cells.slice(0, known(next) + 1);
  const passed = ray(last, next);
  return [...cells, ...(passed.length > 0 ? passed : [next]).filter((cell) => known(cell) < 0)];
}

/** The two cells on either side of a tap, if that is near the side that they share. */
export function pairAt(sketch: Sketch, tool: Tool, point: Point): Point[] | undefined {
  const centre = centreOf(point);
  const [right, down] = plus(point, centre, -1);
  const step: Point = Math.abs(right) > Math.abs(down) ? [Math.sign(right), 0] : [0, Math.sign(down)];
  const other = snap(sketch, tool, plus(centre, step));
  return other && Math.max(Math.abs(right), Math.abs(down)) > 0.28 ? [centre, other] : undefined;
}
