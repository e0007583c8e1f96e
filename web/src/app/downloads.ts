// Saves what the engine renders as a file.

import type { Bytes } from "../worker/protocol.js";
import { createElement } from "./dom.js";

export const DOWNLOAD_LABELS: Record<string, string> = {
  pdf: "PDF",
  png: "PNG",
  svg: "SVG",
  gif: "GIF",
  cover: "cover",
  parts: "parts",
};

/** A kind that has several files comes as a zip archive. */
export function saveDownload(bytes: Bytes, stem: string, kind: string): void {
  const isArchive = bytes[0] === 0x50 && bytes[1] === 0x4b;
  const name = isArchive ? `${stem}-${kind}.zip` : kind === "cover" ? `${stem}-cover.pdf` : `${stem}.${kind}`;
  const link = createElement("a", { download: name, href: URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" })) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
