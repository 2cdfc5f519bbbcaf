import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { site } from "./site.js";

const sudoku = (title, grid) => `kind = "sudoku"\ntitle = "${title}"\ngrid = "${grid}"\n`;
const FIRST = sudoku("First", "1.....2..3.....4");
const SECOND = sudoku("Second", "...2.3....1.4...");
const THIRD = sudoku("Third", "..3.4......1.2..");

describe("work is kept", () => {
  const visit = site();

  /** A user who has written a 2 in the first puzzle. */
  async function player(t) {
    const user = await visit(t);
    await user.opens(FIRST);
    await user.clicks(1, 2);
    await user.types("2");
    return user;
  }

  async function shelf(user) {
    await user.presses("Open");
    const labels = await user.page.locator("#saved .summary > :last-child").evaluateAll((labels) => {
      return labels.map((label) => label.firstChild.textContent);
    });
    await user.presses("Close");
    return labels;
  }

  test("a double click removes one game", async (t) => {
    // With so many the dialog scrolls, so the next row would come under the pointer.
    const games = Array.from({ length: 20 }, (_, id) => {
      const saved = { id: `${id}`, source: FIRST, turns: [], done: 0, label: `Game ${id}`, touched: id };
      return [`gridwright:game:${id}`, JSON.stringify(saved)];
    });
    const user = await visit(t, { stored: Object.fromEntries(games) });
    const before = await shelf(user);
    await user.presses("Open");
    await user.button("Remove Game 17").dblclick();
    await user.presses("Close");
    assert.deepEqual(await shelf(user), before.toSpliced(before.indexOf("Game 17"), 1));
  });

  test("Undo brings a removed game back with its moves", async (t) => {
    const user = await player(t);
    await user.opens(SECOND);
    await user.presses("Open", "Remove Sudoku: First", "Undo removing Sudoku: First", "Close");
    await user.resumes(/^Sudoku: First/);
    assert.equal(await user.digits(), "12234");
  });

  test("a removed game can be brought back after a reload", async (t) => {
    const user = await player(t);
    await user.opens(SECOND);
    await user.presses("Open", "Remove Sudoku: First");
    await user.reloads();
    assert.deepEqual(await shelf(user), ["Sudoku: Classic"]);
    await user.presses("Open");
    await user.page.locator("#bin summary").click();
    await user.presses("Undo removing Sudoku: First", "Close");
    await user.resumes(/^Sudoku: First/);
    assert.equal(await user.digits(), "12234");
  });

  test("a new puzzle typed in Edit starts with no moves, and the old one keeps its own", async (t) => {
    const user = await player(t);
    await user.edits();
    await user.page.locator("#source").press("Control+a");
    await user.page.keyboard.type(SECOND);
    await user.plays();
    assert.equal(await user.digits(), "2314");
    assert.ok(await user.button("Undo").isDisabled());
    assert.deepEqual(await shelf(user), ["Sudoku: First", "Sudoku: Classic"]);
    await user.resumes(/^Sudoku: First/);
    assert.equal(await user.digits(), "12234");
  });

  test("a puzzle that is overtyped one clue at a time is new too", async (t) => {
    const user = await player(t);
    for (const grid of ["1..2..2..3.....4", "...2..2..3.....4", "...2.3...3.....4", "...2.3....1.4..."]) {
      await user.edits(sudoku("First", grid));
    }
    await user.plays();
    assert.equal(await user.digits(), "2314");
  });

  test("a corrected clue keeps the moves, through a reload, and the puzzle as it was is kept too", async (t) => {
    const user = await player(t);
    await user.edits(sudoku("Corrected", "1.....2..3.....3"));
    await user.reloads();
    await user.plays();
    assert.equal(await user.digits(), "12233");
    await user.presses("Undo");
    assert.equal(await user.digits(), "1233");
    await user.resumes(/^Sudoku: First/);
    assert.equal(await user.digits(), "12234");
  });

  test("what was written in Edit is kept when its grid, or all its text, is replaced", async (t) => {
    const user = await visit(t);
    const comment = `# ${"A long comment. ".repeat(9)}\n`;
    await user.edits(comment + FIRST);
    await user.edits(comment + SECOND);
    const unfinished = `${comment + SECOND}[[rules]]\ntype = "thermo`;
    await user.edits(unfinished);
    await user.edits(THIRD);
    assert.deepEqual(await shelf(user), ["Sudoku: Second", "Sudoku: First", "Sudoku: Classic"]);
    await user.resumes(/^Sudoku: Second/);
    assert.equal(await user.source(), unfinished);
    await user.resumes(/^Sudoku: First/);
    assert.equal(await user.source(), comment + FIRST);
  });

  test("a puzzle that is set clue by clue is one game", async (t) => {
    const user = await visit(t);
    for (const grid of ["................", "1...............", "1.....2..3.....4", "1.....2..3.....3"]) {
      await user.edits(sudoku("Mine", grid));
      await user.plays();
    }
    assert.deepEqual(await shelf(user), ["Sudoku: Classic"]);
  });

  test("two games with the same text are told apart", async (t) => {
    const user = await player(t);
    await user.edits(`${FIRST} `);
    await user.edits(FIRST);
    await user.plays();
    await user.presses("Restart");
    await user.resumes(/^Sudoku: First/);
    assert.equal(await user.digits(), "12234");
  });

  test("a game that the browser has no room for can still be opened again, and leaving asks first", async (t) => {
    const user = await visit(t);
    await user.page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await user.opens(FIRST);
    await user.clicks(1, 2);
    await user.types("2");
    assert.match(await user.reads("#notice"), /cannot keep your work/);
    await user.opens(SECOND);
    await user.resumes(/^Sudoku: First/);
    assert.equal(await user.digits(), "12234");
    assert.equal(await user.page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))), false);
  });

  test("a list typed in New outlasts closing, another kind, and a reload", async (t) => {
    const user = await visit(t);
    const kind = user.page.locator("#generator-kind");
    const list = user.page.getByRole("textbox", { name: /^Words/ });
    await user.presses("New");
    await kind.selectOption("word-search");
    await list.fill("heron\negret");
    await user.presses("Close", "New");
    assert.equal(await kind.inputValue(), "word-search");
    assert.equal(await list.inputValue(), "heron\negret");
    await kind.selectOption("sudoku");
    await user.reloads();
    await user.presses("Gallery", "Generate Word Search");
    assert.equal(await list.inputValue(), "heron\negret");
  });

  test("New offers the words of this puzzle, not of an earlier one", async (t) => {
    const user = await visit(t);
    for (const word of ["cat", "dog"]) {
      await user.opens(`kind = 'word-search'\ngrid = '${word}'\nwords = ['${word}']`);
      await user.presses("New");
      assert.equal(await user.page.getByRole("textbox", { name: /^Words/ }).inputValue(), word);
      await user.presses("Close");
    }
  });

  test("Stop during a redraw leaves the board and the move", async (t) => {
    const user = await player(t);
    await user.types("ArrowRight");
    await user.stalls("show", () => user.page.keyboard.press("4"));
    await user.presses("Stop");
    assert.ok(await user.page.locator("#board svg").isVisible());
    assert.equal(await user.digits(), "12234");
    await user.releases();
    await user.presses("Draw the board");
    assert.equal(await user.digits(), "124234");
  });

  test("Stop ends the redraws that are waiting too, and play goes on", async (t) => {
    const user = await player(t);
    await user.stalls("show", async () => {
      for (const key of ["ArrowRight", "4", "ArrowRight", "3"]) await user.page.keyboard.press(key);
    });
    await user.presses("Stop");
    await user.releases();
    await user.types("ArrowDown", "1");
    assert.equal(await user.digits(), "12432134");
  });

  test("Stop before a puzzle is drawn does not show the last one's board", async (t) => {
    const user = await player(t);
    await user.presses("Open");
    await user.page.locator("#pasted").fill(SECOND);
    await user.stalls("show", () => user.button("Open").click());
    await user.presses("Stop");
    assert.equal(await user.digits(), "");
    await user.releases();
    await user.presses("Draw the board");
    assert.equal(await user.digits(), "2314");
  });

  test("Stop in Edit fades the picture of the earlier text, and it can go on", async (t) => {
    const user = await visit(t);
    await user.edits(FIRST);
    await user.stalls("show", () => user.page.locator("#source").fill(SECOND));
    await user.presses("Stop");
    assert.ok(await user.page.locator("#sketch.is-stale svg").isVisible());
    await user.releases();
    await user.presses("Solve again");
    await user.edits();
    assert.ok(await user.page.locator("#sketch:not(.is-stale) svg").isVisible());
  });

  test("Solve goes on while a dialog is used and closed", async (t) => {
    const user = await player(t);
    await user.stalls("run", () => user.button("Solve").click());
    for (const name of ["New", "Close", "Open", "Open"]) await user.button(name).click();
    await user.page.locator("#opener-error p").waitFor();
    await user.button("Close").click();
    await user.releases();
    assert.match(await user.message(), /The only solution/);
  });

  test("a link that was slow to make does not bring back moves that were left out", async (t) => {
    const user = await player(t);
    const link = user.page.locator("#link");
    const isMade = () => user.page.waitForFunction(() => document.getElementById("link").value);
    await user.presses("Share");
    await isMade();
    const plain = await link.inputValue();
    await user.stalls("export", () => user.page.getByLabel("Include my moves").check());
    await user.page.getByLabel("Include my moves").uncheck();
    await isMade();
    await user.releases();
    await user.saves("Save SVG");
    assert.equal(await link.inputValue(), plain);
  });
});
