// A person at the page, in a real browser. Behind it is the real program with a state folder of its
// own; or, if CONNECTK_SITE names the site's folder, a plain file server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import axe from "axe-core";
import playwright from "playwright-core";

import { Host } from "./host.js";

export const PROGRAM =
  process.env.CONNECTK ?? fileURLToPath(new URL("../../build/connectk", import.meta.url));

const PATIENCE = 20_000;

export const SITE = process.env.CONNECTK_SITE;

// Options for a test that needs the program behind the page.
export const NEEDS_PROGRAM = { skip: SITE !== undefined && "the site has no program behind it" };

function findBrowser(usual, variable) {
  const name = process.env[variable] ?? usual;
  const path = process.env.PATH.split(delimiter)
    .map((folder) => resolve(folder, name))
    .find(existsSync);
  assert(path, `there is no ${name}: install it, or name it in ${variable}`);
  return path;
}

export function launchBrowser() {
  const executablePath = findBrowser("chromium", "CHROMIUM");
  return playwright.chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

// Playwright's usual driver needs a Firefox of its own. This one speaks WebDriver BiDi to any.
export function launchFirefox() {
  return playwright._bidiFirefox.launch({ executablePath: findBrowser("firefox", "FIREFOX") });
}

export class Visit {
  folder = mkdtempSync(join(tmpdir(), "connectk-web-"));
  standalone = SITE !== undefined;
  flags = [];
  printed = "";
  faults = [];

  // `prepare` gets the visit just before its first page loads.
  async open(browser, options = {}, prepare = () => {}) {
    await this.startServer();
    this.context = await browser.newContext({
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
      serviceWorkers: "block",
      ...options,
    });
    // As --seed does for the program.
    await this.context.addInitScript(() => (crypto.getRandomValues = (array) => array.fill(1)));
    this.context.setDefaultTimeout(PATIENCE);
    this.context.on("weberror", (error) => this.faults.push(error.error()));
    this.context.on(
      "request",
      (request) => request.url().includes(this.url.origin) || this.faults.push(request.url()),
    );
    await prepare(this);
    this.page = await this.newTab();
  }

  async newTab() {
    const page = await this.context.newPage();
    await page.goto(this.url.href);
    return page;
  }

  async close() {
    await this.context?.close();
    await this.stopServer();
    rmSync(this.folder, { recursive: true });
  }

  async startServer() {
    if (this.standalone) {
      this.host ??= new Host({ "/games/four/": SITE });
      this.url = new URL("games/four/", await this.host.start());
      return;
    }
    const flags = ["--no-open", "--seed", "1", "--port", this.url?.port ?? "0", ...this.flags];
    const env = { ...process.env, XDG_STATE_HOME: this.folder };
    this.server = spawn(PROGRAM, ["play", ...flags], { env, stdio: ["ignore", "pipe", "ignore"] });
    this.exited = once(this.server, "close");
    this.server.stdout.setEncoding("utf8").on("data", (text) => (this.printed += text));
    await Promise.race([once(this.server.stdout, "data"), this.exited]);
    this.url = new URL(this.printed.match(/http:\/\/127\.0\.0\.1:\d+\//)[0]);
  }

  async stopServer() {
    if (this.standalone) return this.host.stop();
    this.server.kill("SIGINT");
    await this.exited;
  }

  // Holds back the page's next request of a route. Gives `asked`, which resolves when that is made,
  // and `release()`, which lets it go.
  async hold(route) {
    await this.page.evaluate((wanted) => {
      const { promise, resolve: release } = Promise.withResolvers();
      window.held = { release };
      const holds = (name) => name === wanted && !window.held.asked && (window.held.asked = true);
      const { fetch } = window;
      window.fetch = async (url, options) => {
        if (holds(String(url).replace("api/", ""))) await promise;
        return fetch(url, options);
      };
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = async function (message) {
        if (holds(message.request?.route)) await promise;
        postMessage.call(this, message);
      };
    }, route);
    return {
      asked: this.page.waitForFunction(() => window.held.asked),
      release: () => this.page.evaluate(() => window.held.release()),
    };
  }

  click(name) {
    return this.page
      .getByRole("button", { name })
      .or(this.page.getByRole("link", { name }))
      .click();
  }

  sees(text, page = this.page) {
    return page.locator("main, #trouble").getByText(text).first().waitFor();
  }

  async until(holds) {
    for (const end = Date.now() + PATIENCE; !(await holds()); await setTimeout(50)) {
      assert(Date.now() < end, `it never came true: ${holds}`);
    }
  }

  async arrive(name) {
    await this.page.getByLabel("What is your name?").fill(name);
    await this.page.getByLabel("I know the rules").check();
    await this.click("Let's play");
  }

  // A level counts from 1, and -1 is the strongest.
  async start({ guest, level, second = false, shape }) {
    const { page } = this;
    await page
      .locator(".opponent input")
      .nth(guest ? 1 : 0)
      .check();
    if (guest) await page.getByLabel("Their name").fill(guest);
    else
      await page
        .locator(".level input")
        .nth(level < 0 ? level : level - 1)
        .check();
    await page.locator(".starter input").nth(Number(second)).check();
    if (shape && !(await page.getByLabel("Columns").isVisible())) {
      await page.getByText("More options").click();
    }
    for (const [label, value] of Object.entries(shape ?? {}))
      await page.getByLabel(label).fill(`${value}`);
    await this.click("Start the game");
    await page.locator(".stage").waitFor();
  }

  async twoPeople(shape) {
    await this.arrive("Ada");
    await this.start({ guest: "Bo", shape });
  }

  async paste(text) {
    const field = this.page.getByLabel("Position", { exact: true });
    if (!(await field.isVisible())) await this.page.getByText("Paste a position").click();
    await field.fill(text);
    await this.click("Show it");
  }

  async saved() {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.click("Save game"),
    ]);
    return readFileSync(await download.path(), "utf8");
  }

  column(number) {
    return this.page.locator(".column").nth(number - 1);
  }

  count(selector) {
    return this.page.locator(selector).count();
  }

  checkers(count, page = this.page) {
    return page.waitForFunction(
      (wanted) => document.querySelectorAll(".stage .checker").length === wanted,
      count,
    );
  }

  // Each move is a click, and nobody else moves in between.
  async drop(...columns) {
    let count = await this.count(".stage .checker");
    for (const column of columns) {
      await this.column(column).click({ force: true }); // It need not wait for frames.
      await this.checkers((count += 1));
    }
  }

  // Against the computer, to the end. `choose` gives a column's button.
  async playOut(choose) {
    for (;;) {
      await this.page.locator(".ending:visible, .column[aria-disabled=false]").first().waitFor();
      if (await this.page.locator(".ending").isVisible()) return;
      const count = await this.count(".checker");
      await (await choose()).click();
      await this.page.locator(".checker").nth(count).waitFor();
    }
  }

  audit() {
    return audit(this.page);
  }
}

// No fault that axe-core knows, in either theme, and nothing wider than the window.
export async function audit(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const only = colorScheme === "dark" ? { runOnly: ["color-contrast"] } : {};
    const { violations } = await page.evaluate((options) => window.axe.run(options), {
      ...only,
      resultTypes: ["violations"],
    });
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html}`),
      [],
    );
  }
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}
