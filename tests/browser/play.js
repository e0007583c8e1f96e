// Plays mazeprint's web pages and GIFs in headless Chromium.
// Usage: node tests/browser/play.js PATH_TO_MAZEPRINT

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {{ cells: number[][], solution: number[] }} Maze */

const program = resolve(process.argv[2]);
const directory = mkdtempSync(join(tmpdir(), "mazeprint-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
after(async () => {
  await browser.close();
  rmSync(directory, { recursive: true });
});

/** @returns {Maze[]} */
const readMazes = () => JSON.parse(readFileSync(join(directory, "m.json"), "utf8")).mazes;

/** Makes a page and opens it. @param {string[]} options @param {import("playwright-core").BrowserContextOptions} settings */
async function openPage(options, settings = {}) {
  execFileSync(program, [...options, "-q", "--seed", "3", "--html", "m.html", "--json", "m.json"], { cwd: directory });
  const page = await browser.newPage({ offline: true, ...settings });
  /** @type {string[]} */
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(join(directory, "m.html")).href);
  assert.equal(requests.length, 1);
  return { page, maze: readMazes()[0] };
}

/** The solution's cells on the screen. @param {import("playwright-core").Page} page @param {Maze} maze */
async function locateRoute(page, maze) {
  const pitch = await page.locator("svg").evaluate((svg) =>
    JSON.parse(document.getElementById("graph")?.textContent ?? "").pitch * (/** @type {SVGSVGElement} */ (svg).getScreenCTM()?.a ?? 0));
  const walker = await page.locator("#walker").boundingBox();
  assert.ok(walker);
  const [x, y] = maze.cells[maze.solution[0]];
  return maze.solution.map((cell) => ({
    x: walker.x + walker.width / 2 + (maze.cells[cell][0] - x) * pitch,
    y: walker.y + walker.height / 2 + (maze.cells[cell][1] - y) * pitch,
  }));
}

test("the arrow keys walk to the finish, and not through walls", async () => {
  const { page, maze } = await openPage(["--size", "9", "--weave", "0.5"]);
  const start = await page.locator("#trace").getAttribute("points");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.locator("#trace").getAttribute("points"), start);
  for (const [step, cell] of maze.solution.slice(1).entries()) {
    assert.equal(await page.locator("#status").textContent(), "");
    const [across, down] = maze.cells[cell].map((value, axis) => value - maze.cells[maze.solution[step]][axis]);
    await page.keyboard.press(across > 0 ? "ArrowRight" : across < 0 ? "ArrowLeft" : down > 0 ? "ArrowDown" : "ArrowUp");
  }
  assert.match((await page.locator("#status").textContent()) ?? "", /Finish/);
});

for (const grid of ["square", "hex", "triangle", "circle"]) {
  test(`the mouse traces a ${grid} maze, and cannot jump to its finish`, async () => {
    const { page, maze } = await openPage(["--size", "8", "--grid", grid]);
    const route = await locateRoute(page, maze);
    await page.mouse.click(route[route.length - 1].x, route[route.length - 1].y);
    assert.equal(await page.locator("#status").textContent(), "");
    await page.keyboard.press("Escape");
    await page.mouse.move(route[0].x, route[0].y);
    await page.mouse.down();
    for (const { x, y } of route) await page.mouse.move(x, y);
    assert.match((await page.locator("#status").textContent()) ?? "", /Finish/);
  });
}

test("a finger plays on a phone, where the maze fits the screen", async () => {
  const { page, maze } = await openPage(["--size", "6"], { hasTouch: true, viewport: { width: 360, height: 640 } });
  for (const { x, y } of await locateRoute(page, maze)) await page.touchscreen.tap(x, y);
  assert.match((await page.locator("#status").textContent()) ?? "", /Finish/);
  assert.deepEqual(await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]), [360, 640]);
});

test("the solution is revealed without a script, and a title stays text", async () => {
  const title = "</title><script>a</script> & \"b\"";
  const { page } = await openPage(["--solution", "separate", "--title", title], { javaScriptEnabled: false });
  assert.deepEqual([await page.title(), await page.locator("h1").textContent()], [title, title]);
  assert.equal(await page.locator("#solution").isVisible(), false);
  await page.getByLabel("Solution").check();
  assert.equal(await page.locator("#solution").isVisible(), true);
});

test("an illustrated month plays by touch on a phone, with a timer, and links to its neighbours", async () => {
  const { page } = await openPage(["--layout", "calendar", "--months", "3"], { hasTouch: true, viewport: { width: 360, height: 640 } });
  assert.equal(await page.locator("img").evaluateAll((images) => images.filter((image) => image.clientWidth > 100).length), 3);
  await page.getByRole("link", { name: "January" }).tap();
  await page.getByRole("link", { name: "February" }).tap();
  await page.getByRole("cell", { name: "28" }).waitFor();
  for (const { x, y } of await locateRoute(page, readMazes()[1])) await page.touchscreen.tap(x, y);
  assert.match((await page.locator("#status").textContent()) ?? "", /Finish/);
  assert.deepEqual(await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]), [360, 640]);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  const [, second] = await locateRoute(page, readMazes()[1]);
  await page.touchscreen.tap(second.x, second.y);
  await page.getByRole("timer").getByText("0:01").waitFor();
});

test("the keys reach every passage of an illustrated maze's route", async () => {
  const { page, maze } = await openPage(["--art", "fox", "--size", "18"]);
  const route = await locateRoute(page, maze);
  const findStep = async () => {
    const box = await page.locator("#walker").boundingBox();
    return route.findIndex(({ x, y }) => box && Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) < 5);
  };
  const keys = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
  for (let step = 0; step < route.length - 1; step++) {
    for (let attempt = 0; (await findStep()) !== step + 1; attempt++) {
      assert.ok(attempt < 16, `no key leads on from step ${step}`);
      await page.mouse.click(route[step].x, route[step].y);
      await page.keyboard.press(keys[attempt % 4]);
    }
  }
});

test("the first-person view turns and walks to the finish", async () => {
  const { page, maze } = await openPage(["--size", "5"]);
  await page.getByRole("button", { name: "First person" }).click();
  const before = await page.locator("canvas").screenshot();
  // Keeping a wall on the right solves any perfect maze.
  for (let step = 0; step < 2 * maze.cells.length && !(await page.locator("#status").textContent()); step++) {
    const trace = await page.locator("#trace").getAttribute("points");
    await page.keyboard.press("ArrowRight");
    for (await page.keyboard.press("ArrowUp"); trace === (await page.locator("#trace").getAttribute("points")); await page.keyboard.press("ArrowUp")) {
      await page.keyboard.press("ArrowLeft");
    }
  }
  assert.match((await page.locator("#status").textContent()) ?? "", /Finish/);
  assert.ok(!before.equals(await page.locator("canvas").screenshot()));
});

test("a 100x100 page is small, and prints on one sheet", async () => {
  const { page } = await openPage(["--size", "100", "--solution", "separate"]);
  assert.ok(statSync(join(directory, "m.html")).size < 150_000);
  assert.match((await page.pdf({ format: "A4" })).toString("latin1"), /\/Count 1\b/);
});

test("a GIF plays for its duration and ends on the PNG", async () => {
  const { page } = await openPage(["--grid", "hex", "--duration", "2s", "--hold", "1s", "--gif", "m.gif", "--png", "m.png"]);
  const files = ["m.gif", "m.png"].map((name) => [...readFileSync(join(directory, name))]);
  const played = await page.evaluate(async ([gif, png]) => {
    /** @param {number[]} bytes @param {string} type */
    const play = async (bytes, type) => {
      const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type });
      await decoder.tracks.ready;
      await decoder.completed;
      const canvas = document.createElement("canvas");
      let microseconds = 0;
      for (let frameIndex = 0; frameIndex < (decoder.tracks.selectedTrack?.frameCount ?? 0); frameIndex++) {
        const { image } = await decoder.decode({ frameIndex });
        [canvas.width, canvas.height] = [image.displayWidth, image.displayHeight];
        canvas.getContext("2d")?.drawImage(image, 0, 0);
        microseconds += image.duration ?? 0;
        image.close();
      }
      return { microseconds, last: canvas.toDataURL() };
    };
    const [moving, still] = [await play(gif, "image/gif"), await play(png, "image/png")];
    return [moving.microseconds, moving.last === still.last];
  }, files);
  assert.deepEqual(played, [3_000_000, true]);
});
