/** Building elements. Text only ever goes in as text. */

import { grouped } from "../match/index.js";

export { grouped };

export type Child = Node | string | false | null | undefined;

type Attributes = Record<string, string | number | boolean | undefined>;

export function el<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(
  attributes: Attributes | string,
  onClick: () => unknown,
  ...children: Child[]
): HTMLButtonElement {
  const element = el("button", attributes, ...children);
  element.type = "button";
  element.addEventListener("click", () => void onClick());
  return element;
}

export function form(className: string, onSubmit: () => unknown, ...children: Child[]): HTMLFormElement {
  const element = el("form", className, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    void onSubmit();
  });
  return element;
}

/** A field for code or a name, which a phone must not correct. */
export function codeInput(attributes: Attributes): HTMLInputElement {
  const plain = { type: "text", autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  return el("input", { ...plain, ...attributes });
}

let ids = 0;

export function newId(): string {
  return `part-${++ids}`;
}

/** Leaves equal content alone, so that a button keeps the focus and a screen reader does not repeat itself. */
export function replaceIfChanged(element: HTMLElement, children: Child[]): void {
  const draft = element.cloneNode() as HTMLElement;
  fill(draft, ...children);
  if (!draft.isEqualNode(element)) element.replaceChildren(...draft.childNodes);
}

/** As the command prints it. `toFixed` takes an exact half away from zero, and Rust to the even digit. */
export function decimal(number: number, places = 1): string {
  const isHalf = Math.abs(number * 2 ** (places + 1)) % 2 === 1;
  const scale = 10 ** places;
  return (isHalf ? (2 * Math.round((number * scale) / 2)) / scale : number).toFixed(places);
}

export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(number)} ${number === 1 ? noun : plural}`;
}

/** Begins with a capital, unless its first word is code, whose case matters. */
export function sentence(text: string): string {
  return /^\w*[(_]/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}
