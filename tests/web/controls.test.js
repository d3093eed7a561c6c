// Small screens, and playing by keyboard alone.

import assert from "node:assert/strict";

import { digits, scenes } from "./scenes.js";

// The column where the next checker hovers, which must be the one that has the focus.
async function aimed(page) {
  const focused = await page.locator(".column:focus .number").textContent();
  assert.equal(
    parseInt(await page.locator(".ghost").getAttribute("data-cell")) + 1,
    Number(focused),
  );
  return Number(focused);
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

scenes("the controls", (scene) => {
  for (const width of [390, 320]) {
    scene(
      `fit on a phone of ${width}x720 with the board`,
      async (visit, page) => {
        const fits = async (selector) => {
          const bottom = await page
            .locator(selector)
            .evaluate((each) => each.getBoundingClientRect().bottom + scrollY);
          assert(bottom <= 720, `${selector} ends at ${bottom}`);
          assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
        };
        await visit.twoPeople();
        await fits(".links");
        await page.getByLabel("Show what each column is worth").check();
        await fits(".links");
        await visit.drop(...digits("1212121"));
        await fits(".ending");
        await visit.click("Review");
        await visit.sees("Turning point");
        await fits(".steps");
        await visit.click("Analyse");
        await visit.sees("Ada against Bo");
        await fits(".steps");
      },
      { viewport: { width, height: 720 } },
    );
  }

  scene(
    "fit on a phone on its side",
    async (visit, page) => {
      await visit.twoPeople();
      await visit.drop(...digits("44"));
      const { y, height } = await page.locator(".controls").boundingBox();
      assert(y >= 0 && y + height <= 390, `they end at ${y + height}`);
    },
    { viewport: { width: 720, height: 390 } },
  );

  scene("aim where the focus is, whatever the mouse and the buttons do", async (visit, page) => {
    await visit.twoPeople({ Columns: 12, Rows: 10, "In a row": 5 });
    await press(page, "1", "ArrowRight", "2");
    assert.equal(await aimed(page), 2);
    await visit.column(7).hover();
    assert.equal(await aimed(page), 7);
    await press(page, "ArrowRight", "Enter");
    await visit.checkers(1);
    assert.equal(await aimed(page), 8);
    await page.mouse.move(0, 0);
    assert.equal(await aimed(page), 8);

    await visit.click("Undo");
    await visit.checkers(0);
    await press(page, "ArrowLeft");
    assert.equal(await aimed(page), 7);
    for (const [ply, column] of [12, 1, 12, 1, 12, 1, 12, 1, 12].entries()) {
      await press(page, ...`${column}`);
      assert.equal(await aimed(page), column);
      await press(page, "Enter");
      await visit.checkers(ply + 1);
    }
    await visit.sees("Ada, you win");
    await press(page, "u");
    await visit.checkers(8);
    assert.equal(await aimed(page), 1);
  });
});
