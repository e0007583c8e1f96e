// Runs the library. Every request carries its job, so a new worker can take over at any time.

import loadEngine, { type BuiltEdition, describeCatalog, setDataLoader, Workspace } from "../engine/engine.js";
import type { Bytes, Job, Operations, WorkerReply, WorkerRequest } from "./protocol.js";

const sendReply = (reply: WorkerReply): void => postMessage(reply);
/** Why the last font or table could not be fetched. */
let fetchProblem: string | undefined;

/** Synchronous, because the library asks in the middle of its work. */
function fetchData(name: string): Uint8Array {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(`../data/${name}`, import.meta.url), false);
  request.responseType = "arraybuffer";
  fetchProblem = `this needs ${name}, which could not be fetched; go online once, and try again`;
  request.send();
  if (request.status !== 200) throw new Error(fetchProblem);
  fetchProblem = undefined;
  return new Uint8Array(request.response);
}

async function createWorkspace(): Promise<Workspace> {
  await loadEngine();
  setDataLoader(fetchData);
  const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const today = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  return new Workspace(JSON.stringify({ today, timeZone, locale: "en" }));
}

const workspaceReady = createWorkspace();
let cached: { jobText: string; edition: BuiltEdition } | undefined;

function createOperations(workspace: Workspace): Operations {
  const getEdition = (job: Job): BuiltEdition => {
    const jobText = JSON.stringify(job);
    if (cached?.jobText !== jobText) {
      const edition = workspace.buildEdition(jobText);
      cached?.edition.free();
      cached = { jobText, edition };
    }
    return cached.edition;
  };
  const reportProgress = (doneCount: number, count: number): void => sendReply({ progress: doneCount / count });
  return {
    getCatalog: () => JSON.parse(describeCatalog()),
    describeJob: (job) => JSON.parse(getEdition(job).describe()),
    renderPreview: (job, index, showsSolutions) => getEdition(job).renderPreview(index, showsSolutions) as Bytes,
    renderDownload: (job, kind, stem) => getEdition(job).renderDownload(kind, stem, reportProgress) as Bytes,
    openProject(name, bytes) {
      const edition = workspace.openProject(name, bytes);
      const files = edition.listInputs().map((path) => [path, new Blob([edition.readInput(path) as Bytes])]);
      const draft = { job: JSON.parse(edition.getSavedJob()), files: Object.fromEntries(files) };
      edition.free();
      return draft;
    },
  };
}

addEventListener("message", async ({ data }: MessageEvent<WorkerRequest>) => {
  try {
    const workspace = await workspaceReady;
    for (const [name, blob] of Object.entries(data.changedFiles)) {
      workspace.setFile(name, new Uint8Array(await blob.arrayBuffer()));
      if (cached) cached.jobText = "";
    }
    sendReply({ result: Reflect.apply(createOperations(workspace)[data.operation], undefined, data.parameters) });
  } catch (error) {
    // The library throws its errors as JSON text. Anything else leaves the module unusable.
    const message = fetchProblem ?? "the work stopped, most likely for lack of memory; choose a smaller size or fewer pages";
    sendReply(typeof error === "string" ? { failure: JSON.parse(error), isCrash: false } : { failure: { message }, isCrash: true });
  }
});
