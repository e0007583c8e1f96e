// Uses the built web app as a visitor would.
// Usage: node web/tests/app.js PATH_TO_MAZEPRINT

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";

import { startSite, waitUntilIdle } from "./site.js";

const program = resolve(process.argv[2]);
const directory = mkdtempSync(join(tmpdir(), "mazeprint-web-"));
const site = await startSite();
const runProgram = (name, ...options) => execFileSync(name, options, { cwd: directory, encoding: "utf8" });
const readOutput = (name) => readFileSync(join(directory, name));
const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" onload="top.hacked=1"><script>top.hacked=1</script><circle cx="4" cy="4" r="4" fill="teal"/></svg>`;
after(async () => {
  await site.browser.close();
  await site.stopServer();
  rmSync(directory, { recursive: true });
});

/** Opens the app. The test fails if the page throws, or asks another host for anything. */
async function openApp(testContext, settings = {}, host = site) {
  const context = await host.browser.newContext({ locale: "en-GB", viewport: { width: 1400, height: 900 }, ...settings });
  const [page, problems] = [await context.newPage(), []];
  context.on("request", (request) => new URL(request.url()).origin === new URL(host.url).origin || problems.push(request.url()));
  page.on("pageerror", (error) => problems.push(error.message));
  testContext.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(host.url);
  await waitUntilIdle(page);
  return page;
}

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download", { timeout: 90_000 }), page.getByRole("button", { name: button }).click()]);
  await file.saveAs(join(directory, file.suggestedFilename()));
  return file.suggestedFilename();
}

async function uploadFile(page, label, name, content) {
  await page.getByLabel(label, { exact: true }).setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  await page.getByRole("button", { name: `Remove ${name}` }).waitFor();
  await waitUntilIdle(page);
}

async function readThumbnails(page) {
  await waitUntilIdle(page);
  const pictures = await page.locator("#thumbnails img").evaluateAll((images) => Promise.all(images.map(async (image) => {
    await image.decode();
    const context = new OffscreenCanvas(210, 297).getContext("2d");
    context.drawImage(image, 0, 0, 210, 297);
    return context.getImageData(0, 0, 210, 297).data.reduce((hash, byte) => (hash * 31 + byte) | 0);
  })));
  return pictures;
}

test("it opens on a calendar in the visitor's language, within 4 MB, and then works offline", async (context) => {
  const host = await startSite();
  const page = await openApp(context, { locale: "de-DE" }, host);
  context.after(() => Promise.all([host.browser.close(), host.stopServer()]));
  await page.getByRole("button", { name: "März" }).waitFor();
  await page.evaluate(() => navigator.serviceWorker.ready);
  assert.ok(host.getServedSize() < 4_000_000, `${host.getServedSize()} bytes`);
  await host.stopServer();
  await page.reload();
  await waitUntilIdle(page);
  assert.match(runProgram("pdftotext", await download(page, "Download PDF"), "-"), /Dezember/);
});

test("a language that the bundled fonts lack starts in English", async (context) => {
  const page = await openApp(context, { locale: "ja-JP" });
  assert.ok(await page.getByRole("button", { name: "March" }).isVisible());
  assert.ok(await page.locator("#language-note").isVisible());
});

test("each product's PDF is the command's, byte for byte", async (context) => {
  const page = await openApp(context);
  for (const [product, id] of [["Calendar", "calendar"], ["Book", "book"], ["Worksheets", "worksheets"], ["Single maze", "maze"]]) {
    await page.getByRole("radio", { name: product, exact: true }).check();
    const inBrowser = readOutput(await download(page, "Download PDF"));
    runProgram("unzip", "-oq", await download(page, "Save project"));
    // Without its recipes, the command must choose the same mazes too.
    writeFileSync(join(directory, "chosen.toml"), readOutput("mazeprint.toml").toString().split("[[recipe]]")[0]);
    for (const job of ["mazeprint.toml", "chosen.toml"]) {
      runProgram(program, "--job", job, "--pdf", "native.pdf", "-q");
      assert.ok(inBrowser.equals(readOutput("native.pdf")), `${id}, ${job}`);
    }
  }
});

test("covers, pictures, parts and GIFs download and can be read", async (context) => {
  const page = await openApp(context);
  await page.getByText("Calendar", { exact: true }).last().click();
  await page.getByLabel("Months", { exact: true }).fill("2");
  assert.match(runProgram("unzip", "-t", await download(page, "Download parts")), /maze-02\.svg\s+OK/);
  assert.match(runProgram("unzip", "-t", await download(page, "Download SVG")), /calendar-04\.svg\s+OK/);
  await page.getByRole("radio", { name: "Book" }).check();
  assert.match(runProgram("pdfinfo", await download(page, "Download cover")), /Pages:\s+1\n/);
  await page.getByRole("radio", { name: "GIF" }).check();
  assert.match(runProgram("gifsicle", "-I", await download(page, "Download GIF")), /\d{2,} images\s+logical screen 720x720/);
  const png = [...readOutput(await download(page, "Download PNG"))];
  assert.equal(await page.evaluate(async (bytes) => (await createImageBitmap(new Blob([new Uint8Array(bytes)]))).width, png), 720);
});

test("editing a month leaves the others, and undo restores it", async (context) => {
  const page = await openApp(context, { viewport: { width: 1900, height: 900 } });
  await page.getByRole("button", { name: "June" }).click();
  const before = await readThumbnails(page);
  const listChanges = async () => (await readThumbnails(page)).slice(0, 13).flatMap((hash, index) => (hash === before[index] ? [] : [index]));
  const edits = [
    () => page.getByRole("button", { name: "Another maze" }).click(),
    () => page.locator("#page-editor").getByRole("radio", { name: "Rocket" }).check(),
    () => page.getByLabel("This month's level").selectOption("kids"),
    () => page.getByLabel("This month's caption").fill("Hello"),
  ];
  for (const edit of edits) {
    await edit();
    assert.deepEqual(await listChanges(), [6]);
    await page.getByRole("button", { name: "Undo" }).click();
    assert.deepEqual(await listChanges(), []);
  }
});

test("a reload and a saved project lose nothing, and files and text never become markup", async (context) => {
  const page = await openApp(context);
  await page.getByLabel("Title", { exact: true }).fill("<img src=x onerror='top.hacked=1'>");
  await page.getByLabel("Public holidays").fill("FR");
  await uploadFile(page, "Logo", "logo.svg", LOGO);
  await uploadFile(page, "Birthdays and events", "dates.csv", "4 March,<b>Open day</b> 🎂");
  await page.getByText("12 events read").click();
  assert.ok(await page.getByText("<b>Open day</b> 🎂").isVisible());
  assert.equal(await page.evaluate(() => window.hacked), undefined);
  const expected = readOutput(await download(page, "Download PDF"));
  const project = await download(page, "Save project");
  await page.reload();
  await waitUntilIdle(page);
  assert.ok(expected.equals(readOutput(await download(page, "Download PDF"))));
  runProgram("unzip", "-oq", project, "-d", "project");
  runProgram(program, "--job", "project/mazeprint.toml", "-q");
  assert.ok(expected.equals(readOutput("project/calendar.pdf")));
  const other = await openApp(context, { locale: "sv-SE" });
  await other.getByLabel("Open project").setInputFiles(join(directory, project));
  await other.getByRole("button", { name: "Remove logo.svg" }).waitFor();
  assert.ok(expected.equals(readOutput(await download(other, "Download PDF"))));
});

test("a bad value or file gets a message beside its field, and the preview stays", async (context) => {
  const page = await openApp(context);
  const before = await readThumbnails(page);
  await page.getByLabel("Paper", { exact: true }).fill("huge");
  await waitUntilIdle(page);
  assert.match(await page.locator("#field-paper-error").textContent(), /a4/);
  await page.getByRole("button", { name: "Undo" }).click();
  await uploadFile(page, "Logo", "logo.png", "not a picture");
  assert.match(await page.locator("#field-logo-error").textContent(), /logo\.png/i);
  assert.deepEqual([await page.locator("#field-paper-error").textContent(), await readThumbnails(page)], ["", before]);
  await page.getByLabel("Open project").setInputFiles({ name: "a.zip", mimeType: "application/zip", buffer: Buffer.from("PK") });
  await page.getByText("not a whole workbook or zip archive").waitFor();
});

test("long work can be cancelled, and a crashed worker restarts", async (context) => {
  const page = await openApp(context);
  const expected = readOutput(await download(page, "Download PDF"));
  await page.getByRole("button", { name: "Download PNG" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  assert.ok(expected.equals(readOutput(await download(page, "Download PDF"))));
  const worker = page.workers().at(-1);
  await Promise.all([worker.waitForEvent("close"), worker.evaluate(() => void setTimeout(() => { throw new Error("crash"); }))]);
  assert.ok(expected.equals(readOutput(await download(page, "Download PDF"))));
});

test("it fits a phone, every control has a name, and the keyboard reaches the download", async (context) => {
  const page = await openApp(context, { viewport: { width: 360, height: 640 }, hasTouch: true });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const unnamed = await page.locator("input, select, button").evaluateAll((controls) =>
    controls.filter((control) => !(control.ariaLabel || control.labels[0]?.textContent || (control.localName === "button" && control.textContent))).map((control) => control.outerHTML));
  assert.deepEqual(unnamed, []);
  for (let count = 0; count < 6 && (await page.evaluate(() => document.activeElement.textContent)) !== "Download PDF"; count++) await page.keyboard.press("Tab");
  const [file] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
  assert.equal(file.suggestedFilename(), "calendar.pdf");
});
