// Writes the site: node assemble.js FOLDER ENGINE.wasm PAGE_FILE...
//
// All but index.html and the service worker go into a folder that is named by their hash. So no
// cache, the browser's or the host's, can mix the files of two builds.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { Engine } from "../web/site/engine.js";

const [folder, enginePath, ...pageFiles] = process.argv.slice(2);
const web = new URL("../web/", import.meta.url);

const siteFiles = readdirSync(new URL("site", web))
  .filter((name) => name.endsWith(".js"))
  .map((name) => `site/${name}`);
/** @type {Map<string, Buffer | string>} */
const files = new Map(
  [...pageFiles, ...siteFiles].sort().map((name) => [name, readFileSync(new URL(name, web))]),
);

const wasm = readFileSync(enginePath);
const engine = await Engine.start({
  module: await WebAssembly.compile(wasm),
  mebibytes: 16,
  seed: 0,
});
files.set("site/engine.wasm", wasm);
files.set("site/first-state.json", JSON.stringify(engine.state().answer));
files.set("transport.js", 'export * from "./site/transport.js";\n');

const hash = createHash("sha256");
for (const [name, content] of files) hash.update(`${name} ${content.length}\n`).update(content);
const build = hash.digest("hex").slice(0, 12);

/** @param {string} name Of a file that goes to the top instead. */
function take(name) {
  const text = String(files.get(name));
  files.delete(name);
  return text;
}

/**
 * @param {string} name
 * @param {Buffer | string} content
 */
function write(name, content) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
}

const worker = take("site/service-worker.js");
// Without these, each level of imports would cost the first screen a round trip.
const preloads = [...files.keys()]
  .filter((name) => name.endsWith(".js"))
  .map((name) => `  <link rel="modulepreload" href="${name}" />\n  `);
const page = take("index.html")
  .replace("</head>", `${preloads.join("")}</head>`)
  .replace(/\b(href|src)="([^"]+)"/g, (whole, attribute, name) =>
    files.has(name) ? `${attribute}="${build}/${name}"` : whole,
  );
const site = { build, page, files: [...files.keys()].map((name) => `${build}/${name}`) };

// The folder itself stays, since a server may be running in it.
mkdirSync(folder, { recursive: true });
for (const name of readdirSync(folder).filter((each) => /^[0-9a-f]{12}$/.test(each))) {
  rmSync(join(folder, name), { recursive: true });
}
for (const [name, content] of files) write(`${build}/${name}`, content);
write("service-worker.js", `const SITE = ${JSON.stringify(site, null, 2)};\n\n${worker}`);
write("index.html", page);
