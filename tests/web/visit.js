// A person at the page: the real program with a state folder of its own, and a real browser.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const PROGRAM =
  process.env.CONNECTK ?? fileURLToPath(new URL("../../build/connectk", import.meta.url));

export function launchBrowser() {
  const name = process.env.CHROMIUM ?? "chromium";
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => resolve(folder, name))
    .find(existsSync);
  assert(executablePath, `there is no ${name}: install Chromium, or name it in CHROMIUM`);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export class Visit {
  folder = mkdtempSync(join(tmpdir(), "connectk-web-"));
  printed = "";
  faults = [];

  async open(browser, options = {}) {
    await this.startServer();
    this.context = await browser.newContext({
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    this.context.setDefaultTimeout(20_000);
    this.context.on("weberror", (error) => this.faults.push(error.error()));
    this.context.on(
      "request",
      (request) => request.url().includes(this.url.origin) || this.faults.push(request.url()),
    );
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
    const flags = ["--no-open", "--seed", "1", "--port", this.url?.port ?? "0"];
    const env = { ...process.env, XDG_STATE_HOME: this.folder };
    this.server = spawn(PROGRAM, ["play", ...flags], { env, stdio: ["ignore", "pipe", "ignore"] });
    this.exited = once(this.server, "close");
    this.server.stdout.setEncoding("utf8").on("data", (text) => (this.printed += text));
    await Promise.race([once(this.server.stdout, "data"), this.exited]);
    this.url = new URL(this.printed.match(/http:\/\/127\.0\.0\.1:\d+\//)[0]);
  }

  async stopServer() {
    this.server.kill("SIGINT");
    await this.exited;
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
    if (shape) await page.getByText("More options").click();
    for (const [label, value] of Object.entries(shape ?? {}))
      await page.getByLabel(label).fill(`${value}`);
    await this.click("Start the game");
    await page.locator(".stage").waitFor();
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
