// The page's side of the worker: one request at a time, with progress, cancellation and restarts.

import type { Failure, Files, Operations, WorkerReply, WorkerRequest } from "../worker/protocol.js";

export class Engine {
  private worker: Worker | undefined;
  private sentFiles = new Map<string, Blob>();
  private queue: Promise<unknown> = Promise.resolve();
  private rejectRequest: ((failure: Failure) => void) | undefined;

  /** `reportActivity` gets the share that is done, true where that is unknown, and false at the end. */
  constructor(private readonly reportActivity: (progress: number | boolean) => void) {}

  run<Name extends keyof Operations>(files: Files, operation: Name, ...parameters: Parameters<Operations[Name]>): Promise<ReturnType<Operations[Name]>> {
    const result = this.queue.then(() => this.sendRequest(files, operation, parameters));
    this.queue = result.catch(() => undefined);
    return result as Promise<ReturnType<Operations[Name]>>;
  }

  /** Ends the current request with `failure`. The next one starts a new worker. */
  stopWorker(failure: Failure): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.sentFiles.clear();
    this.rejectRequest?.(failure);
  }

  private sendRequest(files: Files, operation: keyof Operations, parameters: unknown[]): Promise<unknown> {
    const worker = (this.worker ??= new Worker(new URL("../worker/worker.js", import.meta.url), { type: "module" }));
    const changed = Object.entries(files).filter(([name, blob]) => this.sentFiles.get(name) !== blob);
    changed.forEach(([name, blob]) => this.sentFiles.set(name, blob));
    this.reportActivity(true);
    return new Promise((resolve, reject) => {
      this.rejectRequest = reject;
      worker.onerror = () => this.stopWorker({ message: "the maze engine stopped; your work is kept, so try again" });
      worker.onmessage = ({ data }: MessageEvent<WorkerReply>) => {
        if ("progress" in data) this.reportActivity(data.progress);
        else if ("result" in data) resolve(data.result);
        else if (data.isCrash) this.stopWorker(data.failure);
        else reject(data.failure);
      };
      worker.postMessage({ operation, parameters, changedFiles: Object.fromEntries(changed) } satisfies WorkerRequest);
    }).finally(() => this.reportActivity(false));
  }
}
