/** Serves a built site on loopback, and opens it in Chromium. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export function inProject(path) {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  assert.ok(found, "put chromium on PATH, or set CHROMIUM to a browser");
  return found;
}

/** The site is below the root, as on most hosts. Some have the browser unpack a `.gz` file. */
export async function launch(folder, { declaresGzip = false } = {}) {
  const server = createServer(async (request, response) => {
    const name = /^\/puzzles\/([\w.]*)$/.exec(request.url)?.[1];
    const path = join(inProject(folder), name === "" ? "index.html" : (name ?? ""));
    const body = await readFile(path).catch(() => undefined);
    response.setHeader("content-type", TYPES[extname(path)] ?? "application/octet-stream");
    if (declaresGzip && path.endsWith(".gz")) response.setHeader("content-encoding", "gzip");
    response.writeHead(body ? 200 : 404);
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const chromiumSandbox = process.getuid?.() !== 0;
  const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS, chromiumSandbox });
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { browser, url: `http://127.0.0.1:${server.address().port}/puzzles/`, close };
}

/** Gives a function that opens the site afresh for a test, which fails on any script error or outside request. */
export function site(folder = "dist", host = {}) {
  let running;
  before(async () => {
    running = await launch(folder, host);
  });
  after(() => running?.close());
  return async (test, { hash = "", stored = {}, ...device } = {}) => {
    const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
    const context = await running.browser.newContext({
      viewport: { width: 1200, height: 860 },
      storageState: { cookies: [], origins: [{ origin: new URL(running.url).origin, localStorage }] },
      ...device,
    });
    const faults = [];
    context.setDefaultTimeout(120_000);
    context.on("weberror", (fault) => faults.push(fault.error().message));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      if (!request.url().startsWith(running.url) && !/^(data|blob):/.test(request.url())) faults.push(request.url());
    });
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await context.addInitScript(installGate);
    return openTab(context, running.url + hash);
  };
}

async function openTab(context, url) {
  const user = new User(await context.newPage());
  await user.page.goto(url);
  await user.waits();
  return user;
}

/** Lets a test keep requests of one type from the solver, so that they take as long as it likes on any machine. */
function installGate() {
  const post = Worker.prototype.postMessage;
  window.gate = { type: undefined, held: [] };
  Worker.prototype.postMessage = function (envelope) {
    const send = () => post.call(this, envelope);
    if (JSON.parse(envelope.request).type === window.gate.type) window.gate.held.push(send);
    else send();
  };
}

/** What a person can do on the page and see there. Rows and columns count from 1, and may be halves. */
export class User {
  constructor(page) {
    this.page = page;
  }

  async waits() {
    await this.page.waitForSelector("body:not(.is-busy, .is-loading)");
  }

  async reloads() {
    await this.page.reload();
    await this.waits();
  }

  opensTab() {
    return openTab(this.page.context(), this.page.url());
  }

  /** Waits until this tab has heard of all that another has stored. Such news comes in order. */
  async hearsFrom(other) {
    await this.page.evaluate(() => {
      window.heard = new Promise((resolve) => addEventListener("storage", ({ key }) => key === "news" && resolve()));
    });
    await other.page.evaluate(() => localStorage.setItem("news", Math.random()));
    await this.page.evaluate(() => window.heard);
  }

  /** Does something that asks the solver, which gives no reply to this type of request until it is released. */
  async stalls(type, action) {
    await this.page.evaluate((type) => Object.assign(window.gate, { type }), type);
    await action();
    await this.page.waitForFunction(() => window.gate.held.length > 0);
  }

  async releases() {
    await this.page.evaluate(() => {
      window.gate.type = undefined;
      for (const send of window.gate.held.splice(0)) send();
    });
    await this.waits();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true }).locator("visible=true").last();
  }

  async presses(...names) {
    for (const name of names) {
      await this.button(name).click();
      await this.waits();
    }
  }

  async types(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.waits();
  }

  async opens(text) {
    await this.presses("Open");
    await this.page.locator("#pasted").fill(text);
    await this.presses("Open");
  }

  async picks(name) {
    await this.presses("Gallery", `Play ${name}`);
  }

  async edits(text) {
    await this.page.getByRole("radio", { name: "Edit" }).check();
    if (text) await this.page.getByRole("textbox", { name: "Definition" }).fill(text);
    await this.page.locator("#verdict h2", { hasNotText: "Solving" }).waitFor();
    await this.waits();
  }

  async plays() {
    await this.page.getByRole("radio", { name: "Play" }).check();
    await this.waits();
  }

  /** Opens the game of this name under "Opened before". */
  async resumes(name) {
    await this.presses("Open");
    await this.page.locator("#saved").getByRole("button", { name }).click();
    await this.waits();
  }

  async pastes(text) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
    await this.waits();
  }

  /** The file is read before the solver is asked, so the page is not busy at once. */
  async chooses(name, text) {
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
    await this.stalls("read", () => this.page.locator("#file").setInputFiles(file));
    await this.releases();
  }

  async locates(spots) {
    return this.page.evaluate((spots) => {
      const board = document.querySelector("#board svg");
      board.scrollIntoView({ block: "nearest" });
      const points = spots.map(([row, column]) => new DOMPoint(column * 40 - 20, row * 40 - 20));
      return points.map((point) => point.matrixTransform(board.getScreenCTM())).map(({ x, y }) => ({ x, y }));
    }, spots);
  }

  async clicks(row, column, options) {
    const [{ x, y }] = await this.locates([[row, column]]);
    await this.page.mouse.click(x, y, options);
    await this.waits();
  }

  async taps(row, column) {
    const [{ x, y }] = await this.locates([[row, column]]);
    await this.page.touchscreen.tap(x, y);
    await this.waits();
  }

  async drags(...spots) {
    const [first, ...rest] = await this.locates(spots);
    await this.page.mouse.move(first.x, first.y);
    await this.page.mouse.down();
    for (const { x, y } of rest) await this.page.mouse.move(x, y, { steps: 4 });
    await this.page.mouse.up();
    await this.waits();
  }

  async swipes(...spots) {
    const [points, screen] = [await this.locates(spots), await this.page.context().newCDPSession(this.page)];
    for (const [index, point] of points.entries()) {
      await screen.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints: [point] });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.waits();
  }

  reads(selector) {
    return this.page.locator(selector).textContent();
  }

  /** The board as a screen reader gets it. */
  board() {
    return this.reads("#board-text");
  }

  async digits() {
    return (await this.board()).replace(/\D/g, "");
  }

  source() {
    return this.page.locator("#source").inputValue();
  }

  message() {
    return this.reads("#coach-text");
  }

  async saves(name) {
    const download = this.page.waitForEvent("download");
    await this.presses(name);
    return readFile(await (await download).path(), "utf8");
  }
}
