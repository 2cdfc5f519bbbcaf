import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { PHONE, site } from "./site.js";

const SMALL = "1.....2..3.....4";
const STRIP = "kind = 'slitherlink'\ngrid = '3..'";
const WORDS = "kind = 'word-search'\nmoves = 'straight'\ngrid = 'cats/xoxx/xxwx'\nwords = ['cats', 'cow']";

describe("playing", () => {
  const visit = site();

  test("it opens on a puzzle that takes digits and notes, and a reload loses nothing", async (t) => {
    const user = await visit(t);
    const blank = await user.board();
    await user.clicks(1, 1);
    await user.types("9", "ArrowRight", "Shift+Digit3", " ", "5");
    assert.equal(await user.reads("#cursor-text"), "Row 1, column 2: notes 3 5");
    const played = await user.board();
    assert.notEqual(played, blank);
    await user.page.reload();
    await user.waits();
    assert.equal(await user.board(), played);
    await user.presses("Undo", "Undo", "Undo");
    assert.equal(await user.board(), blank);
    await user.types("Control+y", "Control+y", "Control+y");
    assert.equal(await user.board(), played);
    await user.presses("Restart");
    assert.equal(await user.board(), blank);
    await user.presses("Undo");
    assert.equal(await user.board(), played);
  });

  test("a symbol of two digits is typed as two keys", async (t) => {
    const user = await visit(t);
    await user.opens("kind = 'skyscrapers'\nsize = 12");
    await user.clicks(1, 1);
    await user.page.evaluate(() => {
      const keys = ["1", "2"].map((key) => new KeyboardEvent("keydown", { key, bubbles: true }));
      for (const key of keys) document.getElementById("board").dispatchEvent(key);
    });
    await user.waits();
    assert.equal(await user.reads("#cursor-text"), "Row 1, column 1: 12");
  });

  test("check names a clash, and a hint marks its cells and can be applied", async (t) => {
    const user = await visit(t);
    await user.opens(SMALL);
    await user.clicks(1, 2);
    await user.presses("1", "Check");
    assert.match(await user.message(), /r1c1 and r1c2 both hold 1/);
    await user.presses("Erase", "Hint");
    assert.match(await user.message(), /So r\dc\d is \d/);
    assert.match(await user.board(), /\*.\*/);
    const [, row, column, digit] = /So r(\d)c(\d) is (\d)/.exec(await user.message());
    await user.presses("Apply");
    await user.clicks(+row, +column);
    assert.equal(await user.reads("#cursor-text"), `Row ${row}, column ${column}: ${digit}`);
  });

  test("a hint that the grid cannot record is not given twice", async (t) => {
    const user = await visit(t);
    await user.picks("School Trip");
    await user.presses("Hint");
    const first = await user.reads("#coach-text p");
    await user.presses("Apply", "Hint");
    assert.notEqual(await user.reads("#coach-text p"), first);
  });

  test("a hint about a line draws it, and the board stays where it is when the hint closes", async (t) => {
    const user = await visit(t);
    await user.picks("Masyu");
    const blank = await user.board();
    await user.presses("Hint");
    assert.match(await user.message(), /white on the rim/);
    assert.match(await user.board(), /c1 +c2.*│\*/s);
    const corners = [
      [1, 1],
      [7, 7],
    ];
    const during = await user.locates(corners);
    await user.presses("Apply");
    assert.notEqual(await user.board(), blank);
    assert.deepEqual(await user.locates(corners), during);
  });

  test("the explanation and the solution leave the player's grid alone until asked", async (t) => {
    const user = await visit(t);
    await user.opens(SMALL);
    const blank = await user.board();
    await user.presses("Solve");
    assert.match(await user.message(), /The only solution/);
    assert.equal((await user.board()).replace(/\D/g, ""), "1243342143122134");
    await user.presses("Back to my grid");
    assert.equal(await user.board(), blank);
    await user.presses("Explain", "Next");
    assert.match(await user.message(), /Step 2 of 12/);
    assert.equal((await user.board()).replace(/[rc]\d|\D/g, "").length, 6);
    await user.page.getByRole("slider", { name: "Step" }).press("End");
    await user.presses("Play from here");
    assert.match(await user.message(), /Solved!/);
  });

  test("a stroke shades many cells, and one undo takes it back", async (t) => {
    const user = await visit(t);
    await user.opens("kind = 'nonogram'\nrows = [[3], []]\ncolumns = [[1], [1], [1]]");
    const blank = await user.board();
    await user.drags([1, 1], [1, 3]);
    assert.match(await user.message(), /Solved!/);
    await user.presses("Undo");
    assert.equal(await user.board(), blank);
    await user.clicks(2, 2, { button: "right" });
    assert.equal(await user.page.locator("#board .dot").count(), 1);
  });

  test("walls are drawn by stroke, click and key, and crossed out", async (t) => {
    const user = await visit(t);
    await user.opens(STRIP);
    await user.drags([0.5, 2.5], [0.5, 0.5], [1.5, 0.5], [1.5, 2.5]);
    await user.clicks(1, 1.5, { button: "right" });
    assert.equal(await user.page.locator("#board .cross").count(), 1);
    await user.clicks(1, 2.5);
    assert.match(await user.message(), /Solved!/);
    await user.presses("Check");
    assert.match(await user.message(), /Solved!/);
    await user.presses("Undo");
    await user.page.locator("#board").focus();
    await user.types("ArrowRight", "Shift+ArrowRight");
    assert.match(await user.message(), /Solved!/);
  });

  test("a second stroke doubles a bridge", async (t) => {
    const user = await visit(t);
    await user.opens("kind = 'hashi'\ngrid = '2..2'");
    await user.drags([1, 1], [1, 4]);
    assert.equal(await user.message(), "");
    await user.drags([1, 4], [1, 1]);
    assert.match(await user.message(), /Solved!/);
  });

  test("newspaper puzzles are played with their own marks", async (t) => {
    const user = await visit(t);
    for (const [definition, play] of [
      ["kind = 'battleships'\nfleet = [2]\ntop = [1, 1, 0]\nleft = [2]", () => user.drags([1, 1], [1, 2])],
      ["kind = 'queens'\nrooms = 'a'", () => user.clicks(1, 1)],
      ["kind = 'thermometers'\nthermometers = 'o>>'\ntop = [1, 1, 0]", () => user.drags([1, 1], [1, 2])],
      ["kind = 'zip'\ngrid = \"1.\\n2.\"", () => user.drags([1, 1], [1, 2], [2, 2], [2, 1])],
      ["kind = 'train-tracks'\ngrid = 'e.w'", () => user.drags([1, 1], [1, 3])],
      ["kind = 'dominosa'\ngrid = \"001\\n011\"", () => user.drags([0.5, 1.5], [2.5, 1.5], [2.5, 2.5], [0.5, 2.5])],
      ["kind = 'hidato'\ngrid = '1.3'", () => user.clicks(1, 2).then(() => user.types("2"))],
      [
        "kind = 'pips'\nrooms = 'a.'\ndominoes = '05'\nclues = { a = 0 }",
        () => user.clicks(1, 1).then(() => user.types("0", "ArrowRight", "5")),
      ],
    ]) {
      await user.opens(definition);
      await play();
      assert.match(await user.message(), /Solved!/, definition);
    }
  });

  test("the gallery finds a kind by its other names", async (t) => {
    const user = await visit(t);
    await user.presses("Gallery");
    await user.page.getByRole("searchbox").fill("Bimaru");
    assert.deepEqual(await user.page.locator("#kinds h3:visible").allTextContents(), ["Battleships"]);
  });

  test("words are traced, and a wrong one is refused", async (t) => {
    const user = await visit(t);
    await user.opens(WORDS);
    await user.drags([2, 1], [2, 3]);
    assert.match(await user.message(), /"xox" is not a word to find/);
    await user.drags([3, 3], [2, 3], [2, 2], [1, 1]);
    assert.equal(await user.reads("#words s"), "cow");
    await user.clicks(1, 1);
    await user.types("Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "Enter");
    assert.match(await user.message(), /Solved!/);
  });

  test("pieces are laid by tracing them, and options are chosen from a list", async (t) => {
    const user = await visit(t);
    await user.opens("kind = 'polyominoes'\nboard = '####'\npieces = [{ name = 'd', shape = '##', count = 2 }]");
    await user.drags([1, 2], [1, 1]);
    await user.drags([1, 3], [1, 4]);
    assert.match(await user.message(), /Solved!/);
    await user.opens("kind = 'exact-cover'\nitems = ['a', 'b']\noptions = ['a', 'a b']");
    await user.presses("option 2 a b");
    assert.match(await user.message(), /Solved!/);
  });

  test("a phone plays by touch, and nothing is wider than its screen", async (t) => {
    const user = await visit(t, PHONE);
    await user.taps(1, 1);
    await user.presses("9");
    assert.equal(await user.reads("#cursor-text"), "Row 1, column 1: 9");
    assert.ok((await user.page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.viewport.width);
    await user.opens("kind = 'simple-loop'\ngrid = '''\n..\n..\n'''");
    await user.swipes([1, 1], [1, 2], [2, 2], [2, 1], [1, 1]);
    assert.match(await user.message(), /Solved!/);
    await user.opens(WORDS);
    await user.taps(1, 1);
    await user.taps(1, 4);
    await user.presses("Mark");
    assert.equal(await user.reads("#words s"), "cats");
  });

  test("every kind in the gallery opens with a way to play it, and is solved", async (t) => {
    const user = await visit(t);
    const kinds = await user.page.evaluate(async () => {
      const settled = async (control) => {
        control.click();
        while (document.body.matches(".is-busy")) await new Promise((resolve) => setTimeout(resolve));
      };
      const [text, seen] = [(id) => document.getElementById(id).textContent, []];
      for (const card of document.querySelectorAll("#kinds li")) {
        await settled(card.querySelector("button"));
        const opened = { title: text("title"), controls: text("help-touch"), fault: text("coach-text") };
        await settled(document.getElementById("solve"));
        seen.push({ name: card.querySelector("h3").textContent, ...opened, verdict: text("coach-text") });
      }
      return seen;
    });
    assert.ok(kinds.length > 80);
    const works = (kind) =>
      kind.title === kind.name && kind.controls && !kind.fault && /^(The|One of).* solution/.test(kind.verdict);
    assert.deepEqual(
      kinds.filter((kind) => !works(kind)),
      [],
    );
  });
});

describe("an outside crate's page", () => {
  const visit = site("generated/own-kinds", { declaresGzip: true });

  test("its kinds are played with no code of their own", async (t) => {
    const user = await visit(t);
    assert.equal(await user.reads("h1"), "Pond");
    await user.drags([1, 2], [2, 2], [2, 1]);
    assert.match(await user.message(), /Solved!/);
    await user.picks("Latin Square");
    await user.clicks(1, 1);
    await user.types("3", "ArrowDown", "3");
    await user.presses("Check");
    assert.match(await user.message(), /r1c1 and r2c1 both hold 3/);
  });
});

describe("drawing", () => {
  const visit = site();

  /** How often a board is put in a frame, and how often the solver is asked for one, during an action. */
  async function drawings(user, frame, action) {
    await user.page.locator(frame).evaluate((frame) => {
      const counts = { placed: 0, asked: 0 };
      window.counts = counts;
      new MutationObserver((changes) => {
        counts.placed += changes.length;
      }).observe(frame, { childList: true });
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (envelope) {
        if (JSON.parse(envelope.request).type === "show") counts.asked += 1;
        post.call(this, envelope);
      };
    });
    await action();
    return user.page.evaluate(() => window.counts);
  }

  test("a traced word, a hint and an edit each draw the board once", async (t) => {
    const user = await visit(t);
    const source = "kind = 'word-search'\ngrid = 'cat/dog'\nwords = ['cat', 'dog']";
    await user.opens(source);
    assert.deepEqual(await drawings(user, "#board", () => user.drags([1, 1], [1, 3])), { placed: 1, asked: 1 });
    assert.deepEqual(await drawings(user, "#board", () => user.presses("Hint")), { placed: 1, asked: 0 });
    await user.edits();
    assert.deepEqual(await drawings(user, "#sketch-board", () => user.edits(`${source}\n`)), { placed: 1, asked: 1 });
  });
});
