import type { Html } from "./protocol";

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

const language = document.documentElement.lang;
export const catalogue: Record<string, string> = JSON.parse(byId("catalogues").textContent ?? "")[language] ?? {};
export const decimalMark = (0.5).toLocaleString(language).charAt(1);

/** The page's own words, in its language. */
export function ui(english: string): string {
  return catalogue[english] ?? english;
}

type Attributes = Record<string, string | number>;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function rich(html: Html, attributes: Attributes = {}): HTMLElement {
  const span = make("span", attributes);
  span.innerHTML = html;
  return span;
}

const shown = new WeakMap<object, string>();

/** Whether this is not what the same key was last asked about. Unchanged elements keep their focus and stay silent. */
export function isNew(key: object, content: unknown): boolean {
  const text = JSON.stringify(content);
  if (shown.get(key) === text) return false;
  shown.set(key, text);
  return true;
}

export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function button(label: string, act: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = make("button", { type: "button", ...attributes }, label);
  element.onclick = act;
  return element;
}

export function select(labels: string[], choose: (index: number) => void, attributes: Attributes): HTMLSelectElement {
  const element = make("select", attributes, ...labels.map((label) => new Option(label)));
  element.onchange = () => choose(element.selectedIndex);
  return element;
}

/** Tells when a pointer takes hold of the element, and when it lets go. */
export function onHold(element: HTMLElement, hold: (down: boolean) => void): void {
  element.addEventListener("pointerdown", () => {
    const listening = new AbortController();
    const letGo = () => {
      listening.abort();
      hold(false);
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, letGo, { signal: listening.signal });
    hold(true);
  });
}

/** To the right and upward, for an arrow key. */
export function wayOf(event: KeyboardEvent): [number, number] | undefined {
  const ways: Record<string, [number, number]> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
  };
  return event.ctrlKey || event.metaKey ? undefined : ways[event.key];
}
