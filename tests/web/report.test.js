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
    assert.deepEqual(figures.slice(5, 8).map(Number), [wins, draws, losses]);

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
    await page.goto(page.url().split("#")[0]);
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

    await page.locator("#accuracy").getByRole("link", { name: MARKUP }).click();
    const worst = page.locator(".worst li", { hasText: "Move 5 of game 1," });
    assert.match(await worst.textContent(), /Column 2 turned a win in 1 into a loss in 1/);
    assert.equal(await worst.locator(".mark.good").getAttribute("data-cell"), "0,0");
    await audit(page);
    await worst.getByRole("link", { name: "Move 5" }).click();
    assert.equal(await page.locator(".replay code").textContent(), "24342");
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

  it("has a page for each agent, whose link lasts, with its forfeits", async () => {
    const names = [MARKUP, "100% a+b & c=#?", "Zoë 李", "games"];
    const agents = names.map((name) => ({ name, type: "random" }));
    const error = `broken.py:3: ${MARKUP}`;
    const { page, games } = await open({ name: "pages", games: 4, agents }, (lines) => {
      lines[0].left_out = [{ name: "broken", error }];
      for (const game of lines.filter(({ first }) => first === names[1])) {
        const forfeit = { result: "second", reason: "crash", detail: "exit", output: TRACEBACK };
        Object.assign(game, forfeit, { moves: game.opening });
      }
      return lines;
    });
    const title = () => page.getByRole("heading", { level: 1 }).textContent();
    const start = page.url();
    assert.equal(await page.locator("#left-out pre").textContent(), error);
    for (const name of names) {
      const link = page.locator("#standings").getByRole("link", { name, exact: true });
      await link.click();
      assert.equal(await title(), name);
      assert.equal(await page.locator("h1:focus").count(), 1);
      await page.goBack();
      assert.equal(await link.and(page.locator(":focus")).count(), 1);
      await page.goForward();
      await page.reload();
      assert.equal(await title(), name);
      for (const row of await page.locator("#opponents tbody tr").all()) {
        const other = await row.locator(".name").textContent();
        const tally = (seat, rival) =>
          [seat, "draw", rival]
            .map((result) =>
              games.filter((g) => g[seat] === name && g[rival] === other && g.result === result),
            )
            .map(({ length }) => length)
            .join("–");
        const figures = (await row.locator("td").allTextContents()).slice(2, 4);
        assert.deepEqual(figures, [tally("first", "second"), tally("second", "first")]);
      }
      assert.equal(await page.locator("#opponents tbody tr").count(), 3);
      await page.getByRole("link", { name: "Standings" }).click();
    }

    await page.goto(`${start}#agent=${names[1]}`);
    assert.deepEqual(await page.locator("#forfeits h3").allTextContents(), ["Crash: 6 games"]);
    assert.deepEqual(await page.locator("#forfeits pre").allTextContents(), ["exit", TRACEBACK]);
    await page.setViewportSize({ width: 360, height: 740 });
    await audit(page);
    await page.getByRole("link", { name: "Replay its forfeits" }).click();
    assert.equal(await page.locator(".games li").count(), 6);
    await page.goto(`${start}#agent=broken`);
    assert.equal(await page.locator("#not-loaded pre").textContent(), error);
    for (const bad of ["agent=%E0%A4", "agent=", "x y", "games?game=99", "games?agent=nobody"]) {
      await page.goto(`${start}#${bad}`);
      assert.equal(await title(), "This link leads nowhere");
    }
    await audit(page);
    assert.equal(await page.locator("img").count(), 0);
    assert.deepEqual(faults, []);
  });

  it("returns from a game to the list", async () => {
    const agents = [{ type: "random" }, { type: "greedy" }];
    const { page, games } = await open({ name: "back", games: 30, agents });
    await page.setViewportSize({ width: 360, height: 740 });
    await page.getByRole("button", { name: "Later games" }).click();
    const row = page.locator(".games button").nth(1);
    await row.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const top = await page.evaluate(() => window.scrollY);
    await row.click();
    await page.keyboard.press("ArrowDown");
    const link = page.url();
    const board = await page.locator(".diagram").boundingBox();
    assert(board.y >= 0 && board.y + board.height <= 740);
    assert.equal(await page.locator(".numbers").textContent(), "1234567");
    await page.goBack();
    await page.waitForFunction((wanted) => window.scrollY === wanted, top);
    assert.equal(await page.locator(".games :focus small").first().textContent(), "15");
    await page.goto("about:blank");
    await page.goto(link);
    assert.equal(await page.locator(".replay code").textContent(), games[14].moves);
  });

  it("tells long names apart, on a phone too", async () => {
    const ends = ["2026_connectx_alice", "2026_connectx_alice2", "2026_connectx_bob"];
    const names = [
      ...[...ends, "2025_connectx_bob"].map((end) => `submission_${end}`),
      ...["a", "b"].map((middle) => `${"x".repeat(40)}${middle}${"x".repeat(40)}`),
    ];
    const agents = names.map((name) => ({ name, type: "random" }));
    const { page } = await open({ name: "alike", games: 2, agents });
    for (const width of [360, 1280]) {
      await page.setViewportSize({ width, height: 740 });
      // Each name, with those of its letters that no box around them cuts off.
      const seen = await page.locator(".name").evaluateAll((elements) =>
        elements.map((name) => {
          const walker = document.createTreeWalker(name, window.NodeFilter.SHOW_TEXT);
          const range = document.createRange();
          let letters = "";
          for (let node = walker.nextNode(); node; node = walker.nextNode()) {
            const boxes = [node.parentElement, name.closest("th, button, .card")];
            const edge = Math.min(...boxes.map((box) => box.getBoundingClientRect().right));
            for (let n = 0; n < node.length; n += 1) {
              range.setStart(node, n);
              range.setEnd(node, n + 1);
              if (range.getBoundingClientRect().right <= edge + 1) letters += node.data[n];
            }
          }
          return [letters, name.textContent];
        }),
      );
      const meant = new Map(seen);
      assert.deepEqual(new Set(meant.values()), new Set(names));
      for (const [letters, name] of seen) assert.equal(meant.get(letters), name);
      await audit(page);
    }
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
