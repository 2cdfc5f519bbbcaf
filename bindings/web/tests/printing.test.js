import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, test } from "node:test";
import { inflateSync } from "node:zlib";
import { findChromium, IS_FIREFOX, inProject, SCREENS, site } from "./site.js";

/** Firefox packs a PDF's objects into streams. */
function pagesOf(pdf) {
  const text = pdf.toString("latin1");
  const packed = Array.from(text.matchAll(/\/ObjStm.*?stream\r?\n(.*?)endstream/gs), ([, bytes]) =>
    inflateSync(Buffer.from(bytes, "latin1")),
  );
  return [text, ...packed].join().match(/\/Type ?\/Page\b/g).length;
}

/** Prints as the browser's own menu does, and gives the number of sheets and what is on them. */
async function printed({ page }) {
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  const sheets = pagesOf(await page.pdf({ preferCSSPageSize: true, format: "A4" }));
  const text = await page
    .locator("#pages")
    .evaluate((pages) => [...pages.querySelectorAll("section")].map((it) => it.textContent).join());
  return { sheets, text };
}

async function visitWithNoPrinter(visit, t, screen) {
  const user = await visit(t, screen);
  await user.page.evaluate(() => {
    window.print = () => undefined;
  });
  return user;
}

for (const [name, screen] of Object.entries(SCREENS)) {
  describe(`printing from a ${name}`, () => {
    const visit = site();

    test("a puzzle is on one sheet with its rules", async (t) => {
      const user = await visitWithNoPrinter(visit, t, screen);
      for (const kind of ["Kropki Sudoku", "Samurai", "Word Search", "Crossword", "Pips"]) {
        await user.picks(kind);
        const { sheets, text } = await printed(user);
        assert.equal(sheets, 1, kind);
        assert.ok(text.includes("How to play") && text.includes(await user.reads("#about")), kind);
      }
    });

    test("moves and the answer are printed only when asked", async (t) => {
      const user = await visitWithNoPrinter(visit, t, screen);
      await user.opens("1.....2..3.....4");
      await user.clicks(1, 2);
      await user.presses("2");
      const digits = () => user.page.locator("#pages text").count();
      assert.deepEqual([(await printed(user)).sheets, await digits()], [1, 4]);
      await user.presses("Share", "Print");
      assert.deepEqual([(await printed(user)).sheets, await digits()], [1, 4]);
      await user.page.getByLabel("Include my moves").check();
      await user.page.getByLabel(/^The answer/).check();
      await user.presses("Print");
      assert.deepEqual([(await printed(user)).sheets, await digits()], [2, 21]);
      await user.presses("Close");
      assert.deepEqual([(await printed(user)).sheets, await digits()], [1, 4]);
    });

    test("New makes a book of several kinds, with as many sheets as it says", async (t) => {
      const user = await visitWithNoPrinter(visit, t, screen);
      await user.presses("New");
      await user.chooseRadio("Book");
      await user.page.getByLabel("Title").fill("Evenings");
      await user.page.getByLabel("How many").focus();
      await user.types("Control+a", "3");
      await user.presses("Keep these, and add others");
      await user.page.locator("#generator-kind").selectOption("kenken");
      await user.page.locator("#book-paper").fill("148x210");
      await user.presses("Make the book");
      assert.match(await user.reads("#generator-error"), /write millimetres as 148x210mm/);
      await user.page.locator("#book-paper").fill("6x9");
      await user.presses("Make the book", "Print or save as PDF");
      const { sheets, text } = await printed(user);
      assert.match(await user.reads("#book-result"), new RegExp(`^6 puzzles on ${sheets} pages`));
      assert.match(text, /Evenings.*Contents.*Example.*3\. Sudoku.*6\. KenKen.*Answers/s);
      assert.match(await user.saves("Save HTML"), /size: 152.4mm 228.6mm/);
    });
  });
}

describe("the command's PDF", { skip: IS_FIREFOX }, () => {
  const command = (...words) =>
    execFileSync("cargo", ["run", "--quiet", "--", ...words], { cwd: inProject("../.."), maxBuffer: 1e8 });
  const files = [
    "sudoku/classic",
    "sudoku/killer",
    "word-search/woodland",
    "crossword/small",
    "nonogram/boat",
    "kakuro/example",
  ];
  const inputs = files.map((file) => `puzzles/${file}.toml`);

  for (const [options, size] of [
    ["--paper=6x9 --book", "432 648"],
    ["--paper=6x9 --book --large-print", "432 648"],
    ["--paper=5.5x8.5 --gutter=1 --per-page=2", "396 612"],
    ["--paper=letter --worksheet", "612 792"],
  ]) {
    test(`with ${options} it has the pages that were laid out, at that size, with its fonts`, () => {
      const render = (...more) => command("render", ...inputs, ...options.split(" "), ...more);
      const pdf = render("--to=pdf", "--browser", findChromium());
      assert.equal(pagesOf(pdf), String(render("--to=html")).split("<section>").length - 1);
      assert.deepEqual([...new Set(pdf.toString("latin1").match(/(?<=\/MediaBox ?\[0 0 )[^\]]*/g))], [size]);
      assert.ok(pdf.includes("/FontFile"));
    });
  }
});
