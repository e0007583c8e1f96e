// The control for one option, built from the library's description of it.

import type { Catalog, Job, JobValue, OptionInfo } from "../worker/protocol.js";
import { createElement, formatKey, setPicture } from "./dom.js";
import { LABELS } from "./products.js";
import { replaceValue, type Store } from "./store.js";

/** One byte more than the library reads, so that it refuses a larger file without the tab holding all of it. */
export const MAX_READ_BYTES = 64_000_001;

export class Field {
  readonly element = createElement("div", { className: "field" });
  private readonly id: string;
  private readonly error = createElement("p", { className: "error", role: "alert" });
  private readonly updaters: (() => void)[] = [];

  /** `path` leads from the job to the value. */
  constructor(private readonly store: Store, catalog: Catalog, private readonly option: OptionInfo, readonly path: string[], label?: string) {
    this.id = `field-${path.join("-")}`;
    const name = label ?? LABELS[option.key] ?? formatKey(option.key);
    const labelElement = createElement("label", { htmlFor: this.id }, name);
    if (option.key === "theme") {
      this.addPictures(name, option.choices.map(([value]) => [value, createElement("img", { src: `themes/${value}.svg` })]));
    } else if (option.key === "art") {
      this.addPictures(name, [["", createElement("span", {}, "Auto")], ...catalog.drawings.map(([value, svg]): [string, HTMLElement] => {
        const image = createElement("img");
        setPicture(image, svg);
        return [value, image];
      })]);
      this.addFiles(`${name} file`);
    } else if (option.kind === "flag") {
      this.element.classList.add("flag");
      this.element.append(this.createCheckbox(), labelElement);
    } else if (option.kind === "file") {
      this.element.append(labelElement);
      this.addFiles();
    } else {
      this.element.append(labelElement, option.choices.length > 0 ? this.createSelect() : this.createTextInput());
      if (option.kind === "file-or-name") this.addFiles(`${name} file`);
    }
    this.error.id = `${this.id}-error`;
    this.element.append(createElement("small", { id: `${this.id}-help` }, option.help.replaceAll("--", "")), this.error);
    this.element.querySelector(`#${this.id}`)?.setAttribute("aria-describedby", `${this.id}-help ${this.error.id}`);
  }

  get values(): string[] {
    const value = this.path.reduce<JobValue | undefined>((table, key) => (table as Job | undefined)?.[key], this.store.draft.job);
    return [value ?? []].flat().map(String);
  }

  updateValue(): void {
    this.updaters.forEach((update) => update());
  }

  showError(message: string): void {
    this.error.textContent = message;
    this.element.querySelector(`#${this.id}`)?.setAttribute("aria-invalid", String(message !== ""));
    const section = this.element.closest("details");
    if (message && section) section.open = true;
  }

  async addUploads(uploads: File[]): Promise<void> {
    const blobs = await Promise.all(uploads.map(async (file) => new Blob([await file.slice(0, MAX_READ_BYTES).arrayBuffer()])));
    const files = { ...this.store.draft.files };
    const isAdditive = this.option.is_list && this.option.kind === "file";
    const names = uploads.map((file, index) => {
      // A file of the same name may belong to another option.
      let name = file.name.replace(/[/\\]/g, "_");
      for (let number = 2; Object.hasOwn(files, name); number++) name = `${number}-${file.name}`;
      files[name] = blobs[index];
      return name;
    });
    const value = this.option.is_list ? [...(isAdditive ? this.values : []), ...names] : names[0];
    this.markEdited();
    if (names.length > 0) this.store.replaceDraft({ files, job: replaceValue(this.store.draft.job, this.path, value) });
  }

  private markEdited(): void {
    this.store.dispatchEvent(new CustomEvent("edit", { detail: this.path.join(".") }));
  }

  private setValue(value: JobValue | undefined, editId?: string): void {
    this.markEdited();
    this.store.setValue(this.path, value, editId);
  }

  private createCheckbox(): HTMLElement {
    const input = createElement("input", { id: this.id, type: "checkbox", onchange: () => this.setValue(input.checked) });
    this.updaters.push(() => (input.checked = this.values[0] === "true"));
    return input;
  }

  private createSelect(): HTMLElement {
    const select = createElement("select", { id: this.id, onchange: () => this.setValue(select.value) });
    const { key, choices } = this.option;
    select.append(...(key === "layout" ? [] : [new Option("Automatic", "")]));
    select.append(...choices.map(([value, help]) => createElement("option", { value, title: help }, key === "layout" ? `${formatKey(value)}: ${help.toLowerCase()}` : formatKey(value))));
    this.updaters.push(() => {
      // An opened job may have a range or a list.
      const value = this.values.join(",");
      if (value && ![...select.options].some((choice) => choice.value === value)) select.append(new Option(value, value));
      select.value = value;
    });
    return select;
  }

  private createTextInput(): HTMLElement {
    const input = createElement("input", { id: this.id, autocomplete: "off", oninput: () => this.setValue(input.value, this.id) });
    if (this.option.range) Object.assign(input, { type: "number", min: this.option.range[0], max: this.option.range[1] });
    this.updaters.push(() => {
      const value = this.values.join(",");
      if (input.value !== value) input.value = value;
    });
    return input;
  }

  private addPictures(name: string, pictures: [value: string, picture: HTMLElement][]): void {
    const choices = pictures.map(([value, picture]) => {
      const input = createElement("input", { type: "radio", name: this.id, ariaLabel: formatKey(value || "auto"), onchange: () => this.setValue(value) });
      this.updaters.push(() => (input.checked = (this.values.join(",") || (this.option.key === "theme" && !this.store.draft.job.printer ? pictures[0][0] : "")) === value));
      if (picture instanceof HTMLImageElement) picture.alt = "";
      return createElement("label", { title: formatKey(value) }, input, picture);
    });
    this.element.append(createElement("fieldset", { className: `pictures ${this.option.key}` }, createElement("legend", {}, name), ...choices));
  }

  /** `label` names the input where the field's own label belongs to another control. */
  private addFiles(label?: string): void {
    const input = createElement("input", { type: "file", multiple: this.option.is_list, ...(label ? { ariaLabel: label } : { id: this.id }) });
    input.onchange = () => this.addUploads([...(input.files ?? [])]).finally(() => (input.value = ""));
    this.element.ondrop = (event) => {
      event.preventDefault();
      void this.addUploads([...(event.dataTransfer?.files ?? [])]);
    };
    const list = createElement("ul", { className: "files" });
    const removeFile = (name: string): void => this.setValue(this.values.filter((other) => other !== name));
    const createItem = (name: string): HTMLElement =>
      createElement("li", {}, name, createElement("button", { type: "button", ariaLabel: `Remove ${name}`, onclick: () => removeFile(name) }, "×"));
    this.updaters.push(() => {
      const names = this.values.filter((name) => this.option.kind === "file" || Object.hasOwn(this.store.draft.files, name));
      list.replaceChildren(...names.map(createItem));
    });
    this.element.append(createElement("div", { className: "drop" }, "Choose a file, or drop one here", input), list);
  }
}
