import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { inProject, site } from "./site.js";

/** The page of commit 1451cf7 wrote these: each game as it stored it, its link with the moves, and what it showed. */
const RELEASED = JSON.parse(readFileSync(inProject("tests/released.json"), "utf8"));
const stored = Object.fromEntries(RELEASED.map(({ key, saved }) => [key, saved]));

function seenBy(user) {
  return user.page.evaluate(() => ({
    board: document.getElementById("board-text").textContent.split("\n"),
    dots: document.querySelectorAll("#board .dot").length,
    crosses: document.querySelectorAll("#board .cross").length,
    options: [...document.getElementById("options").children].map((option) => option.ariaPressed),
  }));
}

describe("what an earlier page stored", () => {
  const visit = site();

  test("its games open with their moves and history, and opening changes none of them", async (t) => {
    const user = await visit(t, { stored });
    const [latest, ...others] = RELEASED.toReversed();
    assert.deepEqual(await seenBy(user), latest.seen);
    for (const [index, { name, seen }] of others.entries()) {
      await user.presses("Open");
      await user.page.locator("#saved .game").nth(index).click();
      await user.waits();
      assert.deepEqual(await seenBy(user), seen, name);
    }
    const kept = await user.page.evaluate((keys) => keys.map((key) => localStorage.getItem(key)), Object.keys(stored));
    assert.deepEqual(kept, Object.values(stored));
    await user.presses("Redo");
    assert.equal(await user.digits(), "123243234");
    await user.presses(...Array(6).fill("Undo"));
    assert.equal(await user.digits(), "14234");
  });

  test("its links open with their moves", async (t) => {
    const user = await visit(t);
    for (const { name, link, seen } of RELEASED) {
      await user.stalls("show", () => user.page.evaluate((hash) => Object.assign(location, { hash }).hash, link));
      await user.releases();
      assert.deepEqual(await seenBy(user), seen, name);
    }
  });

  test("a game that it stored with a typing error has its moves once that is corrected", async (t) => {
    const [{ key, saved, seen }] = RELEASED;
    const user = await visit(t, { stored: { [key]: saved.replace("grid =", "gird =") } });
    await user.edits(JSON.parse(saved).source);
    await user.plays();
    assert.deepEqual(await seenBy(user), seen);
  });
});
