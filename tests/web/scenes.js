// A group of tests that share a browser, each with a visit of its own.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";

import { launchBrowser, Visit } from "./visit.js";

export const digits = (text) => [...text].map(Number);

// `define` gets a function that adds a test. That takes a name, a body, and the options of the
// browser's context, among which `skip` is the test's, `flags` are the program's, and `prepare`
// gets the visit before its first page loads.
export function scenes(title, define) {
  describe(title, { concurrency: 2 }, () => {
    let browser;
    before(async () => (browser = await launchBrowser()));
    after(() => browser.close());
    define((name, body, { skip, flags = [], prepare, ...options } = {}) =>
      it(name, { skip }, async () => {
        const visit = new Visit();
        visit.flags = flags;
        try {
          await visit.open(browser, options, prepare);
          await body(visit, visit.page);
          assert.deepEqual(visit.faults, []);
        } finally {
          await visit.close();
        }
      }));
  });
}
