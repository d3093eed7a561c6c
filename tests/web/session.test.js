// Names, leaving and starting again, and what the command line offers.

import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { digits, scenes } from "./scenes.js";
import { NEEDS_PROGRAM } from "./visit.js";

async function restart(visit, ...flags) {
  await visit.stopServer();
  visit.flags = flags;
  await visit.startServer();
  visit.page = await visit.newTab();
  return visit.page;
}

scenes("a session", (scene) => {
  scene("asks before it gives a game up, and has a way back after Leave", async (visit, page) => {
    await visit.twoPeople();
    await visit.drop(4, 4);
    await visit.click("New game");
    const refused = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
    await visit.click("Start the game");
    await refused;
    await visit.click("Back to the game in progress");
    await visit.checkers(2);

    await visit.click("Leave");
    await visit.sees("Carry on as Ada");
    await page.reload();
    await visit.sees("Start afresh");
    await visit.click("Carry on as Ada");
    await visit.checkers(2);

    await visit.click("New game");
    page.once("dialog", (dialog) => dialog.accept());
    await visit.start({ guest: "Bo" });
    await visit.checkers(0);
  });

  scene("keeps one tally for a person, whose name can be mended", async (visit, page) => {
    await page.getByLabel("What is your name?").fill("x".repeat(25));
    await visit.click("Let's play");
    await visit.sees("A name can have 24 characters");
    await visit.arrive("Ada");
    for (const guest of ["Bob", "bob", "Bbo"]) {
      await visit.start({ guest, second: true });
      await visit.drop(...digits("1212121"));
      if (guest !== "Bbo") await visit.click("Play again");
    }
    await visit.click("Ada: change the name");
    await page.getByLabel("Your name").fill("Adah");
    await page.getByLabel("Their name").fill("Bob");
    await visit.audit();
    await page.keyboard.press("Enter");
    await visit.sees("Won 3 of 3");
    await visit.click("Leave");
    await visit.sees("Adah, you won 0 out of 3 games.");
    assert.equal(await visit.count(".score"), 2);
  });

  scene(
    "says beside the fields what is wrong with a board",
    async (visit, page) => {
      await visit.arrive("Ada");
      await page.getByText("More options").click();
      await page.getByLabel("Columns").fill("26");
      await page.getByLabel("Rows").fill("26");
      await visit.click("Start the game");
      await visit.sees("With 26 columns, a board has 1 to 18 rows.");
      await page.locator("[aria-invalid=true]:focus").waitFor();
      const { y, height } = await page.locator("#shape-advice").boundingBox();
      assert(y > 0 && y + height <= 720);
      for (const [label, value] of [
        ["Columns", "4"],
        ["Rows", "4"],
        ["In a row", "5"],
      ]) {
        await page.getByLabel(label).fill(value);
      }
      await visit.sees("Nobody can get 5 in a row");
      await visit.audit();
    },
    { viewport: { width: 390, height: 720 } },
  );

  scene(
    "offers the command line's board beside a kept game",
    async (visit) => {
      await visit.twoPeople();
      await visit.drop(4);
      const page = await restart(visit, "--board", "9x7");
      assert.equal(await page.getByLabel("Columns").inputValue(), "9");
      await visit.click("Back to the game in progress");
      await visit.checkers(1);
    },
    NEEDS_PROGRAM,
  );

  scene(
    "plays one's own bot from a position, and outlasts its crash",
    async (visit) => {
      const [bot, poison] = [join(visit.folder, "bot.py"), join(visit.folder, "poison")];
      writeFileSync(poison, "");
      writeFileSync(
        bot,
        `import os
def act(observation, configuration):
    if os.path.exists(${JSON.stringify(poison)}):
        raise ValueError("<b>no idea</b>")
    return 6
`,
      );
      const page = await restart(visit, "--opponent", bot, "--from", "4453");
      await visit.arrive("Ada");
      await visit.audit();
      await visit.click("Start the game");
      await visit.checkers(4);
      await visit.drop(1);
      await visit.sees("ValueError: <b>no idea</b>");
      await visit.audit();
      await page.reload();
      await visit.checkers(5);
      rmSync(poison);
      await visit.click("Ask it again");
      await visit.checkers(6);
      assert.equal(await page.locator(".mark.last").getAttribute("data-cell"), "6,0");
      await visit.click("Hint");
      await visit.sees("Ada, try column");
    },
    NEEDS_PROGRAM,
  );
});
