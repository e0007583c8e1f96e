// Builds elements. Text is always added as text, and pictures are only ever shown by <img>.

export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function getElement<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

export function setPicture(image: HTMLImageElement, content: BlobPart, type = "image/svg+xml"): void {
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(new Blob([content], { type }));
}

export function capitalizeText(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A message of the library, without the dashes of the command's flags. */
export function formatMessage(message: string): string {
  return capitalizeText(message.replace(/--(?=[a-z])/g, ""));
}

/** `solutions-per-page` as `Solutions per page`. */
export function formatKey(key: string): string {
  return capitalizeText(key.replaceAll("-", " "));
}
