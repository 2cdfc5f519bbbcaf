import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { site } from "./site.js";

const SMALL = `kind = "sudoku"\ngrid = "1.....2..3.....4"\n`;

describe("several tabs", () => {
  const visit = site();

  test("an idle tab stores nothing, so typing in another loses no letter", async (t) => {
    const user = await visit(t);
    await user.edits(`title = ""\n${SMALL}`);
    await user.page.evaluate(() => {
      window.written = [];
      addEventListener("storage", ({ key }) => key.startsWith("gridwright:game") && window.written.push(key));
    });
    const idle = await user.opensTab();
    await user.page.locator("#source").press("Control+Home");
    await user.types("End", "ArrowLeft");
    for (const word of ["One ", "two ", "three"]) {
      await user.page.keyboard.type(word);
      await idle.hearsFrom(user);
      await idle.waits();
      await user.hearsFrom(idle);
    }
    const typed = `title = "One two three"\n${SMALL}`;
    assert.equal(await user.source(), typed);
    assert.deepEqual(await user.page.evaluate(() => window.written), []);
    assert.equal(await idle.reads("#kind"), "One two three");
    await user.reloads();
    assert.equal(await user.source(), typed);
  });

  test("Solve goes on, and its answer stays, while another tab opens, plays and edits", async (t) => {
    const user = await visit(t);
    await user.opens(SMALL);
    await user.stalls("run", () => user.button("Solve").click());
    const other = await user.opensTab();
    await other.clicks(1, 2);
    await other.types("2");
    await user.hearsFrom(other);
    await user.releases();
    assert.match(await user.message(), /The only solution/);
    await other.types("ArrowRight", "4");
    await other.edits(SMALL.replace("1.....2..3.....4", ".2....3..1....4."));
    await user.hearsFrom(other);
    assert.equal(await user.digits(), "1243342143122134");
    await user.presses("Back to my grid");
    assert.equal(await user.digits(), "124234");
  });

  test("a hint stays while another tab opens the same game", async (t) => {
    const user = await visit(t);
    await user.presses("Hint");
    const hint = await user.message();
    await user.hearsFrom(await user.opensTab());
    assert.equal(await user.message(), hint);
  });

  test("the moves of two tabs are both kept, even if one has not heard of the other's", async (t) => {
    const user = await visit(t);
    await user.opens(SMALL);
    await user.page.context().addInitScript(() => {
      addEventListener("storage", (event) => event.key !== "news" && event.stopImmediatePropagation());
    });
    const deaf = await user.opensTab();
    await user.clicks(1, 2);
    await user.types("2");
    await deaf.hearsFrom(user);
    await deaf.clicks(1, 3);
    await deaf.types("4");
    await user.hearsFrom(deaf);
    await user.waits();
    assert.equal(await user.digits(), "124234");
    assert.equal(await user.reads("#cursor-text"), "Row 1, column 2: 2");
  });

  test("a game that another tab removes stays in the tab that has it open", async (t) => {
    const user = await visit(t);
    await user.opens(SMALL);
    await user.clicks(1, 2);
    await user.types("2");
    const other = await user.opensTab();
    await other.picks("Hashi");
    await other.presses("Open", "Remove Sudoku");
    await user.hearsFrom(other);
    await user.reloads();
    assert.equal(await user.digits(), "12234");
  });
});
