import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { PHONE, SCREENS, site } from "./site.js";

const blankNonogram = (rows, columns) =>
  `kind = 'nonogram'\nrows = ${JSON.stringify(Array(rows).fill([columns]))}\ncolumns = ${JSON.stringify(Array(columns).fill([rows]))}`;

describe("gestures", () => {
  const visit = site();

  for (const [name, screen] of Object.entries(SCREENS)) {
    const tap = (user, ...spot) => (screen.hasTouch ? user.taps(...spot) : user.clicks(...spot));
    const stroke = (user, ...spots) => (screen.hasTouch ? user.swipes(...spots) : user.drags(...spots));

    test(`on a ${name}, a tap on an island draws nothing, and one between two draws a bridge`, async (t) => {
      const user = await visit(t, screen);
      await user.opens("kind = 'hashi'\ngrid = '''\n3..2\n....\n1...\n'''");
      for (const spot of [
        [1, 1],
        [1, 1.3],
        [1.3, 1],
        [1.1, 3.7],
      ])
        await tap(user, ...spot);
      assert.deepEqual(await user.moves(), []);
      await tap(user, 1.1, 2);
      assert.deepEqual(await user.moves(), ["r1c1-r1c4=1"]);
    });

    test(`on a ${name}, a tap off centre picks its square, and the middle of a square is no edge`, async (t) => {
      const user = await visit(t, screen);
      await user.picks("Fillomino");
      for (const [row, column] of [
        [2, 2.3],
        [2.33, 3],
        [2.7, 3.7],
      ]) {
        await tap(user, row, column);
        assert.match(
          await user.reads("#cursor-text"),
          new RegExp(`^Row ${Math.round(row)}, column ${Math.round(column)}`),
        );
      }
      assert.deepEqual(await user.moves(), []);
      for (const kind of ["Slitherlink", "Masyu"]) {
        await user.picks(kind);
        await tap(user, 2.05, 2.1);
        assert.deepEqual(await user.moves(), [], kind);
      }
    });

    test(`on a ${name}, a stroke keeps to its row, can be drawn back, and wipes nothing`, async (t) => {
      const user = await visit(t, screen);
      await user.opens(blankNonogram(5, 5));
      await stroke(user, [2, 1], [2.2, 2], [2.8, 3], [3.2, 4], [2.9, 3]);
      await stroke(user, [2, 2], [2, 4], [2, 5]);
      for (const _ of ["shaded", "empty"]) await tap(user, 1, 1);
      await stroke(user, [1, 1], [2, 1], [3, 1]);
      const held = Object.fromEntries((await user.moves()).map((move) => move.split("=")));
      assert.deepEqual(held, { r1c1: ".", r2c1: "#", r2c2: "#", r2c3: "#", r2c4: "#", r2c5: "#", r3c1: "." });
    });

    test(`on a ${name}, a hint's square is in sight, and a stroke that closes it lands where it is made`, async (t) => {
      const user = await visit(t, { ...screen, viewport: { width: screen.viewport?.width ?? 1200, height: 600 } });
      await user.opens(blankNonogram(24, 12));
      await user.presses("Hint");
      const [, row] = /row (\d+)/i.exec(await user.message());
      const [square] = await user.page.evaluate((row) => {
        const board = document.querySelector("#board svg");
        const { x, y } = new DOMPoint(20, row * 40 - 20).matrixTransform(board.getScreenCTM());
        return [document.elementFromPoint(x, y)?.id];
      }, row);
      assert.equal(square, "board");
      const before = await user.locates([[3, 1]]);
      await stroke(user, [3, 1], [3, 2], [3, 3], [3, 4]);
      assert.equal(await user.message(), "");
      assert.deepEqual(await user.locates([[3, 1]]), before);
      assert.deepEqual(await user.moves(), ["r3c1=#", "r3c2=#", "r3c3=#", "r3c4=#"]);
    });
  }

  test("a pinch makes no move, even if one finger has begun a stroke, and Redo is kept", async (t) => {
    for (const [kind, start] of [
      ["Nonogram", 2],
      ["Masyu", 2],
      ["Slitherlink", 2.5],
      ["Word Search", 2],
    ]) {
      const user = await visit(t, PHONE);
      await user.picks(kind);
      if (kind === "Nonogram") {
        await user.taps(1, 1);
        await user.presses("Undo");
      }
      const [first, second] = [
        [start, start],
        [start, start + 1],
      ];
      await user.touches(
        [first],
        [second],
        [second, [5, 4]],
        [
          [1.5, 1.5],
          [6, 5],
        ],
      );
      assert.deepEqual([await user.moves(), await user.message()], [[], ""], kind);
      assert.equal(await user.button("Redo").isEnabled(), kind === "Nonogram");
    }
  });

  test("after a click on a button, digits and Space are still for the board", async (t) => {
    const user = await visit(t);
    await user.opens("1.....2..3.....4");
    await user.clicks(1, 2);
    await user.types("2", "ArrowRight", "4");
    await user.presses("Undo");
    await user.types(" ", " ", "3");
    await user.presses("Hint");
    await user.types("ArrowRight", "4");
    await user.button("Check").focus();
    await user.types("3");
    assert.deepEqual(await user.moves(), ["r1c2=2", "r1c3=3", "r1c4=4", "r1c4=3"]);
  });

  test("Undo goes back to the square, and Check lets a square be still to do", async (t) => {
    const user = await visit(t);
    await user.picks("Crossword");
    await user.clicks(1, 2);
    await user.types("l", "x", "Control+z", "a");
    assert.deepEqual(await user.moves(), ["r1c2=L", "r1c3=A"]);
    await user.presses("Check");
    assert.equal(await user.message(), "Not solved yetNo mistake so far.");
  });

  test("on a small phone a hint makes way for the keypad, and on its side the whole board is in sight", async (t) => {
    const user = await visit(t, { ...PHONE, viewport: { width: 360, height: 640 } });
    const boxOf = (selector) => user.page.locator(selector).boundingBox();
    await user.picks("Killer Sudoku");
    await user.presses("Hint");
    await user.page.evaluate(() => scrollTo(0, 0));
    await user.taps(2, 1);
    const [keypad, panel] = [await boxOf("#keypad"), await boxOf("#coach")];
    assert.ok(keypad.y + keypad.height <= panel.y);
    await user.page.setViewportSize({ width: 844, height: 390 });
    await user.picks("Crossword");
    await user.taps(1, 2);
    const clue = await boxOf("#clue b");
    assert.ok(clue.y + clue.height <= 390 && (await boxOf("#board")).y >= 0);
  });

  test("a hole in a criss-cross cannot be picked", async (t) => {
    const user = await visit(t);
    await user.picks("Criss-Cross");
    await user.clicks(1, 12);
    assert.equal(await user.reads("#cursor-text"), "");
  });
});
