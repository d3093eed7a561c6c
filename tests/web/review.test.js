// The review's reasons, as the board draws them. Each game is a pasted ending, so it is soon proven.

import assert from "node:assert/strict";

import { scenes } from "./scenes.js";

// The board that these moves lead to, as a grid.
function gridOf(moves, width = 7, height = 6) {
  const columns = Array.from({ length: width }, () => []);
  [...moves].forEach((column, ply) => columns[column - 1].push(ply % 2 === 0 ? "X" : "O"));
  const row = (index) => columns.map((column) => column[index] ?? ".").join("");
  return Array.from({ length: height }, (_, index) => row(height - 1 - index)).join("\n");
}

async function reviewAfter(visit, moves, ...columns) {
  await visit.click("Analysis");
  await visit.paste(gridOf(moves));
  await visit.checkers(moves.length);
  await visit.drop(...columns);
  await visit.click("Review");
}

const cells = (page, kind) =>
  page.locator(`.stage .mark.${kind}`).evaluateAll((marks) => marks.map((m) => m.dataset.cell));

scenes("the review", (scene) => {
  scene("draws a waiting game, with the rows' numbers and a key", async (visit, page) => {
    await reviewAfter(visit, "3663663342274441374431", 6);
    await visit.sees("the game turned on move 23");
    await visit.sees("Running out of moves");
    assert.deepEqual(await cells(page, "threat"), ["4,1"]);
    assert.deepEqual(await cells(page, "shunned"), ["4,0"]);
    assert.deepEqual(await page.locator(".mark.rank").allTextContents(), [..."123456"]);
    await visit.sees("red dare not play here");
    await visit.audit();
    await visit.click("Previous move");
    await visit.checkers(22);
    assert.equal(await visit.count(".mark.rank, .key"), 0);
  });

  scene("numbers the moves of a run of threats", async (visit, page) => {
    await reviewAfter(visit, "5255544254444131", 1);
    await visit.sees("A run of threats allowed");
    assert.deepEqual(await page.locator(".stage .mark .step").allTextContents(), [..."123"]);
  });

  scene("mentions a missed block in a game that was lost already", async (visit, page) => {
    await reviewAfter(visit, "44553", 7);
    await visit.sees("no move changed the result");
    assert.equal(await visit.count(".graph .slip.minor"), 1);
    await visit.sees("the game was lost already");
    assert.deepEqual(await cells(page, "bad"), ["6,0"]);
    assert.deepEqual(await cells(page, "good"), ["1,0"]);
  });
});
