// The messages between the page and the worker.

export type JobValue = string | number | boolean | JobValue[] | Job;
/** A job file's keys and values. */
export interface Job { [key: string]: JobValue | undefined }
export type Files = Record<string, Blob>;
/** A job and the files that it may read. */
export interface Draft { job: Job; files: Files }

export interface OptionInfo {
  key: string;
  help: string;
  topic: string;
  kind: "flag" | "file" | "file-or-name" | "output" | "text";
  is_list: boolean;
  choices: [value: string, help: string][];
  range: [number, number] | null;
}
export interface Catalog { options: OptionInfo[]; drawings: [name: string, svg: string][] }
export interface PuzzleInfo { page: number; label: string; month: number | null }
export interface Summary {
  pageCount: number;
  puzzles: PuzzleInfo[];
  events: [date: string, title: string][];
  notices: string[];
  spineInches: number | null;
}
export interface Failure { message: string; option?: string | null; file?: string | null }

export type Bytes = Uint8Array<ArrayBuffer>;
/** What the worker can be asked. */
export interface Operations {
  getCatalog(): Catalog;
  describeJob(job: Job): Summary;
  renderPreview(job: Job, index: number, showsSolutions: boolean): Bytes;
  renderDownload(job: Job, kind: string, stem: string): Bytes;
  openProject(name: string, bytes: Bytes): Draft;
}
export interface WorkerRequest { operation: keyof Operations; parameters: unknown[]; changedFiles: Files }
export type WorkerReply = { result: unknown } | { failure: Failure; isCrash: boolean } | { progress: number };
