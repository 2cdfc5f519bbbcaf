import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { site } from "./site.js";

const SMALL = "1.....2..3.....4";

describe("one input does not change the next", () => {
  const visit = site();

  async function fillsIn(user, { text, kind, words }) {
    await user.presses("Open");
    await user.page.getByText("For a bare board").click();
    await user.page.locator("#pasted").fill(text);
    if (kind) await user.page.locator("#pasted-kind").selectOption(kind);
    if (words) await user.page.locator("#pasted-words").fill(words);
  }

  test("a word list is used once, and can be brought back", async (t) => {
    const user = await visit(t);
    await fillsIn(user, { text: "cat\ndog", words: "cat, dog" });
    await user.presses("Open");
    assert.equal(await user.reads("h1"), "Word Search");
    await user.reloads();
    await user.presses("Open");
    assert.equal(await user.page.locator("#pasted-words").inputValue(), "");
    await user.presses("Bring back the last input");
    assert.equal(await user.page.locator("#pasted-words").inputValue(), "cat, dog");
    await user.presses("Open");
    await user.opens(SMALL);
    assert.equal(await user.reads("h1"), "Sudoku");
  });

  test("a kind is used once", async (t) => {
    const user = await visit(t);
    await fillsIn(user, { text: "cat\ndog", kind: "boggle", words: "cat" });
    await user.presses("Open");
    assert.equal(await user.reads("h1"), "Boggle");
    await user.opens(SMALL);
    assert.equal(await user.reads("h1"), "Sudoku");
  });

  test("what was set for an input that failed does not apply to a later text, file or paste", async (t) => {
    const user = await visit(t);
    const asFile = async () => {
      await user.presses("Open");
      await user.chooses("small.txt", SMALL);
    };
    for (const open of [() => user.opens(SMALL), asFile, () => user.pastes(SMALL)]) {
      await user.picks("Hashi");
      await fillsIn(user, { text: "kind = 'word-search'\ngird = 'cat'", kind: "word-search", words: "cat" });
      await user.presses("Open");
      assert.match(await user.reads("#opener-error"), /gird/);
      await user.presses("Close");
      await open();
      assert.equal(await user.reads("h1"), "Sudoku");
    }
  });

  test("what is typed and not yet opened outlasts closing, a paste on the page and a reload", async (t) => {
    const user = await visit(t);
    await fillsIn(user, { text: "cat\ndog", kind: "boggle", words: "cat" });
    await user.presses("Close");
    await user.pastes(SMALL);
    assert.equal(await user.digits(), "1234");
    await user.reloads();
    await user.presses("Open");
    assert.ok(await user.page.locator("#pasted-words").isVisible());
    await user.presses("Open");
    assert.equal(await user.reads("h1"), "Boggle");
  });

  test("typed text is not lost to a file, or to a paste that fails", async (t) => {
    const user = await visit(t);
    const box = user.page.locator("#pasted");
    await fillsIn(user, { text: "half a puzzle" });
    await user.chooses("small.txt", SMALL);
    await user.pastes("kind = 'none such'");
    assert.equal(await box.inputValue(), "kind = 'none such'");
    await user.presses("Bring back the last input");
    assert.equal(await box.inputValue(), "half a puzzle");
  });

  test("a file that failed is read again with what is then set", async (t) => {
    const user = await visit(t);
    await user.presses("Open");
    await user.chooses("board.txt", "cat\ndog");
    assert.notEqual(await user.reads("#opener-error"), "");
    await user.page.locator("#opener details:has(#pasted-words)").evaluate((details) => {
      details.open = true;
    });
    await user.page.locator("#pasted-words").fill("dog");
    await user.stalls("read", () => user.button("Open").click());
    await user.releases();
    assert.equal(await user.reads("#words"), "dog");
  });

  test("a table that could hold its puzzle in two columns asks for the field, which is used once", async (t) => {
    const user = await visit(t);
    await user.presses("Open");
    await user.chooses("table.csv", `left,right\n${SMALL},.2....3..1....4.\n`);
    assert.match(await user.reads("#opener-error"), /“Field”/);
    await user.page.getByRole("textbox", { name: /^Field/ }).fill("right");
    await user.stalls("read", () => user.button("Open").click());
    await user.releases();
    assert.equal(await user.digits(), "2314");
    await user.presses("Open");
    assert.equal(await user.page.locator("#pasted-field").inputValue(), "");
  });
});
