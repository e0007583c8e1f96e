// The last step of web/build: draws a picture of each theme, and lists the files that the service worker stores.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";

import type { Catalog } from "../worker/protocol.js";
import { describeCatalog, initSync, setDataLoader, Workspace } from "../engine/engine.js";

initSync({ module: readFileSync("dist/engine/engine_bg.wasm") });
setDataLoader((name: string): Uint8Array => readFileSync(`dist/data/${name}`));
const workspace = new Workspace(JSON.stringify({ today: "2027-01-01", timeZone: "UTC", locale: "en-GB" }));
const catalog: Catalog = JSON.parse(describeCatalog());
mkdirSync("dist/themes");
for (const [theme] of catalog.options.find((option) => option.key === "theme")?.choices ?? []) {
  const edition = workspace.buildEdition(JSON.stringify({ format: 2, layout: "calendar", "first-month": 5, months: 1, difficulty: "kids", seed: 1, theme }));
  writeFileSync(`dist/themes/${theme}.svg`, edition.renderPreview(1, false));
}

const paths = readdirSync("dist", { recursive: true, encoding: "utf8" }).filter((path) => statSync(`dist/${path}`).isFile()).sort();
const hash = paths.reduce((all, path) => all.update(readFileSync(`dist/${path}`)), createHash("sha256")).digest("hex");
const coreFiles = ["./", ...paths.filter((path) => !/^(data|build|offline)\b/.test(path))];
const constants = `const CACHE_NAME = "${hash.slice(0, 16)}";\nconst CORE_FILES = ${JSON.stringify(coreFiles)};\n`;
writeFileSync("dist/offline.js", constants + readFileSync("dist/offline.js", "utf8"));
