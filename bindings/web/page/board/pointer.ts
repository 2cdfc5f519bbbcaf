/** Follows one finger, pen or mouse over a board. A second finger, or a scroll, calls off what the first has done. */

import { SIDE } from "../figure";
import type { Point } from "../solver/protocol";

/** Where and how the board was pressed. Points are in squares, from its top left corner. */
export interface Press {
  start: Point;
  isSecondary: boolean;
  isTouch: boolean;
}

export interface Gesture {
  move(point: Point): void;
  end(): void;
  cancel(): void;
}

/** `begin` must change nothing, since the press may be the start of a pinch. */
export function followPointer(surface: HTMLElement, begin: (press: Press) => Gesture | undefined): void {
  let gesture: Gesture | undefined;
  const locate = (event: PointerEvent): Point | undefined => {
    const matrix = surface.querySelector("svg")?.getScreenCTM()?.inverse();
    const point = matrix && new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
    return point && event.isPrimary ? [point.x / SIDE, point.y / SIDE] : undefined;
  };
  const finish = (how: "end" | "cancel"): void => {
    const finished = gesture;
    gesture = undefined;
    finished?.[how]();
  };
  addEventListener("pointerdown", () => finish("cancel"), { capture: true });
  surface.addEventListener("pointerdown", (event) => {
    const start = locate(event);
    const isOnScrollbar = event.offsetX > surface.clientWidth || event.offsetY > surface.clientHeight;
    if (!start || isOnScrollbar) return;
    gesture = begin({ start, isSecondary: event.button === 2, isTouch: event.pointerType === "touch" });
    if (gesture) surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    // A quick stroke may turn a corner between two frames.
    for (const sample of gesture ? [...(event.getCoalescedEvents?.() ?? []), event] : []) {
      const point = locate(sample);
      if (point) gesture?.move(point);
    }
  });
  surface.addEventListener("pointerup", () => {
    finish("end");
    surface.focus({ preventScroll: true });
  });
  surface.addEventListener("pointercancel", () => finish("cancel"));
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
}
