import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { IS_FIREFOX, inProject, site } from "./site.js";

const SMALL = "1.....2..3.....4";

describe("puzzles in and out", () => {
  const visit = site();

  test("the site is no more than 2.5 MB compressed", () => {
    const sizes = readdirSync(inProject("dist")).map(
      (name) => gzipSync(readFileSync(inProject(`dist/${name}`))).length,
    );
    const total = sizes.reduce((sum, size) => sum + size);
    assert.ok(total <= 2_500_000, `${total} bytes`);
  });

  test("the gallery is searched by its rules", async (t) => {
    const user = await visit(t);
    await user.presses("Gallery");
    await user.page.getByRole("searchbox").fill("along the cells' sides");
    assert.deepEqual(await user.page.locator("#kinds h3").allTextContents(), ["Slitherlink"]);
    await user.page.locator("#kinds img").waitFor();
  });

  test("a generator's flags are a form, and its puzzle has one solution", async (t) => {
    const user = await visit(t);
    await user.presses("New");
    await user.page.locator("#flags [name=size]").fill("4x5");
    await user.presses("Generate");
    assert.equal(await user.reads("#generator-error"), "a sudoku is square");
    await user.page.locator("#flags [name=size]").fill("6");
    await user.page.getByLabel(/^Difficulty/).selectOption("easy");
    await user.presses("Generate", "Solve");
    assert.match(await user.message(), /The only solution/);
    assert.equal((await user.board()).replace(/\D/g, "").length, 36);
    await user.presses("Gallery", "Generate Word Search");
    await user.page.getByRole("textbox", { name: /^Words/ }).fill("heron\negret");
    await user.presses("Generate");
    assert.deepEqual(await user.page.locator("#words li").allTextContents(), ["egret", "heron"]);
  });

  test("a game ID, a file of many puzzles in UTF-16, and a bare board with a word list are read", async (t) => {
    const user = await visit(t);
    await user.opens("keen:4:a_6a6_aa,m8d2m12s1s2a6d2");
    assert.equal(await user.reads("h1"), "KenKen");
    const buffer = Buffer.from(`\ufeff${SMALL}\n.2....3..1....4.\n`, "utf16le");
    await user.page.locator("#file").setInputFiles({ name: "two.txt", mimeType: "text/plain", buffer });
    await user.presses("Line 2: Sudoku");
    assert.equal((await user.board()).replace(/\D/g, ""), "2314");
    await user.presses("Open");
    await user.page.getByText("For a bare board").click();
    await user.page.locator("#pasted-words").fill("cat, dog");
    await user.page.locator("#pasted").fill("cat\ndog");
    await user.presses("Open");
    assert.deepEqual(await user.page.locator("#words li").allTextContents(), ["cat", "dog"]);
  });

  test("bad input gets the command's message, and the text and the game stay", async (t) => {
    const user = await visit(t);
    await user.clicks(1, 1);
    await user.types("9");
    const [played, bad] = [await user.board(), "kind = 'sudoku'\ngird = '1'"];
    await user.opens(bad);
    assert.match(await user.reads("#opener-error"), /^line 2: gird: unknown key `gird`; did you mean `grid`\?/);
    assert.equal(await user.page.locator("#pasted").inputValue(), bad);
    assert.equal(await user.board(), played);
    await user.page.locator("#pasted").fill(SMALL);
    await user.presses("Open", "Open");
    await user.page.getByRole("button", { name: /^Sudoku: Classic/ }).click();
    await user.waits();
    assert.equal(await user.board(), played);
  });

  test("sizes that overflow 32 bits are refused as past a limit", async (t) => {
    const user = await visit(t);
    const rows = Array(256).fill("#".repeat(256)).join("\n");
    await user.opens(`kind = 'polyominoes'\nboard = '''\n${rows}'''\n[[pieces]]\nname = 'a'\nshape = '''\n${rows}'''`);
    assert.match(await user.reads("#opener-error"), /too many placements/);
  });

  test("a link carries the puzzle and its moves, and a damaged one is said to be so", async (t) => {
    const user = await visit(t);
    await user.opens(SMALL);
    await user.clicks(1, 2);
    await user.presses("2", "Share");
    const link = async () => {
      const text = await user.page.locator("#link").inputValue();
      return text ? new URL(text).hash : link();
    };
    const plain = await link();
    await user.page.getByLabel("Include my moves").check();
    const hash = await link();
    assert.notEqual(hash, plain);
    assert.equal(await (await visit(t, { hash })).board(), await user.board());
    const unlucky = await visit(t, { hash: hash.slice(0, -9) });
    assert.match(await unlucky.reads("#notice"), /This link is damaged/);
    assert.equal(await unlucky.reads("h1"), "Sudoku");
  });

  test("a puzzle is saved as a definition and as SVG, and prints without the controls", async (t) => {
    const user = await visit(t);
    await user.presses("Share");
    assert.equal(
      await user.saves("Save definition"),
      readFileSync(inProject("../../puzzles/sudoku/classic.toml"), "utf8"),
    );
    assert.match(await user.saves("Save SVG"), /^<svg xmlns.*<title>Classic<\/title>/s);
    await user.page.evaluate(() => addEventListener("beforeprint", () => document.body.classList.add("printed")));
    await user.presses("Print");
    await user.page.waitForSelector("body.printed");
    if (IS_FIREFOX) return;
    await user.page.emulateMedia({ media: "print" });
    assert.equal(await user.page.locator("button:visible").count(), 0);
    assert.ok(await user.page.locator("#pages figure svg").isVisible());
  });

  test("markup in a puzzle stays text", async (t) => {
    const user = await visit(t);
    const text = "</text></svg><i id=made>x</i>";
    await user.opens(`kind = 'word-search'\ntitle = '${text}'\nnotes = '${text}'\ngrid = 'ab'\nwords = ['${text}']`);
    for (const part of ["#kind", "#more-rules", "#words"]) assert.ok((await user.reads(part)).includes(text), part);
    await user.edits(`kind = 'grid'\nsymbols = ['<i/id=made>', 'b']\nsize = [1, 1]\ngrid = 'b'\n'${text}' = 1`);
    assert.ok((await user.reads("#verdict")).includes("<i id=made>"));
    assert.equal(await user.page.locator("#made").count(), 0);
  });

  test("every control has a name for a screen reader", async (t) => {
    const user = await visit(t);
    const controls = /^ *- (button|textbox|searchbox|combobox|listbox|checkbox|radio|slider|application|dialog)\b.*/gm;
    const expectNames = async () => {
      const found = (await user.page.locator("body").ariaSnapshot()).match(controls);
      assert.deepEqual(
        found.filter((control) => !control.includes('"')),
        [],
      );
    };
    for (const name of ["Explain", "Gallery", "New", "Open", "Share"]) {
      await user.presses(name);
      await expectNames();
      await user.types("Escape");
    }
    await user.edits();
    await expectNames();
  });
});
