import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { SCREENS, site } from "./site.js";

async function startsBlank(user, kind, size = "") {
  await user.presses("New");
  await user.chooseRadio("Blank board");
  await user.page.locator("#generator-kind").selectOption(kind);
  await user.page.locator("#blank-size").fill(size);
  await user.presses("Start setting");
  await user.edits();
}

async function verdict(user) {
  await user.edits();
  return user.reads("#verdict h2");
}

for (const [name, screen] of Object.entries(SCREENS)) {
  describe(`setting by pointing, on a ${name}`, () => {
    const visit = site();
    const tap = (user, ...spot) => (screen.hasTouch ? user.taps(...spot) : user.clicks(...spot));
    const stroke = (user, ...spots) => (screen.hasTouch ? user.swipes(...spots) : user.drags(...spots));

    test("a sudoku gets givens, a cage, a line and a clue outside, and is then played", async (t) => {
      const user = await visit(t, screen);
      await startsBlank(user, "sudoku", "4");
      await tap(user, 1, 1);
      await user.presses("3", "1");
      await user.chooseRadio("Cages");
      await stroke(user, [4, 1], [4, 2], [3, 2], [3, 1]);
      await user.presses("1", "0");
      await user.chooseRadio("Thermometer");
      await stroke(user, [2, 2], [2, 3]);
      await user.presses("Undo");
      await stroke(user, [1, 2], [1, 3], [1, 4]);
      await user.chooseRadio("Sandwich");
      await tap(user, 1, 0);
      await user.presses("5");
      const rules = [
        'type = "killer-cage"\ncells = ["r4c1", "r4c2", "r3c2", "r3c1"]\nsum = 10\n',
        'type = "thermometer"\ncells = ["r1c2", "r1c3", "r1c4"]\n',
        'type = "sandwich"\nside = "left"\nindex = 1\nsum = 5\n',
      ];
      assert.equal(
        await user.source(),
        ['kind = "sudoku"\ngrid = """\n1...\n....\n....\n....\n"""\n', ...rules].join("\n[[rules]]\n"),
      );
      assert.equal(await verdict(user), "Several solutions");
      await user.plays();
      assert.match(await user.reads("#more-rules"), /Thermometer/);
      await user.presses("Open");
      assert.equal(await user.page.locator("#saved li").count(), 2);
    });

    test("rooms, cages, clues of several keys and a nonogram's picture are set", async (t) => {
      const user = await visit(t, screen);
      await startsBlank(user, "heyawake", "2x3");
      await stroke(user, [1, 3], [2, 3]);
      await user.chooseRadio("Clues");
      await tap(user, 1, 3);
      await user.presses("1");
      assert.match(await user.source(), /rooms = """\naab\naab\n"""/);
      assert.match(await user.source(), /grid = """\n..1\n...\n"""/);

      await startsBlank(user, "kenken", "3");
      await stroke(user, [1, 1], [1, 2], [2, 2]);
      await user.presses("1", "2", "x");
      assert.match(await user.source(), /aa\.\n\.a\.\n.*a = "12x"/s);
      await user.presses("Erase");
      assert.match(await user.source(), /a = "\?"/);

      await startsBlank(user, "kakuro", "3");
      await tap(user, 2, 1);
      await user.presses("\\", "1", "7");
      assert.match(await user.source(), /# +# +#\n\\17 +\. +\./);

      await startsBlank(user, "nonogram", "2x3");
      await stroke(user, [1, 1], [1, 3]);
      await tap(user, 1, 2);
      assert.match(await user.source(), /rows = \[\[1, 1\], \[\]\]\ncolumns = \[\[1\], \[\], \[1\]\]/);
      assert.equal(await verdict(user), "One solution");
    });

    test("a nonogram that has only clues is drawn on, and a crossword keeps its answers from the player", async (t) => {
      const user = await visit(t, screen);
      await user.edits("kind = 'nonogram'\nrows = [[2], [1]]\ncolumns = [[2], [1]]");
      const before = await user.locates([[2, 2]]);
      await tap(user, 2, 2);
      assert.match(await user.source(), /rows = \[\[2\], \[2\]\]/);
      assert.deepEqual(await user.locates([[2, 2]]), before);

      await startsBlank(user, "crossword", "3");
      await tap(user, 1, 1);
      await user.types(..."cat#rewet");
      assert.match(
        await user.source(),
        /CAT\n#RE\nWET\n"""\s+\[across\]\n1 = ""\n4 = ""\n5 = ""\s+\[down\]\n2 = ""\n3 = ""/,
      );
      assert.equal(await verdict(user), "One solution");
      await user.plays();
      assert.doesNotMatch(await user.board(), /[CRW] /);
    });

    test("what is typed and what is pointed at stay in step, and comments are kept", async (t) => {
      const user = await visit(t, screen);
      await user.edits("# Mine\nkind = 'futoshiki'  # small\nsize = 3\nsigns = ['r1c1 > r1c2']\n");
      await stroke(user, [1, 2], [1, 1]);
      await tap(user, 2.45, 3);
      const signs = 'signs = ["r1c2 > r1c1", "r2c3 > r3c3"]\n';
      assert.equal(await user.source(), `# Mine\nkind = 'futoshiki'  # small\nsize = 3\n${signs}`);
      await user.edits("kind = 'slitherlink'\ngrid = '''\n3..\n...\n'''");
      await tap(user, 1, 2);
      await user.types("2", "ArrowDown", "1", "Control+z", "ArrowLeft", "0");
      assert.match(await user.source(), /32\.\n0\.\./);
    });

    test("a sign that is written with < is turned round, and a board that is a list is not wiped", async (t) => {
      const user = await visit(t, screen);
      await user.edits("kind = 'futoshiki'\nsize = 3\nsigns = ['r1c1 < r1c2']\n");
      await stroke(user, [1, 1], [1, 2]);
      assert.match(await user.source(), /signs = \["r1c1 > r1c2"\]/);
      const listed = "kind = 'word-search'\ngrid = ['cat', 'dog']\nwords = ['cat']\n";
      await user.edits(listed);
      await tap(user, 2, 1);
      await user.types("f");
      assert.equal(await user.source(), listed);
      assert.match(await user.reads("#verdict"), /write it as text with a line for each row/);
    });

    test("a short row of a nearly blank grid is marked and scrolled to", async (t) => {
      const user = await visit(t, screen);
      const rows = Array(9).fill(".........").with(0, "1.......");
      await user.edits(
        `${"# A remark\n".repeat(60)}kind = 'sudoku'\ngrid = '''\n${rows.join("\n")}\n'''\n${"#\n".repeat(60)}`,
      );
      assert.equal(await user.reads("#verdict h2"), "Error in line 63");
      const [mark, box] = await Promise.all(
        ["#lines mark", "#source"].map((it) => user.page.locator(it).boundingBox()),
      );
      assert.ok(mark.y >= box.y && mark.y + mark.height <= box.y + box.height);
    });
  });
}

describe("setting any kind", () => {
  const visit = site();

  test("every kind has a blank board, on which each tool changes the text", async (t) => {
    const user = await visit(t);
    const faults = await user.page.evaluate(async () => {
      const unpacked = (await fetch("solver.wasm.gz")).body.pipeThrough(new DecompressionStream("gzip"));
      const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
      const worker = new Worker("worker.js");
      const ask = (request) =>
        new Promise((resolve) => {
          worker.onmessage = ({ data }) => resolve(data.value);
          worker.postMessage({ module, request: JSON.stringify(request), file: new Blob() });
        });
      const faults = [];
      for (const { kind } of (await ask({ type: "kinds" })).kinds) {
        let source = await ask({ type: "blank", kind, size: "" });
        const sketch = await ask({ type: "sketch", source });
        if (!sketch) faults.push(kind);
        for (const [tool, { name, target, keys, sides }] of sketch?.tools.entries() ?? []) {
          const row = [
            [1.5, 1.5],
            [2.5, 1.5],
          ];
          const points =
            { point: [[1, 1]], margin: [[1.5, sides[0] === "top" ? -0.5 : sketch.rows + 0.5]] }[target] ?? row;
          const key = ["pair", "path", "group"].includes(target) ? undefined : keys[0];
          const changed = await ask({ type: "set", source, stroke: { tool, points, key } });
          if (changed === source || !(await ask({ type: "sketch", source: changed ?? "" })))
            faults.push(`${kind} ${name}`);
          else source = changed;
        }
      }
      return faults;
    });
    assert.deepEqual(faults, ["exact-cover"]);
  });
});
