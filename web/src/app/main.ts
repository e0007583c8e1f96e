// Connects the store, the form, the preview and the engine.

import type { Draft, Failure, Summary } from "../worker/protocol.js";
import { capitalizeText, createElement, formatMessage, getElement } from "./dom.js";
import { DOWNLOAD_LABELS, saveDownload } from "./downloads.js";
import { Engine } from "./engine.js";
import { MAX_READ_BYTES } from "./field.js";
import { Form } from "./form.js";
import { Preview } from "./preview.js";
import { findProduct, PRODUCT_IDS, PRODUCTS } from "./products.js";
import { replaceValue, Store } from "./store.js";

/** Work shorter than this shows no progress bar. */
const PROGRESS_DELAY_MILLISECONDS = 300;
/** The option that a file dropped outside any field is for, by its extension. */
const DROP_KEYS: [RegExp, string][] = [[/\.(ttf|otf)$/i, "font"], [/\.jpe?g$/i, "photo"], [/\.(svg|png)$/i, "art"]];

let progressTimer: number | undefined;
function showActivity(progress: number | boolean): void {
  const [panel, bar] = [getElement("activity"), getElement<HTMLProgressElement>("progress")];
  if (typeof progress === "number") return void (bar.value = progress);
  bar.removeAttribute("value");
  clearTimeout(progressTimer);
  panel.hidden = true;
  if (progress) progressTimer = window.setTimeout(() => (panel.hidden = false), PROGRESS_DELAY_MILLISECONDS);
}

const engine = new Engine(showActivity);
const reportStartFailure = (): never => {
  getElement("failure").textContent = "The maze engine could not be loaded. Check your connection, and reload the page.";
  throw new Error("the engine did not start");
};
const [store, catalog] = await Promise.all([Store.open(), engine.run({}, "getCatalog").catch(reportStartFailure)]);
const form = new Form(store, catalog);
const preview = new Preview(engine, () => void updatePreview());
/** What was attempted last, and its summary if it worked. */
let current: { draft: Draft; viewId: string; summary?: Summary; isAnimated?: boolean } | undefined;
let isUpdating = false;

function showNotices({ notices, spineInches }: Summary): void {
  const lines = [
    ...notices.map(formatMessage),
    ...(spineInches ? [`The cover's spine is ${spineInches.toFixed(3)} in wide.`] : []),
    ...(store.isPersistent ? [] : ["This browser does not keep your work. Save the project before you leave."]),
  ];
  getElement("notices").replaceChildren(...lines.map((line) => createElement("li", {}, line)));
}

async function buildDraft(draft: Draft): Promise<void> {
  current = { draft, viewId: preview.viewId };
  const summary = await engine.run(draft.files, "describeJob", draft.job);
  await preview.showPage(draft, summary);
  current.summary = summary;
  form.showFailure();
  form.showPageEditor(summary, preview.pageIndex + 1);
  form.showEvents(summary.events);
  showNotices(summary);
}

/** Works until the page is up to date. The newest draft always comes before thumbnails. */
async function updatePreview(): Promise<void> {
  if (isUpdating) return;
  isUpdating = true;
  getElement("stage").ariaBusy = "true";
  for (let hasWork = true; hasWork; ) {
    try {
      if (current?.draft !== store.draft || current.viewId !== preview.viewId) {
        await buildDraft(store.draft);
      } else if (current.summary && store.productId === "gif" && !current.isAnimated && !preview.showsSolutions) {
        current.isAnimated = true;
        await preview.showAnimation(current.draft);
      } else {
        hasWork = await preview.drawNextThumbnail();
      }
    } catch (failure) {
      if (current?.draft === store.draft) form.showFailure(failure as Failure);
    }
    hasWork ||= current?.draft !== store.draft || current.viewId !== preview.viewId;
  }
  getElement("stage").ariaBusy = "false";
  isUpdating = false;
}

async function downloadFile(kind: string): Promise<void> {
  const { draft, productId } = store;
  const outputKey = PRODUCTS[productId].downloads[0];
  // A saved project names its outputs, so that the command makes them.
  const outputs = { [outputKey]: `${productId}.${outputKey}`, ...(productId === "book" && { "book-cover": "book-cover.pdf" }) };
  const job = kind === "project" ? { ...outputs, ...draft.job } : draft.job;
  try {
    saveDownload(await engine.run(draft.files, "renderDownload", job, kind, productId), productId, kind);
  } catch (failure) {
    form.showFailure(failure as Failure);
  }
}

async function openProject(file: File): Promise<void> {
  try {
    const draft = await engine.run({}, "openProject", file.name, new Uint8Array(await file.slice(0, 2 * MAX_READ_BYTES).arrayBuffer()));
    const productId = findProduct(draft.job);
    catalog.options.filter((option) => option.kind === "output").forEach((option) => delete draft.job[option.key]);
    store.replaceDraft(draft, undefined, productId);
  } catch (failure) {
    getElement("failure").textContent = (failure as Failure).message;
  }
}

let shownProductId: string | undefined;
function updateControls(): void {
  getElement<HTMLButtonElement>("undo").disabled = !store.canUndo;
  form.updateFields();
  if (shownProductId === store.productId) return;
  shownProductId = store.productId;
  preview.pageIndex = 0;
  getElement<HTMLInputElement>(`product-${store.productId}`).checked = true;
  const createButton = (kind: string, index: number): HTMLElement => createElement("button", { type: "button", ariaLabel: `Download ${DOWNLOAD_LABELS[kind]}`, onclick: () => downloadFile(kind) }, index === 0 ? `Download ${DOWNLOAD_LABELS[kind]}` : capitalizeText(DOWNLOAD_LABELS[kind]));
  getElement("downloads").replaceChildren(...PRODUCTS[store.productId].downloads.map(createButton));
}

/** The bundled fonts lack some scripts, and a browser's locale may be one that has no calendar data. */
async function fallBackToEnglish(): Promise<void> {
  const { job, files } = store.draft;
  if (job.locale !== navigator.language || job.font) return;
  const failure = await engine.run(files, "describeJob", job).then(() => undefined, (error: Failure) => error);
  if (failure?.option !== "font" && !failure?.message.startsWith("`locale`")) return;
  const locale = await engine.run(files, "describeJob", { ...job, locale: `en-${new Intl.Locale(navigator.language).maximize().region}` })
    .then(() => `en-${new Intl.Locale(navigator.language).maximize().region}`, () => "en");
  store.replaceDraft({ files, job: replaceValue(job, ["locale"], locale) });
  getElement("language-note").hidden = false;
}

getElement("products").append(...PRODUCT_IDS.map((id) => {
  const input = createElement("input", { id: `product-${id}`, type: "radio", name: "product" });
  input.onchange = async () => {
    store.selectProduct(id);
    await fallBackToEnglish();
  };
  return createElement("label", {}, input, PRODUCTS[id].name);
}));
getElement("undo").onclick = () => store.undoEdit();
getElement("save").onclick = () => downloadFile("project");
getElement("cancel").onclick = () => engine.stopWorker({ message: "cancelled; change an option, or undo" });
const projectInput = getElement<HTMLInputElement>("open");
projectInput.onchange = () => Promise.all([...(projectInput.files ?? [])].map(openProject)).finally(() => (projectInput.value = ""));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  for (const file of event.dataTransfer?.files ?? []) {
    const key = DROP_KEYS.find(([pattern]) => pattern.test(file.name))?.[1] ?? (store.productId === "calendar" ? "events" : "list");
    void (/(\.toml|project.*\.zip)$/i.test(file.name) ? openProject(file) : form.findField(key)?.addUploads([file]));
  }
});
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.key !== "z") return;
  event.preventDefault();
  store.undoEdit();
});
await fallBackToEnglish();
store.addEventListener("change", () => {
  updateControls();
  void updatePreview();
});
updateControls();
await updatePreview();
await navigator.serviceWorker?.register("offline.js");
