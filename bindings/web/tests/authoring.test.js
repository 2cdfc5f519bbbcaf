import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { inProject, site } from "./site.js";

const sudoku = (grid) => `kind = "sudoku"\ngrid = "${grid}"\n`;

describe("setting", () => {
  const visit = site();

  test("an edit gives its verdict, its candidates, or the line at fault, and outlasts a reload", async (t) => {
    const user = await visit(t);
    for (const [grid, verdict] of [
      ["1.....2..3.....4", "One solution"],
      ["11....2..3.....4", "No solution"],
      ["1.....2..3......", "Several solutions"],
    ]) {
      await user.edits(sudoku(grid));
      assert.equal(await user.reads("#verdict h2"), verdict);
    }
    await user.page.getByRole("radio", { name: "Candidates" }).check();
    assert.match(await user.reads("#sketch svg"), /\d \d/);
    const bad = `${sudoku("1.....2..3......")}\n[[rules]]\ntype = "thermometer"\ncells = ["r1c1", "r9c9"]\n`;
    await user.edits(bad);
    await user.page.reload();
    await user.edits();
    assert.equal(await user.page.locator("#source").inputValue(), bad);
    assert.equal(await user.reads("#verdict h2"), "Error in line 6");
    assert.equal(await user.reads("#lines mark"), "6\n");
  });

  test("a genre that is written in the editor is played, and a link carries it", async (t) => {
    const user = await visit(t);
    const canal = readFileSync(inProject("../../puzzles/genre-files/canal-view.toml"), "utf8");
    await user.edits(canal.replace("no_pool", "no_pol"));
    assert.equal(await user.reads("#verdict h2"), "Error in line 18");
    assert.match(await user.reads("#verdict"), /did you mean `no_pool`/);
    await user.edits(canal);
    assert.equal(await user.reads("#verdict h2"), "One solution");
    await user.plays();
    await user.presses("Share");
    await user.page.waitForFunction(() => document.querySelector("#link").value !== "");
    const friend = await visit(t, { hash: new URL(await user.page.locator("#link").inputValue()).hash });
    assert.equal(await friend.reads("h1"), "Canal View");
    assert.match(await friend.reads("#about"), /^Shade one connected canal/);
    await friend.presses("Hint");
    assert.match(await friend.message(), /r\dc\d|row \d/);
  });

  test("the moves that still fit are kept through an edit", async (t) => {
    const user = await visit(t);
    await user.opens(sudoku("1..............."));
    await user.clicks(1, 2);
    await user.types("2", "ArrowRight", "3");
    await user.edits(sudoku("1.4............."));
    await user.page.getByRole("radio", { name: "Play" }).check();
    await user.waits();
    assert.equal((await user.board()).replace(/\D/g, ""), "124");
  });

  test("Stop ends a long search, and the page works during it and after", async (t) => {
    const user = await visit(t);
    await user.opens(sudoku("1..............."));
    await user.presses("New");
    await user.page.locator("#flags [name=size]").fill("49");
    await user.page.getByLabel(/^Difficulty/).selectOption("expert");
    await user.button("Generate").click();
    await user.page.locator("#flags [name=size]").fill("4");
    await user.presses("Stop");
    assert.equal(await user.reads("#generator-error"), "Stopped.");
    await user.presses("Close", "Solve");
    assert.match(await user.message(), /One of several solutions/);
  });
});
