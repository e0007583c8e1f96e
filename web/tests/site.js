// Serves web/dist from a subdirectory, and opens it in Chromium.

import { createServer } from "node:http";
import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

export async function startSite() {
  const served = new Map();
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://site").pathname.replace(/^\/tools\/mazes\//, "") || "index.html";
    try {
      const bytes = readFileSync(join(import.meta.dirname, "../dist", path));
      served.set(path, bytes);
      response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}/tools/mazes/`;
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  return {
    url,
    browser,
    served,
    getServedSize: () => [...served.values()].reduce((total, bytes) => total + gzipSync(bytes).length, 0),
    stopServer: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

export async function waitUntilIdle(page) {
  await page.locator("#stage[aria-busy=false]").waitFor({ timeout: 60_000 });
}
