// Whole games in Chromium, by clicks and keys.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { digits, scenes } from "./scenes.js";
import { NEEDS_PROGRAM } from "./visit.js";

const PHONE = { viewport: { width: 360, height: 740 } };

scenes("the page", (scene) => {
  scene(
    "takes two people from their names to the tally, on a phone",
    async (visit, page) => {
      const name = '<b>Zoë & "Bo"</b>';
      await page.getByLabel("What is your name?").fill(name);
      await visit.audit();
      await visit.click("Let's play");
      await visit.sees(`${name}, here are the rules.`);
      assert.equal(await visit.count("figure .board"), 5);
      assert.equal(await visit.count("figure .mark.win"), 16);
      await visit.audit();
      await visit.click("Got it");
      await visit.sees(`${name}, who will you play?`);
      const tops = await page
        .locator(".level .tile")
        .evaluateAll((tiles) => tiles.map((tile) => tile.offsetTop));
      assert.equal(
        tops.length % tops.filter((top) => top === tops[0]).length,
        0,
        "a ragged row of levels",
      );
      await visit.audit();
      await visit.start({ guest: "Cy" });
      await visit.drop(...digits("1122335566774"));
      await visit.sees(`${name}, you win`);
      assert.equal(await visit.count(".mark.win"), 7);
      await visit.column(4).click({ force: true });
      await visit.audit();
      assert.equal(await visit.count(".checker"), 13);

      await visit.click("Play again");
      await visit.start({ guest: "Cy", second: true });
      await visit.drop(...digits("1212121"));
      await visit.sees("Cy, you win");
      await visit.click("Leave");
      await visit.sees(`${name}, you won 1 out of 2 games.`);
      await visit.audit();
      await visit.stopServer();
      assert(visit.standalone || visit.printed.includes(`${name}, you won 1 out of 2 games.`));
    },
    PHONE,
  );

  scene("ends a full board as a tie, and refuses a full column", async (visit) => {
    await visit.twoPeople();
    await visit.drop(...digits("121212212121"));
    await visit.column(1).click({ force: true });
    await visit.sees("Ada, column 1 is full");
    await visit.drop(...digits("343434434343565656656565777777"));
    await visit.sees("it is a tie");
    assert.equal(await visit.count(".mark.win"), 0);
  });

  scene("wins by following the hints", async (visit, page) => {
    await visit.arrive("Ada");
    await visit.start({ level: 1 });
    await visit.playOut(async () => {
      await visit.click("Hint");
      await visit.sees("Ada, try column");
      return visit.column(parseInt(await page.locator(".mark.good").getAttribute("data-cell")) + 1);
    });
    await visit.sees("Ada, you win");
    await visit.sees("Won 1 of 1");
  });

  scene("loses to the strongest level, which undo can interrupt", async (visit, page) => {
    await visit.arrive("Ada");
    await visit.start({ level: -1 });
    // The reply is held back, so that the clicks are sure to come while the computer thinks.
    const reply = await visit.hold("reply");
    await visit.drop(4);
    await reply.asked;
    await visit.column(2).click({ force: true });
    await visit.click("Undo");
    await visit.checkers(0);
    await reply.release();
    await visit.column(1).click();
    await visit.checkers(2);
    await visit.click("Undo");
    await visit.checkers(0);
    await visit.click("Redo");
    await visit.checkers(2);
    await visit.playOut(() => page.locator(".column[aria-disabled=false]").first());
    await visit.sees("Ada, the computer wins");
    await visit.sees("Won 0 of 1");
  });

  scene(
    "lets one checker fall for a double click, and keeps the earlier ones",
    async (visit, page) => {
      await visit.twoPeople();
      await visit.drop(4, 4, 5);
      const earlier = await page.locator(".checker").elementHandles();
      await visit.column(4).hover({ position: { x: 10, y: 10 } });
      assert.equal(await page.locator(".ghost").getAttribute("data-cell"), "3,2");
      // A busy machine may draw no frame during the fall, so it is noted as it starts.
      await page.evaluate(() =>
        new MutationObserver(() => {
          window.fell ||= document.querySelectorAll(".checker .face")[3]?.getAnimations().length;
        }).observe(document.body, { childList: true, subtree: true }),
      );
      await visit.column(4).dblclick({ delay: 60, position: { x: 10, y: 10 } });
      await page.waitForFunction(() => window.fell);
      await visit.drop(1);
      assert.equal(await page.locator(".mark.last").getAttribute("data-cell"), "0,0");
      await visit.sees("Bo, it is your move");
      for (const checker of earlier)
        assert(await checker.evaluate((element) => element.isConnected));
      assert.equal(earlier.length, 3);
    },
    { reducedMotion: "no-preference" },
  );

  scene(
    "is played by keys, spoken, and undone in column 12",
    async (visit, page) => {
      await visit.twoPeople({ Columns: 12, Rows: 5, "In a row": 5 });
      const script = [["1", "2", "Enter"], ["ArrowLeft", "Space"], ["u"], ["u"], ["r"]];
      for (const [step, keys] of script.entries()) {
        for (const key of keys) await page.keyboard.press(key);
        await visit.checkers([1, 2, 1, 0, 1][step]);
      }
      await page.keyboard.press("b");
      const spoken = await page.getByRole("log").textContent();
      assert.match(spoken, /Red is in column 12, row 1\./);
      assert.match(spoken, /Column 11: empty\. Column 12: from the bottom red/);
      assert.equal(await page.getByRole("cell", { name: "red" }).count(), 1);
      await page.keyboard.press("v");
      await page.getByRole("button", { name: /Column 6: .*unproven/ }).waitFor();
      await visit.audit();
    },
    PHONE,
  );

  scene("carries on through a reload, a second tab and a restart", async (visit, page) => {
    await visit.twoPeople();
    await visit.drop(...digits("1212121"));
    await visit.click("Play again");
    await visit.start({ guest: "Bo" });
    await visit.drop(4, 4);
    await page.reload();
    await visit.checkers(2);
    const other = await visit.newTab();
    await other.locator(".column").first().click();
    await visit.checkers(3);
    if (!visit.standalone) {
      await visit.stopServer();
      await visit.sees("Ada, the game's server has stopped");
      await visit.startServer();
      await page.locator("#trouble p").waitFor({ state: "detached" });
    }
    await visit.drop(5);
    await visit.checkers(4, other);
    await visit.sees("Won 1 of 1");
    await visit.click("Leave");
    await visit.sees("Ada, you won 1 out of 1 game.");
  });

  scene(
    "leaves the coach time to think when another tab cuts its answers short",
    async (visit, page) => {
      const asked = [];
      const again = new Promise((resolve) =>
        page.route("**/values", (route) => {
          if (asked.push(performance.now()) === 4) resolve();
          return route.fulfill({ json: { columns: [], complete: false, round_milliseconds: 800 } });
        }),
      );
      await visit.click("Analysis");
      await again;
      assert(asked[3] - asked[0] > 1200);
    },
    NEEDS_PROGRAM,
  );

  scene(
    "takes capital keys, names a full column and reopens a file, in analysis",
    async (visit, page) => {
      await visit.click("Analysis");
      await visit.sees("Red to move");
      await page.keyboard.press("V");
      await page.locator(".stage:not(.valued)").waitFor();
      for (let count = 1; count <= 6; count += 1) {
        await page.keyboard.press("1");
        await visit.checkers(count);
      }
      await page.keyboard.press("1");
      await visit.sees("Column 1 is full");
      await page.keyboard.press("U");
      await visit.checkers(5);

      const [download] = await Promise.all([
        page.waitForEvent("download"),
        visit.click("Save game"),
      ]);
      await page.getByText("Open a game").click();
      for (let round = 0; round < 2; round += 1) {
        await visit.click("Clear");
        await visit.checkers(0);
        const [chooser] = await Promise.all([
          page.waitForEvent("filechooser"),
          page.getByLabel("A saved game").click(),
        ]);
        // A browser reports no change if the file chosen is the one that the field still holds.
        assert.equal(await chooser.element().inputValue(), "");
        await chooser.setFiles(await download.path());
        await visit.checkers(6);
      }
    },
  );

  scene("reviews a game, and tries again from its turning point", async (visit, page) => {
    await visit.twoPeople();
    await visit.drop(...digits("4455"));
    await page.getByLabel("Show what each column is worth").check();
    await page.getByRole("button", { name: /Column 3: .*win in 2/ }).waitFor();
    await visit.drop(...digits("12617"));
    await visit.click("Review");
    await visit.sees("Turning point");
    assert.equal(await visit.count(".graph .bar"), 10);
    await page.locator(".graph .slot").nth(8).click();
    await visit.checkers(8);
    await page.locator(".moves .wrong").last().click();
    await page.locator(".mark.good").waitFor();
    const ply = await visit.count(".checker");
    await visit.audit();
    await visit.click(/Better:/);
    await visit.click("Next move");
    await visit.checkers(ply + 1);
    await visit.click("Back to the game");
    await visit.click("Try again from here");
    await visit.sees("it is your move");
    await visit.checkers(ply - 1);
  });

  scene(
    "analyses: pastes, branches, copies, saves and opens",
    async (visit, page) => {
      await visit.click("Analysis");
      await page.getByText("Paste a position").click();
      await page.getByLabel("Position", { exact: true }).fill("4444444");
      await visit.click("Show it");
      await visit.sees(/full/);
      await page.getByLabel("Position", { exact: true }).fill("1. d1 d2 2. e1 c1");
      await visit.click("Show it");
      await visit.checkers(4);
      await page.keyboard.press("u");
      await visit.checkers(3);
      await visit.drop(5, 3, 7);
      await page.keyboard.press("ArrowLeft");
      await visit.checkers(5);
      await visit.click("Copy moves");
      await visit.sees("Copied");
      assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "44553");
      await page.reload();
      await visit.click("Main line");
      await visit.checkers(4);

      const saved = await visit.saved();
      assert.match(saved, /"moves":"4453"/);
      const game = {
        id: 7,
        first: "deep",
        second: "tree",
        opening: "12",
        moves: "1212121",
        result: "first",
        reason: "line",
      };
      const file = join(visit.folder, "games.jsonl");
      writeFileSync(file, `${saved}${JSON.stringify(game)}\n`);
      await page.getByText("Open a game").click();
      await page.getByLabel("A saved game").setInputFiles(file);
      await page.getByRole("combobox").selectOption("7. deep – tree: deep won");
      await visit.sees("Red has won");
      await visit.audit();
      await visit.click("Review");
      await visit.sees("deep is winning");

      // A few megabytes, as Windows PowerShell saves them.
      const episode = {
        configuration: { columns: 5, rows: 4, inarow: 3 },
        info: { TeamNames: ["<b>one</b>", "two"] },
        logs: "x".repeat(2 << 20),
        steps: [0, 0, 1, 0, 1, 4, 1].map((action, step) =>
          [1, 0].map((parity) => ({ action: step % 2 === parity ? action : 0 })),
        ),
      };
      writeFileSync(file, `\ufeff${JSON.stringify(episode, null, 1)}`, "utf16le");
      await page.getByText("Back to the analysis").click();
      await page.getByLabel("Kaggle episode").setInputFiles(file);
      await visit.sees("Black has won");
      await visit.click("Review");
      await visit.sees("Move 5 · <b>one</b>");
      await visit.sees("A missed win");
    },
    PHONE,
  );
});
