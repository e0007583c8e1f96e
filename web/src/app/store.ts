// The visitor's work: a draft for each product, with undo, kept in IndexedDB.

import type { Draft, Job, JobValue } from "../worker/protocol.js";
import { PRODUCT_IDS, PRODUCTS, type ProductId } from "./products.js";

interface State { productId: ProductId; drafts: Record<ProductId, Draft> }

const MAX_UNDO_STEPS = 200;

function awaitRequest<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export function generateSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/** `job` with the value at `path` replaced. An empty value, and a table that it leaves empty, is removed. */
export function replaceValue(job: Job, [key, ...rest]: string[], value: JobValue | undefined): Job {
  const next = rest.length > 0 ? replaceValue((job[key] ?? {}) as Job, rest, value) : value;
  const copy = { ...job, [key]: next };
  if (next === undefined || next === "" || (typeof next === "object" && Object.keys(next).length === 0)) delete copy[key];
  return copy;
}

export class Store extends EventTarget {
  private history: State[] = [];
  private lastEditId: string | undefined;
  /** False if the browser refuses to keep the work. */
  isPersistent = true;

  private constructor(private state: State, private readonly database: IDBDatabase | undefined) {
    super();
    this.saveState();
  }

  static async open(): Promise<Store> {
    const createDraft = (id: ProductId): Draft => ({ job: { format: 2, seed: generateSeed(), locale: navigator.language, ...PRODUCTS[id].job }, files: {} });
    const drafts = Object.fromEntries(PRODUCT_IDS.map((id) => [id, createDraft(id)])) as State["drafts"];
    const initial: State = { productId: "calendar", drafts };
    try {
      const opening = indexedDB.open("mazeprint");
      opening.onupgradeneeded = () => opening.result.createObjectStore("state");
      const database = await awaitRequest(opening);
      return new Store((await awaitRequest(database.transaction("state").objectStore("state").get(1))) ?? initial, database);
    } catch {
      return new Store(initial, undefined);
    }
  }

  get productId(): ProductId {
    return this.state.productId;
  }

  get draft(): Draft {
    return this.state.drafts[this.productId];
  }

  get canUndo(): boolean {
    return this.history.length > 0;
  }

  selectProduct(productId: ProductId): void {
    this.lastEditId = undefined;
    this.setState({ ...this.state, productId });
  }

  /** Consecutive edits with one `editId`, such as typing in a field, are one step of undo. */
  replaceDraft(draft: Draft, editId?: string, productId = this.productId): void {
    if (editId === undefined || editId !== this.lastEditId) this.history = [...this.history.slice(-MAX_UNDO_STEPS), this.state];
    this.lastEditId = editId;
    this.setState({ productId, drafts: { ...this.state.drafts, [productId]: draft } });
  }

  setValue(path: string[], value: JobValue | undefined, editId?: string): void {
    this.replaceDraft({ ...this.draft, job: replaceValue(this.draft.job, path, value) }, editId);
  }

  undoEdit(): void {
    this.lastEditId = undefined;
    this.setState(this.history.pop() ?? this.state);
  }

  private setState(state: State): void {
    this.state = state;
    this.saveState();
    this.dispatchEvent(new Event("change"));
  }

  private saveState(): void {
    const transaction = this.database?.transaction("state", "readwrite");
    this.isPersistent &&= transaction !== undefined;
    transaction?.objectStore("state").put(this.state, 1);
    transaction?.addEventListener("abort", () => (this.isPersistent = false));
    transaction?.commit();
  }
}
