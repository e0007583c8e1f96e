// What a visitor can make, and the few options that each shows first.

import type { Job } from "../worker/protocol.js";

export interface Product {
  name: string;
  /** The job that it starts as. */
  job: Job;
  layouts: string[];
  mainKeys: string[];
  /** The first is the main button. */
  downloads: string[];
}

export const PRODUCTS = {
  calendar: {
    name: "Calendar",
    job: { layout: "calendar" },
    layouts: ["calendar", "spread", "poster", "days"],
    mainKeys: ["title", "year", "locale", "theme", "layout", "paper", "landscape", "holidays", "events", "logo", "photo"],
    downloads: ["pdf", "png", "svg", "parts"],
  },
  book: {
    name: "Book",
    job: { layout: "book", count: 24, difficulty: "kids", series: "illustrated" },
    layouts: ["book"],
    mainKeys: ["title", "author", "count", "difficulty", "series", "printer", "paper", "list"],
    downloads: ["pdf", "cover", "png", "svg", "parts"],
  },
  worksheets: {
    name: "Worksheets",
    job: { layout: "page", count: 6, difficulty: "easy", solution: "separate" },
    layouts: ["page"],
    mainKeys: ["title", "count", "per-page", "difficulty", "art", "paper"],
    downloads: ["pdf", "png", "svg", "parts"],
  },
  maze: {
    name: "Single maze",
    job: { layout: "maze", art: "fox" },
    layouts: ["maze"],
    mainKeys: ["art", "size", "grid", "style", "theme"],
    downloads: ["png", "svg", "pdf"],
  },
  gif: {
    name: "GIF",
    job: { layout: "maze", art: "butterfly", canvas: "720x720" },
    layouts: ["maze"],
    mainKeys: ["art", "animate", "title", "caption", "canvas", "duration", "logo"],
    downloads: ["gif", "png", "svg"],
  },
} satisfies Record<string, Product>;

export type ProductId = keyof typeof PRODUCTS;
export const PRODUCT_IDS = Object.keys(PRODUCTS) as ProductId[];

/** Plain words, where an option's key is not. */
export const LABELS: Record<string, string> = {
  art: "Drawing",
  animate: "Animation",
  canvas: "Size in pixels",
  count: "Number of mazes",
  difficulty: "Level",
  events: "Birthdays and events",
  holidays: "Public holidays",
  list: "List of puzzles",
  locale: "Language",
  "per-page": "Mazes on a page",
  series: "Pictures",
  size: "Cells across",
  style: "Walls",
};

export function findProduct(job: Job): ProductId {
  if (job.layout === "maze" && (job.gif || job.animate)) return "gif";
  return PRODUCT_IDS.find((id) => PRODUCTS[id].layouts.includes(String(job.layout))) ?? "maze";
}
