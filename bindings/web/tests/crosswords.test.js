import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { inProject, PHONE, site } from "./site.js";

const example = (path) => readFileSync(inProject(`../../puzzles/${path}.toml`), "utf8");

describe("crosswords", () => {
  const visit = site();

  test("typing runs along a word, turns at a second click, and finishes the puzzle", async (t) => {
    const user = await visit(t);
    await user.opens(example("crossword/small"));
    await user.clicks(1, 2);
    assert.equal(await user.reads("#clue"), "1 Across It lights a desk");
    await user.clicks(1, 2);
    assert.equal(await user.reads("#clue"), "1 Down Hawaiian veranda");
    await user.types("l", "x", "Backspace");
    assert.equal(await user.reads("#cursor-text"), "Row 2, column 2: blank");
    await user.types("ArrowUp", " ", ..."lamp", "Enter", ..."paler", "Enter", ..."unite", "Enter", ..."cagey");
    await user.page.locator("#clues").getByText("Sort, or considerate").click();
    await user.types(..."kine");
    await user.presses("Check");
    assert.match(await user.message(), /8 Across/);
    await user.clicks(5, 4);
    await user.types("d");
    assert.match(await user.message(), /Solved/);
  });

  test("on a phone the clue and the whole alphabet are in view with the board", async (t) => {
    const user = await visit(t, PHONE);
    await user.opens(example("crossword/small"));
    await user.taps(2, 1);
    await user.presses("P", "A");
    assert.match(await user.board(), /P +A/);
    const last = await user.page.getByRole("button", { name: "Z", exact: true }).boundingBox();
    assert.ok(last.y + last.height < PHONE.viewport.height);
    assert.equal(await user.reads("#clue"), "5 Across Less rosy");
  });

  test("a codeword's letter goes into every square with its number", async (t) => {
    const user = await visit(t);
    await user.opens(example("codeword/small"));
    await user.clicks(1, 6);
    await user.types("e");
    await user.clicks(7, 1);
    assert.equal(await user.reads("#cursor-text"), "Row 7, column 1: E");
  });
});
