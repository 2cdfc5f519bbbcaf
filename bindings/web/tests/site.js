/** Serves a built site on loopback, and opens it in Chromium, or in Firefox if `FIREFOX` names that. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const IS_FIREFOX = Boolean(process.env.FIREFOX);
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: !IS_FIREFOX };
export const SCREENS = { desktop: {}, phone: PHONE };

export function inProject(path) {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

export function findChromium() {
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
  const browser = IS_FIREFOX
    ? await firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX })
    : await chromium.launch({ executablePath: findChromium(), args: FLAGS, chromiumSandbox });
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
    context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 120_000));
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

/** Firefox cannot be given real touches from here, so it gets the events that they would cause. */
function touchByScript(frames) {
  const target = document.elementFromPoint(frames[0][0].x, frames[0][0].y);
  const send = (type, { x, y }, finger) => {
    const details = { clientX: x, clientY: y, pointerType: "touch", isPrimary: finger === 0, bubbles: true };
    target.dispatchEvent(new PointerEvent(type, details));
  };
  target.setPointerCapture = () => undefined;
  for (const [index, points] of frames.entries()) {
    for (const [finger, point] of points.entries())
      send(frames[index - 1]?.[finger] ? "pointermove" : "pointerdown", point, finger);
  }
  for (const [finger, point] of frames.at(-1).entries()) send("pointerup", point, finger);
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

  /** Copies a text, and presses Ctrl+V wherever the keyboard is. */
  async pastes(text) {
    await this.page.evaluate((text) => {
      const copy = (event) => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
      };
      addEventListener("copy", copy, { once: true });
    }, text);
    await this.types("Control+c", "Control+v");
  }

  async chooses(name, text) {
    await this.page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    await this.waits();
  }

  async locates(spots) {
    return this.page.evaluate((spots) => {
      const board = [...document.querySelectorAll(".frame svg")].find((svg) => svg.checkVisibility());
      const { top, bottom } = board.parentElement.getBoundingClientRect();
      if (bottom < innerHeight / 4 || top > innerHeight / 2) board.scrollIntoView({ block: "nearest" });
      const points = spots.map(([row, column]) => new DOMPoint(column * 40 - 20, row * 40 - 20));
      return points.map((point) => point.matrixTransform(board.getScreenCTM())).map(({ x, y }) => ({ x, y }));
    }, spots);
  }

  async clicks(row, column, options) {
    const [{ x, y }] = await this.locates([[row, column]]);
    await this.page.mouse.click(x, y, options);
    await this.waits();
  }

  /** Each step has where the fingers are. They are lifted after the last. */
  async touches(...steps) {
    // The browser learns where a touch may scroll only as it paints.
    await this.page.evaluate(
      () => new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted))),
    );
    const frames = [];
    for (const spots of steps) frames.push(await this.locates(spots));
    if (IS_FIREFOX) await this.page.evaluate(touchByScript, frames);
    else {
      const screen = await this.page.context().newCDPSession(this.page);
      for (const [index, points] of frames.entries()) {
        const type = points.length > (frames[index - 1]?.length ?? 0) ? "touchStart" : "touchMove";
        await screen.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: points.map((point, id) => ({ ...point, id })),
        });
      }
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    await this.waits();
  }

  taps(row, column) {
    return this.touches([[row, column]]);
  }

  async drags(...spots) {
    const [first, ...rest] = await this.locates(spots);
    await this.page.mouse.move(first.x, first.y);
    await this.page.mouse.down();
    for (const { x, y } of rest) await this.page.mouse.move(x, y, { steps: 4 });
    await this.page.mouse.up();
    await this.waits();
  }

  swipes(...spots) {
    return this.touches(...spots.map((spot) => [spot]));
  }

  /** The moves that are stored for the game that is open. */
  moves() {
    return this.page.evaluate(() => {
      const { turns, done } = JSON.parse(localStorage[`gridwright:game:${sessionStorage["gridwright:current"]}`]);
      return turns
        .slice(0, done)
        .flat()
        .map(({ place, value }) => `${place}=${value}`);
    });
  }

  async chooseRadio(name) {
    await this.page.getByRole("radio", { name, exact: true }).check();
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
    if (IS_FIREFOX) {
      // Its downloads cannot be followed from here.
      await this.page.evaluate(() => {
        window.saved = new Promise((resolve) => {
          URL.createObjectURL = (blob) => resolve(blob.text());
          HTMLAnchorElement.prototype.click = () => undefined;
        });
      });
      await this.presses(name);
      return this.page.evaluate(() => window.saved);
    }
    const download = this.page.waitForEvent("download");
    await this.presses(name);
    return readFile(await (await download).path(), "utf8");
  }
}
