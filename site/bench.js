// Times the solver in Chromium against the native one. scripts/bench-site builds both and runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { Host } from "../tests/web/host.js";
import { launchBrowser, PROGRAM } from "../tests/web/visit.js";

const ROUNDS = 3;
const MOST_TIMES_AS_LONG = 3;
const TABLE_BYTES = 48 << 20; // As the site's coach has.

/** @param {string} path */
const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/**
 * @typedef {{name: string, shape: number[], positions: string[]}} Work
 * @typedef {{score: number, nodes: number, seconds: number}} Solution
 */

/**
 * @param {string} board Such as 7x6k4, or a file of positions that is named so.
 * @returns {Work}
 */
function workOf(board) {
  const found = board.match(/(\d+)x(\d+)k(\d+)(\.txt)?$/);
  assert(found, `${board} is neither a board such as 7x6k4 nor a file such as 7x6k4.txt`);
  const lines = found[4] ? readFileSync(board, "utf8").trim().split("\n") : ["start"];
  const positions = lines.map((line) => line.split(" ")[0]);
  const name = `${found[0].replace(".txt", "")}, ${found[4] ? `${lines.length} positions` : "empty"}`;
  return { name, shape: found.slice(1, 4).map(Number), positions };
}

/**
 * @param {Work} work
 * @returns {Solution[]}
 */
function solveNatively({ shape: [width, height, k], positions }) {
  const flags = `--json --no-book --threads 1 --memory ${TABLE_BYTES >> 20}M`;
  const words = `solve ${flags} --board ${width}x${height} -k ${k}`.split(" ");
  const output = execFileSync(PROGRAM, words, { input: positions.join("\n"), encoding: "utf8" });
  return JSON.parse(`[${output.trim().replaceAll("\n", ",")}]`);
}

/**
 * The work is done twice, with fresh tables, so that the browser has optimised the code.
 * @param {Work} work
 * @returns {Promise<Solution[]>}
 */
async function solveInBrowser({ shape, positions }) {
  const context = await browser.newContext();
  const page = await context.newPage();
  await page.goto(`${home}web/wasm.js`);
  const answer = await page.evaluate(
    async (values) => {
      const { Wasm } = await import("/web/wasm.js");
      const bytes = await (await fetch("/built/bench.wasm")).arrayBuffer();
      const module = await WebAssembly.compile(bytes);
      const solve = async () => (await new Wasm(112).load(module)).call("bench_solve", ...values);
      await solve();
      return solve();
    },
    [...shape, TABLE_BYTES, positions.join("\n")],
  );
  await context.close();
  return JSON.parse(answer).solutions;
}

/** @param {Solution[][]} runs */
function medianSeconds(runs) {
  const totals = runs.map((run) => run.reduce((sum, { seconds }) => sum + seconds, 0));
  return totals.sort((a, b) => a - b)[totals.length >> 1];
}

/** @param {Solution[]} run */
const results = (run) => run.map(({ score, nodes }) => [score, nodes]);

/** @param {string[]} cells */
function printRow(name, ...cells) {
  console.log(name.padEnd(26) + cells.map((cell) => cell.padStart(10)).join(""));
}

const works = process.argv.slice(2).map(workOf);
const host = new Host({ "/web/": inProject("web/site"), "/built/": inProject("build-wasm/site") });
const home = await host.start();
const browser = await launchBrowser();
printRow("", "native", "browser", "ratio");
for (const work of works) {
  const [native, inBrowser] = [[], []];
  for (let round = 0; round < ROUNDS; round += 1) {
    native.push(solveNatively(work));
    inBrowser.push(await solveInBrowser(work));
    assert.deepEqual(results(inBrowser[round]), results(native[round]), "the searches differ");
  }
  const times = [native, inBrowser].map(medianSeconds);
  const ratio = times[1] / times[0];
  printRow(work.name, ...times.map((time) => `${time.toFixed(2)} s`), ratio.toFixed(2));
  if (ratio > MOST_TIMES_AS_LONG) process.exitCode = 1;
}
await browser.close();
host.stop();
