// Times the built web app, from an edit until its preview is decoded: node web/tests/bench.js

import { startSite, waitUntilIdle } from "./site.js";

const RUN_COUNT = 9;
const site = await startSite();
const page = await site.browser.newPage({ locale: "en-GB", viewport: { width: 1400, height: 900 } });
const started = performance.now();
await page.goto(site.url);
await page.locator("#preview[src]").waitFor();
console.log(`| First load: ${(site.getServedSize() / 1e6).toFixed(2)} MB gzipped | ${(performance.now() - started).toFixed(0)} |`);

/** `edit` runs in the page with the run's number. */
async function timeEdit(name, edit) {
  const times = [];
  for (let run = 0; run < RUN_COUNT; run++) {
    await waitUntilIdle(page);
    await page.waitForTimeout(200);
    times.push(await page.evaluate(`(async () => {
      const loaded = new Promise((resolve) => document.getElementById("preview").addEventListener("load", resolve, { once: true }));
      const setValue = (id, value) => Object.assign(document.getElementById(id), { value }).dispatchEvent(new Event("input"));
      const start = performance.now();
      (${edit})(${run}, setValue);
      await loaded;
      return performance.now() - start;
    })()`));
  }
  console.log(`| ${name} | ${times.sort((a, b) => a - b)[(RUN_COUNT - 1) / 2].toFixed(0)} |`);
}

await page.getByRole("button", { name: "June" }).click();
await timeEdit("A calendar's title", (run, setValue) => setValue("field-title", `Title ${run}`));
await timeEdit("Another maze for one month", () => document.querySelector("#page-editor button").click());
await timeEdit("One month's drawing", (run) => document.querySelectorAll("#page-editor [type=radio]")[run + 13].click());
await timeEdit("A calendar's seed", (run, setValue) => setValue("field-seed", run + 1));
for (const product of ["Book", "Worksheets", "Single maze"]) {
  await page.getByRole("radio", { name: product, exact: true }).check();
  await timeEdit(`${product}: the seed`, (run, setValue) => setValue("field-seed", run + 1));
}
await site.browser.close();
await site.stopServer();
