// The options of the product and of the selected page, with each error beside its field.

import type { Catalog, Failure, OptionInfo, PuzzleInfo, Summary } from "../worker/protocol.js";
import { createElement, formatMessage, getElement } from "./dom.js";
import { Field } from "./field.js";
import { PRODUCTS, type ProductId } from "./products.js";
import { generateSeed, type Store } from "./store.js";

/** Options that the app sets by other means. */
const HIDDEN_KEYS = ["layout", "reroll", "force", "quiet"];
const MONTH_LABELS = { art: "This month's drawing", caption: "This month's caption", difficulty: "This month's level" };

export class Form {
  private fields: Field[] = [];
  private monthFields: Field[] = [];
  private productId: ProductId | undefined;
  private selectionId = "";
  /** The field that was edited last, and the one at which the job stopped working. */
  private editedPath = "";
  private failedPath: string | undefined;
  private readonly eventList = createElement("details", { id: "event-list" });

  constructor(private readonly store: Store, private readonly catalog: Catalog) {
    store.addEventListener("edit", (event) => (this.editedPath = (event as CustomEvent<string>).detail));
  }

  findField(key: string): Field | undefined {
    return [...this.monthFields, ...this.fields].find((field) => field.path.join(".") === key);
  }

  updateFields(): void {
    if (this.productId !== this.store.productId) this.createFields(this.store.productId);
    [...this.fields, ...this.monthFields].forEach((field) => field.updateValue());
  }

  /** Offers the puzzles of the selected page, or else new mazes throughout. */
  showPageEditor(summary: Summary, pageNumber: number): void {
    const puzzles = summary.puzzles.map((puzzle, index): [PuzzleInfo, number] => [puzzle, index + 1]).filter(([puzzle]) => puzzle.page === pageNumber);
    const selectionId = JSON.stringify([this.productId, puzzles]);
    if (selectionId === this.selectionId) return;
    this.selectionId = selectionId;
    const month = puzzles[0]?.[0].month;
    const labels = month ? Object.entries(MONTH_LABELS) : [];
    this.monthFields = labels.map(([key, label]) => new Field(this.store, this.catalog, this.getOption(key), ["month", String(month), key], label));
    const rerollMaze = (number: number): void => this.store.setValue(["reroll"], [...[this.store.draft.job.reroll ?? []].flat(), number]);
    const buttons = puzzles.map(([{ label }, number]) =>
      createElement("button", { type: "button", onclick: () => rerollMaze(number) }, puzzles.length > 1 ? `Replace ${label}` : "Another maze"));
    const reseed = createElement("button", { type: "button", onclick: () => this.store.setValue(["seed"], generateSeed()) }, "New mazes throughout");
    const hint = createElement("p", {}, "Choose a page with a maze to change it. The other pages stay as they are.");
    getElement("page-editor").replaceChildren(
      createElement("h2", {}, (puzzles.length === 1 && puzzles[0][0].label) || "This page"),
      ...(puzzles.length > 0 ? buttons : [hint, reseed]),
      ...this.monthFields.map((field) => field.element),
    );
    this.updateFields();
  }

  showEvents(events: Summary["events"]): void {
    const maxCount = 500;
    const items = events.slice(0, maxCount).map(([date, title]) => createElement("li", {}, createElement("time", {}, date), ` ${title}`));
    const heading = `${events.length} ${events.length === 1 ? "event" : "events"} read${events.length > maxCount ? `; the first ${maxCount}` : ""}`;
    this.eventList.hidden = events.length === 0;
    this.eventList.replaceChildren(createElement("summary", {}, heading), createElement("ul", { tabIndex: 0, ariaLabel: "Events" }, ...items));
  }

  /** Clears the errors, and shows `failure` if there is one. */
  showFailure(failure?: Failure): void {
    const fields = [...this.monthFields, ...this.fields];
    this.failedPath = failure && (this.failedPath ?? this.editedPath);
    const key = failure?.option ?? /^`([\w-]+)`/.exec(failure?.message ?? "")?.[1];
    const isNamed = (field: Field): boolean => (failure?.file ? field.values.includes(failure.file) : field.path.at(-1) === key && field.values.length > 0);
    const target = failure && (fields.find(isNamed) ?? this.findField(this.failedPath ?? ""));
    const message = formatMessage((failure?.message ?? "").replace(/^`[\w-]+`: /, ""));
    fields.forEach((field) => field.showError(field === target ? message : ""));
    getElement("failure").textContent = target ? "One option needs a change. This is the last preview that worked." : message;
  }

  private getOption(key: string): OptionInfo {
    const option = this.catalog.options.find((other) => other.key === key) as OptionInfo;
    const layouts: string[] = PRODUCTS[this.store.productId].layouts;
    return key === "layout" ? { ...option, choices: option.choices.filter(([value]) => layouts.includes(value)) } : option;
  }

  private createFields(productId: ProductId): void {
    const mainKeys: string[] = PRODUCTS[productId].mainKeys;
    [this.productId, this.fields, this.monthFields, this.selectionId] = [productId, [], [], ""];
    const createField = (option: OptionInfo): HTMLElement => {
      const field = new Field(this.store, this.catalog, option, [option.key]);
      this.fields.push(field);
      if (option.key === "events") field.element.append(this.eventList);
      return field.element;
    };
    getElement("main-options").replaceChildren(...mainKeys.map((key) => createField(this.getOption(key))));
    const others = this.catalog.options.filter(({ key, kind }) => kind !== "output" && !mainKeys.includes(key) && !HIDDEN_KEYS.includes(key));
    const createSection = (topic: string): HTMLElement =>
      createElement("details", {}, createElement("summary", {}, topic), ...others.filter((option) => option.topic === topic).map(createField));
    getElement("more-options").replaceChildren(...[...new Set(others.map((option) => option.topic))].map(createSection));
  }
}
