// The large preview and the thumbnails. They show the last draft that worked.

import type { Draft, Summary } from "../worker/protocol.js";
import { createElement, getElement, setPicture } from "./dom.js";
import type { Engine } from "./engine.js";

export class Preview {
  pageIndex = 0;
  private shown: { draft: Draft; summary: Summary } | undefined;
  private readonly image = getElement<HTMLImageElement>("preview");
  private readonly strip = getElement("thumbnails");
  private readonly solutionSwitch = getElement<HTMLInputElement>("solutions");
  /** The draft that each thumbnail shows. */
  private readonly drawnDrafts = new WeakMap<Element, Draft>();
  private readonly visibleThumbnails = new Set<Element>();
  private readonly observer = new IntersectionObserver((entries) => {
    entries.forEach(({ target, isIntersecting }) => this.visibleThumbnails[isIntersecting ? "add" : "delete"](target));
    this.requestUpdate();
  }, { root: this.strip, rootMargin: "800px" });

  constructor(private readonly engine: Engine, private readonly requestUpdate: () => void) {
    this.solutionSwitch.onchange = requestUpdate;
  }

  /** Changes when the large preview must be drawn again for the same draft. */
  get viewId(): string {
    return `${this.pageIndex} ${this.solutionSwitch.checked}`;
  }

  get showsSolutions(): boolean {
    return this.solutionSwitch.checked;
  }

  async showPage(draft: Draft, summary: Summary): Promise<void> {
    const index = (this.pageIndex = Math.min(this.pageIndex, summary.pageCount - 1));
    setPicture(this.image, await this.engine.run(draft.files, "renderPreview", draft.job, index, this.showsSolutions));
    this.shown = { draft, summary };
    const labels = new Map(summary.puzzles.toReversed().map(({ page, label }) => [page - 1, label]));
    const getLabel = (page: number): string => labels.get(page) || `Page ${page + 1}`;
    this.image.alt = `Preview: ${getLabel(index)}`;
    while (this.strip.children.length > summary.pageCount) this.strip.lastElementChild?.remove();
    while (this.strip.children.length < summary.pageCount) this.addThumbnail(this.strip.children.length);
    this.strip.hidden = summary.pageCount === 1;
    [...this.strip.children].forEach((button, page) => {
      button.setAttribute("aria-current", String(page === index));
      (button.lastElementChild as HTMLElement).textContent = getLabel(page);
    });
  }

  async showAnimation(draft: Draft): Promise<void> {
    const bytes = await this.engine.run(draft.files, "renderDownload", draft.job, "gif", "maze");
    if (this.shown?.draft === draft && this.shown.summary.pageCount === 1) setPicture(this.image, bytes, "image/gif");
  }

  /** Draws one thumbnail that is out of date. False if there is none. */
  async drawNextThumbnail(): Promise<boolean> {
    const buttons = [...this.strip.children];
    const index = buttons.findIndex((button) => this.visibleThumbnails.has(button) && this.drawnDrafts.get(button) !== this.shown?.draft);
    if (index < 0 || !this.shown) return false;
    const { draft } = this.shown;
    this.drawnDrafts.set(buttons[index], draft);
    setPicture(buttons[index].firstElementChild as HTMLImageElement, await this.engine.run(draft.files, "renderPreview", draft.job, index, false));
    return true;
  }

  private addThumbnail(index: number): void {
    const selectPage = (): void => {
      this.pageIndex = index;
      this.requestUpdate();
    };
    const button = createElement("button", { type: "button", onclick: selectPage }, createElement("img", { alt: "" }), createElement("span"));
    this.strip.append(button);
    this.observer.observe(button);
  }
}
