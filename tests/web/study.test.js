// The analysis board: its lines, files of games, pasted boards and links.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { digits, scenes } from "./scenes.js";

const GRID = ".......\n.......\n.......\n.......\n...O...\n...XX..";
const LONG_NAME = "a-bot-with-a-name-of-more-than-forty-letters";

const lines = (page) => page.locator(".branches button").allTextContents();

scenes("the analysis", (scene) => {
  scene("keeps its lines through a review, and has a way back after Clear", async (visit, page) => {
    await visit.click("Analysis");
    await visit.paste("445512617");
    await visit.checkers(9);
    await page.keyboard.press("ArrowLeft");
    await visit.checkers(8);
    await visit.drop(2, 2);
    await visit.click("Main line");
    await visit.click("Review");
    await visit.sees("Turning point");
    await visit.click("Try again from here");
    await visit.sees("Red against Black");
    assert.deepEqual(await lines(page), ["Main line", "Move 9: 2 2"]);

    await visit.click("Review");
    await page.locator(".moves .wrong").first().click();
    await visit.click(/Better:/);
    await visit.sees("What follows column");
    const shown = await visit.count(".stage .checker");
    await visit.click("Back to the analysis");
    await visit.sees("Red against Black");
    await visit.checkers(shown);
    assert.equal((await lines(page)).length, 3);

    await visit.click("Clear");
    await visit.checkers(0);
    await visit.drop(1);
    await visit.click("Clear");
    await visit.click("Bring back the earlier lines");
    await visit.checkers(1);
    await visit.click("Bring back the earlier lines");
    await visit.checkers(shown);
    assert.equal((await lines(page)).length, 3);
  });

  scene("keeps a tournament's games in order, and each record whole", async (visit, page) => {
    await visit.click("Analysis");
    await visit.sees("Red to move");
    const [header] = (await visit.saved()).split("\n");
    const seats = { first: LONG_NAME, second: "tree", result: "first" };
    const forfeit = { id: 2, ...seats, opening: "121213", moves: "1212137", reason: "crash" };
    const games = [
      { id: 10, ...seats, opening: "", moves: "1212121", reason: "line" },
      { ...forfeit, detail: "it ran away" },
    ];
    const file = join(visit.folder, "games.jsonl");
    writeFileSync(file, [header, ...games.map((game) => JSON.stringify(game)), ""].join("\n"));
    await page.getByText("Open a game").click();
    await page.getByLabel("A saved game").setInputFiles(file);
    await visit.sees("tree crashed, and lost");
    const record = JSON.parse((await visit.saved()).split("\n")[1]);
    assert.deepEqual({ ...record, ...games[1] }, record);

    await visit.click("Review");
    await visit.sees("A missed win");
    // Move 6 left a column of three open, but it was given.
    assert.deepEqual(await page.locator(".moves .wrong").allTextContents(), ["7?"]);
    await visit.click("Back to the analysis");
    const list = page.getByRole("combobox");
    const titles = await list.getByRole("option").allTextContents();
    assert.deepEqual(
      titles.map((title) => parseInt(title)),
      [2, 10],
    );
    await list.focus();
    await page.keyboard.press("ArrowDown");
    await visit.sees("Red has won");
    await page.keyboard.press("ArrowLeft");
    await visit.checkers(6);
    assert.equal(await list.evaluate((element) => element.selectedIndex), 1);
  });

  scene("numbers the moves after a pasted grid, and has its own words", async (visit, page) => {
    await visit.click("Analysis");
    await visit.paste("3 0 3");
    await visit.sees("Turn on “Columns count from 0”");
    assert.doesNotMatch(await page.locator("main").textContent(), /--/);
    await visit.paste(GRID);
    await visit.checkers(3);
    await visit.drop(1, 3);
    await page.getByRole("button", { name: "Move 4: black, column 1" }).waitFor();
    await visit.click("Review");
    await visit.sees("Move 4 · Black");
    await visit.sees("turned on move 4");
  });

  scene("says so when the browser will not copy", async (visit, page) => {
    await visit.click("Analysis");
    await visit.paste("4453");
    await visit.checkers(4);
    await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error())));
    await visit.click("Copy moves");
    await page.getByText("did not allow copying").waitFor();
    assert.equal(await page.evaluate(() => document.activeElement.value), "4453");
    assert.equal(await page.getByText("Copied").count(), 0);
    await visit.audit();
  });

  scene("shares a position and a game as links, and refuses a bad one", async (visit, page) => {
    await visit.arrive("Zoë & <i>Co</i>");
    await visit.start({ guest: "Bo", shape: { Columns: 12, Rows: 5, "In a row": 5 } });
    await visit.drop(12, 1, 10);
    await visit.click("Analyse");
    await visit.click("Previous move");
    await visit.checkers(2);
    await visit.click("Share");
    const position = await page.getByLabel("Link to this position").inputValue();
    const game = await page.getByLabel("Link to the whole game").inputValue();
    await page.goto(game);
    await visit.sees("Zoë & <i>Co</i> against Bo · 12 columns, 5 rows, 5 in a row");
    await visit.checkers(3);
    await page.goto(position);
    await visit.sees("Red against Black · 12 columns");
    await visit.checkers(2);

    await page.goto(new URL("?pos=4444444", visit.url).href);
    await visit.sees(/This link does not work: .*full/);
    await visit.drop(...digits("5"));
  });

  scene("reads a pasted link on the link's own board", async (visit, page) => {
    await visit.click("Analysis");
    await page.getByText("Paste a position").click();
    const link = new URL("?pos=55&then=9,9&board=9x7&k=5", visit.url).href;
    await page.getByRole("textbox", { name: "Position" }).fill(link);
    await visit.click("Show it");
    await visit.checkers(4);
  });
});
