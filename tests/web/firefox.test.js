// The main jobs in Firefox.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";

import { launchFirefox, Visit } from "./visit.js";

describe("in Firefox", () => {
  const visit = new Visit();
  let browser;
  before(async () => {
    browser = await launchFirefox();
    await visit.open(browser, { permissions: undefined, serviceWorkers: "allow" });
  });
  after(async () => {
    await visit.close();
    await browser.close();
    assert.deepEqual(visit.faults, []);
  });

  it("plays the computer, with a hint, through a reload", async () => {
    await visit.arrive("Ada");
    await visit.start({ level: -1 });
    await visit.click("Hint");
    await visit.sees("Ada, try column 4");
    await visit.column(4).click({ force: true });
    await visit.checkers(2);
    await visit.page.reload();
    await visit.checkers(2);
    await visit.click("Undo");
    await visit.checkers(0);
  });

  it("values the columns, counts a game and reviews it", async () => {
    await visit.click("New game");
    await visit.start({ guest: "Bo" });
    await visit.drop(4, 4, 5, 5);
    await visit.page.getByLabel("Show what each column is worth").check();
    await visit.page.getByRole("button", { name: /Column 3: .*win in 2/ }).waitFor();
    await visit.drop(3, 2, 6);
    await visit.sees("Won 1 of 1");
    await visit.click("Review");
    await visit.sees("Turning point");
  });

  it("analyses a pasted position, which on the site needs no host", async () => {
    if (visit.standalone) {
      await visit.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
      await visit.stopServer();
      await visit.page.reload();
    }
    await visit.click("Analysis");
    await visit.page.getByText("Paste a position").click();
    await visit.page.getByLabel("Position", { exact: true }).fill("1. d1 d2 2. e1 e2");
    await visit.click("Show it");
    await visit.page.getByRole("button", { name: /Column 3: .*win in/ }).waitFor();
  });
});
