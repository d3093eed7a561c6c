// What only the site does: loading, storing, working offline, and sharing out the engine's work.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { scenes } from "./scenes.js";
import { SITE } from "./visit.js";

const OFFLINE = { serviceWorkers: "allow" };
const HARD = { shape: { width: 12, height: 10, k: 5 }, moves: [5, 6, 5, 6] };

const filesIn = (folder) => readdirSync(folder, { recursive: true }).filter((n) => n.includes("."));
const buildIn = (folder) => readdirSync(folder).find((name) => !name.includes("."));

// Gives the page a `send` that goes straight to its transport.
function exposeSend(page) {
  return page.evaluate(async () => {
    const main = document.querySelector("script[type=module]").src;
    const transport = await import(new URL("transport.js", main));
    window.send = (route, body) => transport.send(route, body && JSON.stringify(body));
  });
}

// For a test that is the transport's only user.
const withoutScreens = (visit) =>
  visit.context.route("**/main.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body: "" }),
  );

// Calls `use` in the page, with the shelf on which the session is stored.
function atShelf(page, use) {
  return page.evaluate(async (source) => {
    const done = (request) => new Promise((end) => (request.onsuccess = () => end(request.result)));
    const [{ name }] = await indexedDB.databases();
    const database = await done(indexedDB.open(name));
    return done(eval(source)(database.transaction("kept", "readwrite").objectStore("kept")));
  }, String(use));
}

function cachedBuilds(page) {
  return page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ").at(-1)));
}

// Writes the site again, from an engine that differs by an empty section.
function rebuild(folder, engine) {
  const old = join(folder, buildIn(folder));
  const wasm = readFileSync(join(old, "site/engine.wasm"));
  writeFileSync(engine, Buffer.concat([wasm, Buffer.from([0, 1, 0])]));
  const page = filesIn(old).filter((name) => !name.startsWith("site/"));
  const script = fileURLToPath(new URL("../../site/assemble.js", import.meta.url));
  execFileSync(process.execPath, [script, folder, engine, "index.html", ...page]);
}

async function twoPeople(visit, ...columns) {
  await visit.twoPeople();
  await visit.drop(...columns);
}

function holdEngine(visit) {
  const held = new Promise((release) => (visit.releaseEngine = release));
  visit.host.before = (path) => path.endsWith(".wasm") && held;
}

scenes("the site", (scene) => {
  it("is under 3 MB compressed", () => {
    const sizes = filesIn(SITE).map((name) => gzipSync(readFileSync(join(SITE, name))).length);
    assert(sizes.reduce((sum, size) => sum + size) < 3e6);
  });

  scene(
    "takes a name, and shows a kept game, while the engine is still on its way",
    async (visit, page) => {
      await visit.arrive("Ada");
      await visit.sees("he game is still loading");
      visit.releaseEngine();
      await visit.start({ guest: "Bo" });
      await visit.drop(4, 4);
      assert.equal(await visit.count("#trouble p"), 0);

      holdEngine(visit);
      await page.reload();
      await visit.checkers(2);
      await visit.column(3).click({ force: true });
      visit.releaseEngine();
      await visit.checkers(3);
    },
    { prepare: holdEngine },
  );

  scene("says so if the engine cannot load or dies, and keeps the game", async (visit, page) => {
    await twoPeople(visit, 4, 4);
    for (const worker of page.workers()) {
      await worker.evaluate(() => (TextEncoder.prototype.encode = undefined));
    }
    await visit.column(3).click({ force: true });
    await visit.sees("Ada, the game's engine has stopped. Reload the page");
    visit.host.before = (path) => assert(!path.endsWith(".wasm"));
    await page.goto(new URL("?pos=4453", visit.url).href);
    await visit.sees("he game could not be loaded");
    visit.host.before = () => {};
    await page.goto(visit.url.href);
    await visit.checkers(2);
  });

  scene(
    "answers while it thinks, and ends what is no longer wanted",
    async (_visit, page) => {
      await exposeSend(page);
      await page.evaluate(async ({ shape }) => {
        await send("name", { revision: 0, name: "Ada" });
        await send("start", { revision: 1, level: 8, host_side: "second", shape });
      }, HARD);
      // With these clocks a job would outlast the test, unless it is ended.
      for (const worker of page.workers().filter((each) => each.url().includes("job"))) {
        await worker.evaluate(() => {
          const now = performance.now.bind(performance);
          performance.now = () => now() / 1000;
        });
      }
      const events = await page.evaluate(async (position) => {
        const seen = [];
        const note = (name, sent) => sent.then(() => seen.push(name));
        const thinking = () => new Promise((end) => setTimeout(end, 300));
        const reply = send("reply", { revision: 2 });
        const review = note("older review", send("review", { position }));
        note("reply", reply);
        await thinking();
        await note("board", send("board", { position }));
        await note("change", send("name", { revision: 2, name: "Eve" }));
        const { code } = (await reply).answer;
        seen.push(code);
        const won = { shape: { width: 4, height: 4, k: 2 }, moves: [0, 3, 0] };
        await Promise.all([review, note("newer review", send("review", { position: won }))]);
        return seen;
      }, HARD);
      assert.deepEqual(events, [
        "board",
        "change",
        "reply",
        "stale",
        "older review",
        "newer review",
      ]);
    },
    { prepare: withoutScreens },
  );

  scene(
    "does its largest jobs within 256 MB",
    async (_visit, page) => {
      await page.evaluate(() => {
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (message) {
          if (message.setup) (window.limits ??= []).push(message.setup.mebibytes);
          postMessage.call(this, message);
        };
      });
      await exposeSend(page);
      const failures = await page.evaluate(async () => {
        const sent = [await send("name", { revision: 0, name: "Ada" })];
        const revision = async () => (await send("state")).answer.revision;
        // A board's tables are made when it is first asked about, even if the game is over.
        for (const [width, height] of [
          [7, 6],
          [22, 22],
          [4, 4],
          [26, 18],
        ]) {
          const position = { shape: { width, height, k: 3 }, moves: [0, 1, 0, 1, 0] };
          sent.push(await send("values", { position }));
        }
        const shape = { width: 22, height: 22, k: 6 };
        const start = { revision: await revision(), level: 8, host_side: "second", shape };
        sent.push(await send("start", start));
        const hint = send("hint", { position: { shape, moves: [] } });
        sent.push(await send("reply", { revision: await revision() }), await hint);
        sent.push(await send("puzzle", { shape, level: 1, seed: 1 }));

        const episode = {
          configuration: { columns: 7, rows: 6, inarow: 4 },
          steps: [[{ action: 0 }, { action: 0 }]],
          logs: Array(100_000).fill("x".repeat(120)),
        };
        sent.push(await send("open", { text: JSON.stringify(episode) }));
        return sent.filter(({ ok }) => !ok);
      });
      assert.deepEqual(failures, []);
      const limits = await page.evaluate(() => window.limits);
      assert.equal(limits.length, page.workers().length);
      assert(limits.reduce((sum, limit) => sum + limit) * 2 ** 20 < 256e6);
    },
    { prepare: withoutScreens },
  );

  scene(
    "takes each move once when two tabs race",
    async (visit, page) => {
      const tabs = [page, await visit.newTab()];
      const made = await Promise.all(
        tabs.map(async (tab, index) => {
          await exposeSend(tab);
          return tab.evaluate(async (name) => {
            let count = 0;
            for (let round = 0; round < 20; round += 1) {
              const { revision } = (await send("state")).answer;
              count += (await send("name", { revision, name })).ok;
            }
            return count;
          }, `Tab ${index}`);
        }),
      );
      for (const tab of tabs) {
        const { answer } = await tab.evaluate(() => send("state"));
        assert.equal(answer.revision, made[0] + made[1]);
      }
      assert(made[0] + made[1] >= 20);
    },
    { prepare: withoutScreens },
  );

  scene("sets aside a stored game that it cannot read", async (visit, page) => {
    await twoPeople(visit, 4);
    await atShelf(page, (shelf) => shelf.put({ saved: '{"version":99}' }, "session"));
    await page.reload();
    await visit.sees("cannot be read, so it was set aside");
    await twoPeople(visit, 4, 4);
    assert.equal(await visit.count("#trouble p"), 0);
    const [session, aside] = await atShelf(page, (shelf) => shelf.getAll());
    assert.match(session.saved, /Ada/);
    assert.deepEqual(aside, { saved: '{"version":99}' });
  });

  scene(
    "plays where storage is refused",
    async (visit) => {
      await visit.sees("will not store the game");
      await visit.arrive("Ada");
      await visit.start({ level: 1 });
      await visit.column(4).click();
      await visit.checkers(2);
    },
    {
      prepare: (visit) =>
        visit.context.route("**/store.js", async (route) => {
          const refuse = "IDBFactory.prototype.open = () => { throw new DOMException('no'); };";
          const response = await route.fetch();
          await route.fulfill({ response, body: refuse + (await response.text()) });
        }),
    },
  );

  scene(
    "works offline, links included, beside a copy of itself under another path",
    async (visit, page) => {
      await twoPeople(visit, 4, 4, 5);
      await page.evaluate(() => navigator.serviceWorker.ready);

      const inner = new URL("copy/", visit.url);
      visit.host.folders = { [inner.pathname]: SITE, ...visit.host.folders };
      const copy = await visit.context.newPage();
      await copy.goto(inner.href);
      await copy.getByLabel("What is your name?").fill("Eve");
      await copy.keyboard.press("Enter");
      await visit.sees("Eve, ", copy);
      await visit.until(async () => (await cachedBuilds(copy)).length === 2);

      await visit.stopServer();
      await page.goto(new URL("index.html?pos=4453", visit.url).href);
      await visit.checkers(4);
      await page.getByRole("button", { name: /Column 3: .*loss in/ }).waitFor();
      await page.goto(new URL("?pos=1111111", visit.url).href);
      await visit.sees("This link does not work");
      await visit.checkers(3);
      await visit.drop(5);
    },
    OFFLINE,
  );

  scene(
    "is replaced whole by a new build, and keeps the game",
    async (visit, page) => {
      await twoPeople(visit, 4, 4);
      await page.evaluate(() => navigator.serviceWorker.ready);
      const stillOpen = await visit.newTab();
      await visit.checkers(2, stillOpen);
      await exposeSend(stillOpen);
      await stillOpen.evaluate((position) => send("board", { position }), HARD);

      const folder = visit.host.folders[visit.url.pathname];
      rebuild(folder, join(visit.folder, "engine.wasm"));
      const build = buildIn(folder);
      assert.notEqual(build, buildIn(SITE));
      const buildsLoaded = () =>
        page.evaluate(() => {
          const names = performance.getEntriesByType("resource").map(({ name }) => name);
          return [...new Set(names.flatMap((name) => name.match(/(?<=\/)\w{12}(?=\/)/) ?? []))];
        });
      await page.reload();
      await visit.checkers(2);
      await visit.drop(5);
      assert.deepEqual(await buildsLoaded(), [build]);
      await visit.until(async () => String(await cachedBuilds(page)) === build);

      await visit.stopServer();
      await page.reload();
      await visit.checkers(3);
      await visit.drop(5);
      assert.deepEqual(await buildsLoaded(), [build]);
      await visit.checkers(4, stillOpen);
      await stillOpen.getByRole("button", { name: "Hint" }).click();
      await visit.sees("Ada, try column", stillOpen);
    },
    {
      ...OFFLINE,
      prepare(visit) {
        const folder = join(visit.folder, "site");
        cpSync(SITE, folder, { recursive: true });
        visit.host.folders[visit.url.pathname] = folder;
      },
    },
  );
});
