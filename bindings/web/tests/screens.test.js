import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { SCREENS, site } from "./site.js";

const SMALL = "1.....2..3.....4";
/** A flag, a path or a command. */
const NOT_OF_THE_PAGE = /--[a-z]|\/usr\/|gridwright [a-z]|\[default|\bFILE\b/;

function tone(user) {
  return user.page.locator("#coach").getAttribute("data-tone");
}

async function goesBack(user) {
  await user.page.evaluate(async () => {
    const arrived = new Promise((resolve) => addEventListener("popstate", resolve));
    history.back();
    await arrived;
  });
  await user.waits();
}

for (const [name, screen] of Object.entries(SCREENS)) {
  describe(`on a ${name}`, () => {
    const visit = site();

    test("Check is green only for a solution, and says what a board that looks finished lacks", async (t) => {
      const user = await visit(t, screen);
      await user.opens("kind = 'light-up'\ngrid = '..#.'");
      await user.clicks(1, 1);
      await user.presses("Check");
      assert.deepEqual([await tone(user), /Not solved yet.*r1c4/.test(await user.message())], ["plain", true]);
      await user.opens(SMALL);
      await user.clicks(1, 2);
      await user.presses("4", "Check");
      assert.deepEqual([await tone(user), /lead to no solution/.test(await user.message())], ["bad", true]);
    });

    test("notes stay under a cage's sum, also in a hint, and shapes are keys", async (t) => {
      const user = await visit(t, screen);
      await user.picks("Killer Sudoku");
      await user.clicks(1, 1);
      await user.presses("Notes", "1", "2", "3", "4", "5", "6");
      const overlap = () =>
        user.page.evaluate(() => {
          const texts = [...document.querySelectorAll("#board text")];
          const [sum, note] = [
            texts.find((text) => text.textContent === "9"),
            texts.find((text) => text.matches(".pencil")),
          ];
          return sum.getAttribute("y") - (note.getAttribute("y") - 0.75 * note.getAttribute("font-size"));
        });
      assert.ok((await overlap()) < 0);
      await user.presses("Hint");
      assert.ok((await overlap()) < 0);
      await user.picks("Shakashaka");
      assert.equal(
        await user
          .button("black at the top left")
          .textContent()
          .then((text) => text.trim()),
        "",
      );
      assert.equal(await user.page.locator("#keypad svg").count(), 4);
    });

    test("the gallery's words are all there, and its Boggle takes ordinary ones", async (t) => {
      const user = await visit(t, screen);
      await user.picks("Word Search");
      await user.drags([2, 1], [2, 8]);
      assert.deepEqual([await user.reads("#words s"), await user.reads("#missing")], ["hedgehog", ""]);
      await user.picks("Boggle");
      await user.drags([1, 3], [1, 4], [2, 3], [2, 4]);
      await user.drags([2, 2], [3, 1], [3, 2], [3, 3]);
      assert.deepEqual(await user.page.locator("#words li").allTextContents(), ["sand", "tone"]);
    });

    test("Back closes a dialog, and then goes to the view and the puzzle before", async (t) => {
      const user = await visit(t, screen);
      await user.picks("Masyu");
      await user.presses("Share", "Close");
      await user.edits("kind = 'masyu'\ngrid = 'o..'");
      await user.presses("Open");
      await goesBack(user);
      assert.equal(await user.page.locator("dialog[open]").count(), 0);
      assert.match(await user.source(), /o\.\.'$/);
      await goesBack(user);
      assert.deepEqual([await user.page.locator("#play").isVisible(), await user.reads("h1")], [true, "Masyu"]);
      await goesBack(user);
      assert.equal(await user.reads("h1"), "Sudoku");
    });

    test("a board of 250 by 250 has only its letters in sight, and a hint scrolls to its square", async (t) => {
      const user = await visit(t, screen);
      const rows = Array(250).fill("x".repeat(250));
      rows[199] = `${"x".repeat(199)}otter${"x".repeat(46)}`;
      await user.presses("Open");
      await user.chooses(
        "large.toml",
        `kind = 'word-search'\nwords = ['otter', 'xx']\ngrid = '''\n${rows.join("\n")}'''`,
      );
      await user.drags([1, 1], [1, 2]);
      await user.presses("Hint");
      await user.page.locator("#board").evaluate((frame) => frame.scrollBy(150, 50));
      await user.page.locator("#board text", { hasText: "o" }).waitFor();
      assert.ok((await user.page.locator("#board text").count()) < 3000);
      await user.drags([200, 200], [200, 204]);
      assert.match(await user.message(), /Solved!/);
      assert.equal(await user.page.locator("#board text", { hasText: "o" }).count(), 1);
    });

    test("a file's list stays, and saved games have their names, pictures and progress", async (t) => {
      const user = await visit(t, screen);
      await user.presses("Open");
      await user.chooses("week.txt", `${SMALL}\n2.....1..3.....4\n`);
      await user.presses("Line 1: Sudoku");
      await user.clicks(1, 2);
      await user.presses("2", "Open", "Line 2: Sudoku");
      await user.reloads();
      await user.presses("Open");
      assert.match(await user.reads("#entries"), /2 puzzles of week.txt.*Line 1: Sudokuopened/);
      const row = user.page.locator("#saved li").first();
      await row.scrollIntoViewIfNeeded();
      await row.locator("img").waitFor();
      assert.match(await row.textContent(), /^Sudoku: week.txt, line 1 1 of 12 squares/);
    });

    test("Open takes a list from a file and the moves, a paste at once, and a link in a sentence", async (t) => {
      const user = await visit(t, screen);
      await user.presses("Open");
      await user.page.locator("#pasted").fill("cxx\nxax\nxxt");
      await user.page.getByText("For a bare board").click();
      const buffer = Buffer.from("\ufeffcat\r\n", "utf16le");
      await user.page
        .getByLabel("A file for Words")
        .setInputFiles({ name: "words.txt", mimeType: "text/plain", buffer });
      await user.page.getByLabel(/^Moves/).selectOption("king");
      await user.presses("Open");
      await user.drags([1, 1], [3, 3]);
      assert.match(await user.message(), /Solved!/);

      await user.presses("Share");
      await user.page.waitForFunction(() => document.querySelector("#link").value !== "");
      const link = await user.page.locator("#link").inputValue();
      await user.presses("Close", "Open");
      await user.pastes(SMALL);
      assert.equal(await user.digits(), "1234");
      await user.opens(`(${link}).`);
      await user.page.locator("#opener").waitFor({ state: "hidden" });
      await user.waits();
      assert.equal(await user.reads("h1"), "Word Search");
      const friend = await visit(t, { ...screen, hash: `${new URL(link).hash}.` });
      assert.equal(await friend.reads("h1"), "Word Search");
    });

    test("New has a title and shows the difficulty, and nothing speaks of the command", async (t) => {
      const user = await visit(t, screen);
      await user.presses("New");
      await user.page.getByLabel("Title").fill("Monday");
      await user.page.getByLabel(/^Difficulty/).selectOption("hard");
      await user.presses("Generate");
      assert.equal(await user.reads("#kind"), "Monday · Hard");

      await user.presses("New");
      const forms = await user.page.evaluate(() => {
        const choice = document.getElementById("generator-kind");
        return [...choice.options].map(({ value }) => {
          choice.value = value;
          choice.dispatchEvent(new Event("change"));
          return document.getElementById("flags").textContent;
        });
      });
      assert.deepEqual(
        forms.filter((text) => NOT_OF_THE_PAGE.test(text)),
        [],
      );
      await user.page.locator("#generator-kind").selectOption("word-search");
      await user.presses("Generate");
      assert.match(await user.reads("#generator-error"), /with “Words”$/);
      await user.presses("Close");

      await user.opens("kind = 'boggle'\ngrid = 'cat/dog'");
      await user.presses("Solve");
      assert.match(await user.message(), /needs a list of words; give one with the key `words`/);
      await user.edits("kind = 'word-search'\nwords = ['cot']\ngrid = 'cx/xo/tx'");
      assert.match(await user.reads("#verdict"), /`moves = "king"` would find/);
      await user.edits("kind = 'no-such-thing'");
      assert.doesNotMatch(await user.reads("#verdict"), NOT_OF_THE_PAGE);
      await user.opens("1...............\n".repeat(15).concat("7..............."));
      assert.match(await user.reads("#opener-error"), /say which with “Size”/);
      assert.ok(await user.page.locator("#pasted-size").isVisible());
    });
  });
}
