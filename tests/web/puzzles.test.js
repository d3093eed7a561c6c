// Puzzles in a real browser. The tests learn the right move as a player can: from the hints.

import assert from "node:assert/strict";

import { scenes } from "./scenes.js";

scenes("puzzles", (scene) => {
  const asked = (page) =>
    page.locator(".stage:not([inert]) [aria-disabled=false]").first().waitFor();
  const headline = (page) => page.locator("h1").textContent();

  // The headline that the key leads to.
  async function press(page, key) {
    const old = await headline(page);
    await page.keyboard.press(key);
    await page.waitForFunction((text) => document.querySelector("h1").textContent !== text, old);
    return headline(page);
  }

  async function hintedColumn(page) {
    await asked(page);
    for (;;) {
      const column = (await press(page, "h")).match(/^Try column (\d+)/)?.[1];
      if (column) return Number(column);
    }
  }

  async function solveByHints(page) {
    do await hintedColumn(page);
    while (!(await press(page, "Enter")).startsWith("Solved"));
  }

  async function controlsFit(page) {
    const { x, y, width, height } = await page.locator(".puzzle-controls").boundingBox();
    const window = page.viewportSize();
    assert(y + height <= window.height && x + width <= window.width);
  }

  scene("raises the level on a clean solve, and lowers it on a failure", async (visit, page) => {
    await visit.click("Puzzles");
    await visit.sees("Level 1 · 0 solved");
    // The same puzzle comes back after a reload, so what the hint gave away can be used unaided.
    const kept = await page.evaluate(() => JSON.stringify(localStorage));
    const column = await hintedColumn(page);
    await page.evaluate((text) => Object.assign(localStorage, JSON.parse(text)), kept);
    await page.reload();
    await asked(page);
    assert.match(await press(page, `${column}`), /^Solved/);
    await page.keyboard.press("Enter");
    await visit.sees("Level 2 · 1 solved");
    await page.reload();
    await visit.sees("Level 2 · 1 solved");
    await visit.click("Solution");
    await visit.click("Next puzzle");
    await visit.sees("Level 1 · 1 solved");

    await page.getByText("Board and kind of puzzle").click();
    await page.getByLabel("In a row").fill("9");
    await visit.click("Set a puzzle");
    await visit.sees("No puzzle was found");
    await page.getByLabel("In a row").fill("3");
    await visit.click("Set a puzzle");
    await visit.sees("Level 1 · 0 solved");
  });

  scene(
    "remembers the puzzle of the day as solved, on a narrow phone",
    async (visit, page) => {
      await page.clock.setFixedTime("2027-02-01T12:00:00");
      await visit.click("Puzzles");
      await visit.click("Puzzle of the day");
      await visit.sees("Puzzle of the day · Feb 1");
      await controlsFit(page);
      await visit.audit();
      await solveByHints(page);
      await controlsFit(page);
      await page.reload();
      await visit.sees("Feb 1 · solved");
    },
    { viewport: { width: 320, height: 568 } },
  );

  // The program and the site both run this. The count of nodes can sway the choice, so a change to
  // the solver's search may bring another puzzle.
  scene("has one puzzle of the day for everyone", async (visit, page) => {
    await page.clock.setFixedTime("2027-02-07T12:00:00");
    await page.goto(`${visit.url}#puzzles/daily`);
    await page.getByText("Board", { exact: true }).click();
    await page.getByLabel("In a row").fill("5");
    await visit.click("Set a puzzle");
    await visit.sees("5 in a row");
    const cells = await page.locator(".stage td").allTextContents();
    const drawn = cells.map((cell) => ({ red: "r", black: "b", empty: "." })[cell]).join("");
    assert.equal(
      `${await headline(page)} ${drawn}`,
      "Black to move. Find the one move that holds. ...b.r....b.rbrb.b.brbb.r.rrbrrb.brrbrr.rb",
    );
  });

  scene(
    "refutes a repeated mistake on the board, and comes back to the review",
    async (visit, page) => {
      await visit.twoPeople();
      await visit.drop(4, 4, 5, 5, 6, 7, 3);
      await visit.click("Review");
      await visit.click("Retry the mistakes");
      await visit.sees(/^Mistake 1 of \d/);
      const played = (await page.getByText("In the game,").textContent()).match(/\d+/)[0];
      const checkers = await visit.count(".stage .checker");
      assert.match(await press(page, played), /^Column \d (loses|lets the win slip): \w+ answers/);
      await visit.checkers(checkers + 2);
      await page.keyboard.press("ArrowRight");
      await visit.checkers(checkers + 3);
      await controlsFit(page);
      await visit.audit();
      await page.keyboard.press("Enter");
      await visit.checkers(checkers);
      for (let last = false; !last;) {
        await solveByHints(page);
        last = await page.getByRole("button", { name: "Back to the review" }).isVisible();
        await page.keyboard.press("Enter");
      }
      await visit.sees("the game turned on move");
    },
    { viewport: { width: 390, height: 720 } },
  );

  scene("retries a mistake that was made on a pasted board", async (visit, page) => {
    await page.goto(`${visit.url}#analysis`);
    await visit.paste("7/7/7/7/3y3/3rr2");
    await visit.checkers(3);
    await visit.drop(5, 6, 7, 3);
    await visit.click("Review");
    await visit.click("Retry the mistakes");
    await visit.sees("In the game, black played column 5.");
    await visit.checkers(3);
    assert.match(await press(page, "5"), /^Column 5 loses/);
    await page.getByRole("button", { name: "Move 4: black, column 5" }).waitFor();
    await page.keyboard.press("t");
    await solveByHints(page);
    await visit.click("Back to the review");
    await visit.sees(/turned on move 4/);
  });
});
