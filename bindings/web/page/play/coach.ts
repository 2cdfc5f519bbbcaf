/** Check, Hint, Explain and Solve. None of them changes the player's grid unless asked to. */

import { button, capitalised, element, onClick, sentence } from "../dom";
import { describeMissing, SOME_MISSING } from "../figure";
import { painter, search } from "../solver/client";
import type { Outcome, Step, Task } from "../solver/protocol";
import { clauses } from "../text";
import { isUnread } from "../unread";
import { offer, say, sayError, type Tone } from "./panel";
import type { PlayView } from "./view";

const VERDICTS: Record<string, [Tone, string]> = {
  valid: ["plain", "Not solved yet"],
  invalid: ["bad", "Something is wrong"],
  none: ["bad", "No solution"],
  unique: ["plain", "The only solution"],
  multiple: ["plain", "One of several solutions"],
  solved: ["plain", "The solution"],
  "no-words": ["warning", "No words to find"],
};

/** More clashes than this would push the board off a phone's screen. */
const MOST_LINES = 4;

function remarks(outcome: Outcome): string[] {
  const lines = clauses(outcome.message).map(sentence);
  const rest = lines.length > MOST_LINES ? [`And ${lines.length - MOST_LINES} more.`] : [];
  return [...lines.slice(0, MOST_LINES), ...rest, ...outcome.warnings.map(sentence)];
}

function verdict(view: PlayView, outcome: Outcome, lines: string[] = []): void {
  const [tone, heading] = VERDICTS[outcome.status] ?? ["plain", capitalised(outcome.status)];
  const details = [...remarks(outcome), ...lines];
  if (view.missing.length > 0) say("warning", SOME_MISSING, [...describeMissing(view.missing), ...details]);
  else if (outcome.status === "complete") view.congratulate();
  else say(tone, heading, details);
}

/** Buttons and a slider that go through the steps. `apply` gets those up to the one that is shown. */
function stepThrough(
  steps: Step[],
  draw: (index: number) => void,
  apply: (shown: Step[]) => void,
  label: string,
): void {
  const slider = element("input", { type: "range", min: "1", max: `${steps.length}`, value: "1", ariaLabel: "Step" });
  const show = (): void => {
    const number = slider.valueAsNumber;
    const step = steps[number - 1];
    if (!step) return;
    const technique = element("small", {}, `Technique: ${step.technique} (${step.rating.toFixed(1)})`);
    say("plain", steps.length > 1 ? `Step ${number} of ${steps.length}` : "Hint", [step.text, technique]);
    back.ariaDisabled = `${number === 1}`;
    next.ariaDisabled = `${number === steps.length}`;
    draw(number - 1);
  };
  const go = (by: number) => (): void => {
    slider.valueAsNumber += by;
    show();
  };
  const [back, next] = [button("Back", go(-1)), button("Next", go(1))];
  const take = button(label, () => apply(steps.slice(0, slider.valueAsNumber)), "primary");
  slider.addEventListener("input", show);
  offer(steps.length > 1 ? [slider, back, next, take] : [take]);
  show();
}

function take(view: PlayView, steps: Step[]): void {
  view.play(
    steps.map((step) => ({ step })),
    false,
  );
}

/** Only a solution is green. A board that would be finished but for a few things has those pointed out. */
function check(view: PlayView, outcome: Outcome): void {
  const { status, isStuck, ifFinished } = outcome;
  const lacks = ifFinished?.status === "invalid" && !view.fillsEverySquare ? remarks(ifFinished) : [];
  const isNearlyDone = lacks.length > 0 && lacks.length < MOST_LINES && view.game.position.moves.length > 0;
  const marked = status === "invalid" ? outcome : isNearlyDone ? ifFinished : undefined;
  view.preview({ picture: marked?.pictures[0], isOwn: true });
  const lines = isNearlyDone ? ["If this is all, then:", ...lacks] : [];
  if (isStuck)
    say("bad", "Something is wrong", ["These moves lead to no solution. Hint shows which is wrong.", ...lines]);
  else verdict(view, outcome, status === "valid" && view.missing.length === 0 ? ["No mistake so far.", ...lines] : []);
}

function hint(view: PlayView, outcome: Outcome): void {
  const { steps, pictures, status } = outcome;
  if (steps.length > 0) {
    const draw = (index: number): void => view.preview({ picture: pictures[index], isOwn: true, step: steps[index] });
    stepThrough(steps, draw, () => take(view, steps), "Apply");
    return;
  }
  view.preview({ picture: pictures[0], isOwn: true });
  if (["invalid", "complete", "none", "no-words"].includes(status)) verdict(view, outcome);
  else say("plain", status === "multiple" ? "This puzzle has several solutions" : "Hint", remarks(outcome));
}

function explain(view: PlayView, outcome: Outcome): void {
  const { steps } = outcome;
  if (steps.length === 0) {
    (outcome.status === "solved" ? solve : hint)(view, outcome);
    return;
  }
  const { position } = view.game;
  const { era } = view;
  let wanted = 0;
  let isDrawing = false;
  const draw = async (index: number): Promise<void> => {
    wanted = index;
    if (isDrawing) return;
    isDrawing = true;
    try {
      const taken = steps.slice(0, index + 1).map((step) => ({ step }));
      const step = steps[index];
      const { picture, places } = await painter.ask("show", {
        ...position,
        moves: [...position.moves, ...taken],
        marked: step,
      });
      if (era === view.era) view.preview({ picture, places, step, isOwn: false });
    } catch (error) {
      if (era === view.era) sayError(error);
    }
    isDrawing = false;
    if (wanted !== index && era === view.era) void draw(wanted);
  };
  stepThrough(steps, draw, (shown) => take(view, shown), "Play from here");
}

function solve(view: PlayView, outcome: Outcome): void {
  const [picture] = outcome.pictures;
  view.preview({ picture, isOwn: false });
  verdict(view, outcome, picture || outcome.line === outcome.status ? [] : [outcome.line]);
  offer([button("Back to my grid", () => view.dismiss(), "primary")]);
}

async function ask(view: PlayView, task: Task, present: (view: PlayView, outcome: Outcome) => void): Promise<void> {
  view.dismiss();
  view.isSolving = task === "solve";
  const { era, game } = view;
  try {
    // A redraw that came after the answer would paint over it.
    if (view.refreshing) await view.refreshing;
    if (era !== view.era) return;
    const outcome = await search("run", { game: game.position, task });
    if (era !== view.era) return;
    present(view, outcome);
    if (outcome.steps.length === 0) view.reveal(clauses(outcome.message)[0] ?? "");
  } catch (error) {
    if (era !== view.era) return;
    view.isSolving = false;
    if (isUnread(error)) view.refuse(() => void ask(view, task, present));
    else sayError(error);
  }
}

export function coach(view: PlayView): void {
  for (const [task, present] of Object.entries({ check, hint, explain, solve })) {
    onClick(task, () => ask(view, task as Task, present));
  }
}
