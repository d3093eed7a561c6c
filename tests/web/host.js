// The plainest host that the site must work on: it sets no special header, and does not know the
// media type of WebAssembly.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export class Host {
  #server = createServer((request, response) => this.#serve(request, response));
  #port = 0;

  // A test may delay a file here, or refuse it by throwing.
  before = async () => {};

  // By path, the folder that is served there.
  constructor(folders) {
    this.folders = folders;
  }

  async start() {
    await once(this.#server.listen(this.#port, "127.0.0.1"), "listening");
    this.#port = this.#server.address().port;
    return `http://127.0.0.1:${this.#port}/`;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #serve(request, response) {
    const path = new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html");
    try {
      await this.before(path);
      const [start, folder] = Object.entries(this.folders).find(([each]) => path.startsWith(each));
      const content = await readFile(join(folder, path.slice(start.length)));
      response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "text/plain" });
      response.end(content);
    } catch {
      response.writeHead(404).end();
    }
  }
}
