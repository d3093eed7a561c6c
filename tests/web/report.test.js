// A tournament's report in Chromium, opened as a file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";

import { audit, launchBrowser, PROGRAM } from "./visit.js";

const MARKUP = "</script><img src=x onerror=alert(1)>";
const TRACEBACK = `Traceback:\n  ${MARKUP}<!--`;

describe("the report", () => {
  const home = mkdtempSync(join(tmpdir(), "connectk-report-"));
  const run = (...words) => execFileSync(PROGRAM, words, { cwd: home, stdio: "pipe" });
  const faults = [];
  let browser;

  // `edit` may change the lines of games.jsonl before the report is made.
  async function open(config, edit = (lines) => lines, ...options) {
    writeFileSync(join(home, "c.yaml"), JSON.stringify(config));
    run("tournament", "c.yaml", "--out", config.name);
    const log = join(home, config.name, "games.jsonl");
    const lines = edit(readFileSync(log, "utf8").trim().split("\n").map(JSON.parse));
    writeFileSync(log, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
    const { standings, referee } = JSON.parse(run("report", config.name, "--json", ...options));
    const url = pathToFileURL(join(home, config.name, "report.html")).href;
    const page = await browser.newPage({ reducedMotion: "reduce" });
    page.on("pageerror", (error) => faults.push(error));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => request.url() === url || faults.push(request.url()));
    await page.goto(url);
    assert.deepEqual(faults, []);
    assert.doesNotMatch(await page.locator("main").innerText(), /NaN|Infinity|undefined|null/);
    return {
      page,
      standings,
      referee,
      games: lines.slice(1).sort((one, other) => one.id - other.id),
    };
  }

  before(async () => (browser = await launchBrowser()));
  after(async () => {
    await browser.close();
    rmSync(home, { recursive: true });
  });

  it("shows the standings, replays games, and keeps names and output as text", async () => {
    const agents = [
      { name: MARKUP, type: "random" },
      { name: "deep", type: "alphabeta", depth: 2 },
      { name: "greedy", type: "greedy" },
    ];
    const { page, standings, games } = await open({ name: "small", games: 10, agents }, (lines) => {
      const game = lines.find(({ id }) => id === 3);
      const forfeit = { moves: game.opening, result: "second", reason: "crash", detail: TRACEBACK };
      Object.assign(game, forfeit);
      return lines;
    });
    const texts = (selector) => page.locator(selector).allTextContents();
    const count = (selector) => page.locator(selector).count();
    const names = standings.map(({ name }) => name);
    assert.deepEqual(await texts("#standings .name"), names);
    const { wins, draws, losses } = standings[0];
    const figures = await texts("#standings tbody tr:first-child td");
    assert.deepEqual(figures.slice(4, 7).map(Number), [wins, draws, losses]);

    assert.equal(await count(".checker"), games[0].moves.length);
    assert((await count(".mark.win")) >= 4);
    await page.getByRole("button", { name: "To the start" }).click();
    await page.keyboard.press("ArrowRight");
    const cell = await page.locator(".checker").getAttribute("data-cell");
    assert.equal(cell, `${games[0].moves[0] - 1},0`);
    await page.keyboard.press("ArrowDown");
    assert.deepEqual(await texts(".replay code"), [games[1].moves]);

    await page.locator(".heat button").first().click();
    assert.equal(await count(".games li"), 10);
    assert.deepEqual(new Set(await texts(".games .name")), new Set(names.slice(0, 2)));
    await page.getByLabel("Ended by").selectOption("time");
    await page.getByText("No game here matches").waitFor();
    await page.reload();
    await page.getByLabel("Ended by").selectOption("crash");
    assert.deepEqual(await texts(".detail"), [TRACEBACK]);
    assert.equal(await count("img"), 0);

    await page.setViewportSize({ width: 360, height: 740 });
    await audit(page);
    assert.deepEqual(faults, []);
  });

  it("shows the referee's findings, and goes to the deciding mistake", async () => {
    const agents = [{ name: MARKUP, type: "random" }, { type: "greedy" }];
    const config = { name: "judged", board: "4x4", k: 3, games: 8, openings: { plies: 0 }, agents };
    // The first player could win in column 1 with move 5, but lets the second win in column 4.
    const edit = (lines) => {
      const game = lines.find(({ id }) => id === 1);
      Object.assign(game, { moves: "243424", result: "second", reason: "line" });
      return lines;
    };
    const { page, referee } = await open(config, edit, "--referee", "--time-limit", "1m");
    const figures = await page.locator("#accuracy tbody tr:first-child td").allTextContents();
    const [{ good, wins_thrown_away: thrown, wins_held: held }] = referee.agents;
    assert(Math.abs(parseFloat(figures[0]) - 100 * good) < 0.051);
    assert.equal(figures[6], `${thrown} of ${held}`);

    await page.getByRole("button", { name: "Go to the deciding mistake" }).click();
    const cell = (selector) => page.locator(selector).getAttribute("data-cell");
    assert.equal(await page.locator(".checker").count(), 5);
    assert.equal(await cell(".mark.bad"), "1,1");
    assert.equal(await cell(".mark.good"), "0,0");
    assert.match(await page.locator(".remark").textContent(), /turned a win into a loss/);
    await page.setViewportSize({ width: 360, height: 740 });
    await audit(page);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await page.locator(".mark.bad").count(), 0);

    await page.getByRole("combobox", { name: "Agent", exact: true }).selectOption("0");
    await page.getByLabel("Where the agent").selectOption("win");
    assert.equal(await page.locator(".games li").count(), thrown);
    assert.deepEqual(faults, []);
  });

  it("does not say that a forfeit decided a game whose value is unknown", async () => {
    const agents = [{ type: "random" }, { type: "greedy" }];
    const config = { name: "forfeited", board: "15x15", k: 5, games: 2, agents };
    const edit = (lines) => {
      const game = lines.find(({ id }) => id === 1);
      Object.assign(game, { moves: game.opening, result: "second", reason: "crash" });
      return lines;
    };
    const { page } = await open(
      config,
      edit,
      "--referee",
      "--time-limit",
      "1ms",
      "--memory",
      "16M",
    );
    assert.match(await page.locator(".commentary .summary").textContent(), /forfeit is not proven/);
  });

  it("pages a large cross table, and says what the sample is", async () => {
    const agents = [...Array(23).keys()].map((n) => ({ name: `bot ${n}`, type: "random" }));
    const { page } = await open({ name: "large", games: 20, board: "12x4", agents });
    await page.getByText("A random sample of 5,000 of the 5,060 games").waitFor();
    await page.getByRole("combobox", { name: "Rows" }).selectOption("20");
    assert.equal(await page.locator(".heat button").count(), 3 * 20);
  });

  it("says so when games are missing", async () => {
    const agents = [{ type: "random" }, { type: "greedy" }];
    const { page } = await open({ name: "none", games: 4, agents }, (lines) => lines.slice(0, 1));
    await page.getByText("It lacks 4 games: 1-4").waitFor();
  });
});
