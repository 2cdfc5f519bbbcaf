import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { site } from "./site.js";

const ANYWAY = "Answer for the part that was read";
const UNIQUE = "124334214312213.";
const AMBIGUOUS = "12343412.1.3.3.1";

function partlyRead(grid, sort) {
  return `kind = "sudoku"\ngrid = "${grid}"\nunread = [{ ${sort} = "a wavy line is not read" }]\n`;
}

describe("no misleading verdict", () => {
  const visit = site();

  test("a word search with words that are not on its board names them, and is never solved", async (t) => {
    const user = await visit(t);
    const expectMissing = (text) => {
      assert.doesNotMatch(text, /solved|the solution/i);
      assert.match(text, /not on the board: emu, yak/i);
    };
    await user.opens("kind = 'word-search'\ngrid = 'cat/xxx'\nwords = ['cat', 'emu', 'yak']");
    await user.drags([1, 1], [1, 3]);
    expectMissing(await user.message());
    for (const task of ["Check", "Hint", "Explain", "Solve"]) {
      await user.presses(task);
      expectMissing(await user.message());
    }
    assert.deepEqual(await user.page.locator("#words .is-missing").allTextContents(), ["emu", "yak"]);
    await user.edits();
    expectMissing(await user.reads("#verdict"));
  });

  test("a word search with nothing to find is not solved", async (t) => {
    const user = await visit(t);
    await user.edits("kind = 'word-search'\ngrid = 'c../...'\nwords = []");
    assert.equal(await user.reads("#verdict h2"), "No words to find");
    await user.plays();
    for (const task of ["Check", "Explain", "Solve"]) {
      await user.presses(task);
      assert.match(await user.message(), /^No words to find/);
    }
  });

  test("a hint quotes a clue as it was written", async (t) => {
    const user = await visit(t);
    const clue = "A <i>small</i> pet; it purrs --mostly at night";
    await user.opens(`kind = 'word-search'\ngrid = 'cat/xxx'\nclues = { cat = '${clue}' }`);
    await user.presses("Hint");
    assert.equal(await user.reads("#coach-text p"), `The answer to "${clue}" starts at r1c1.`);
  });

  test("Boggle's list is a dictionary, so it is solved without the words that are not on its board", async (t) => {
    const user = await visit(t);
    await user.opens("kind = 'boggle'\ngrid = 'cat/xxx'\nwords = ['cat', 'emu']");
    await user.drags([1, 1], [1, 3]);
    assert.match(await user.message(), /Solved!/);
  });

  test("Check judges the moves, and not an answer that the definition holds", async (t) => {
    const user = await visit(t);
    await user.opens(`kind = "sudoku"\ngrid = "${UNIQUE}"\nanswer = "1243342143122134"\n`);
    await user.presses("Check");
    assert.match(await user.message(), /No mistake so far/);
    await user.clicks(4, 4);
    await user.types("4");
    assert.match(await user.message(), /Solved!/);
  });

  test("a partly read puzzle gets no verdict until that is asked for, and then only that game does", async (t) => {
    const user = await visit(t);
    await user.opens(partlyRead(AMBIGUOUS, "rule"));
    assert.match(await user.reads("#unread"), /A wavy line is not read/);
    for (const task of ["Check", "Hint", "Explain", "Solve"]) {
      await user.presses(task);
      assert.match(await user.message(), /^No answer/);
      assert.doesNotMatch(await user.message(), /--/);
    }
    await user.presses(ANYWAY);
    assert.match(await user.message(), /One of several solutions.*A wavy line is not read/);
    await user.reloads();
    assert.ok(await user.page.getByLabel(ANYWAY).isChecked());
    await user.opens(partlyRead(UNIQUE, "change"));
    await user.presses("Solve");
    assert.match(await user.message(), /^No answer/);
  });

  test("a full grid is not congratulated where the library gives no verdict", async (t) => {
    const user = await visit(t);
    await user.opens(partlyRead(UNIQUE, "change"));
    await user.clicks(4, 4);
    await user.types("4");
    assert.match(await user.message(), /^No answer/);
    await user.presses(ANYWAY);
    assert.match(await user.message(), /^Solved, as far as it was read/);
    await user.page.getByLabel(ANYWAY).uncheck();
    await user.waits();
    assert.match(await user.message(), /^No answer/);
  });

  test("a word search that was partly read can be played, with no verdict", async (t) => {
    const user = await visit(t);
    await user.opens("kind = 'word-search'\ngrid = 'cat'\nwords = ['cat']\nunread = [{ change = 'the list is cut' }]");
    await user.drags([1, 1], [1, 3]);
    assert.equal(await user.reads("#words s"), "cat");
    assert.match(await user.message(), /^No answer/);
  });

  test("the one solution of what was read is given, with a warning", async (t) => {
    const user = await visit(t);
    await user.opens(partlyRead(UNIQUE, "rule"));
    await user.presses("Solve");
    assert.match(await user.message(), /The only solution.*A wavy line is not read/);
  });

  test("Edit withholds the verdict too, and a new text or a link does not inherit the choice", async (t) => {
    const user = await visit(t);
    await user.edits(partlyRead(AMBIGUOUS, "rule"));
    assert.equal(await user.reads("#verdict h2"), "No answer");
    assert.ok(await user.page.locator("#sketch:not(.is-stale) svg").isVisible());
    await user.presses(ANYWAY);
    await user.edits();
    assert.equal(await user.reads("#verdict h2"), "Several solutions");
    await user.plays();
    await user.clicks(3, 1);
    await user.presses("2", "Share");
    await user.page.getByLabel("Include my moves").check();
    assert.match(await user.saves("Save definition"), /entries.*a wavy line is not read/s);
    await user.presses("Close");
    await user.edits(partlyRead(".2343412.1.3.3.1", "rule"));
    assert.equal(await user.reads("#verdict h2"), "No answer");
  });

  test("a stored solution that breaks the rules withholds the verdict, also after a move", async (t) => {
    const user = await visit(t);
    const cell = (sign) => (sign === "." ? {} : { value: Number(sign), given: true });
    const grid = UNIQUE.match(/..../g).map((row) => [...row].map(cell));
    await user.edits(JSON.stringify({ size: 4, grid, solution: [...UNIQUE.replace(".", "1")].map(Number) }));
    assert.equal(await user.reads("#verdict h2"), "No answer");
    await user.plays();
    await user.clicks(4, 4);
    await user.types("4");
    assert.match(await user.message(), /^No answer/);
    assert.match(await user.reads("#unread"), /solution that is stored/);
  });
});
