import { isNew, make, onHold, rich, select } from "./dom";
import type { Html, Position, Send, Setting } from "./protocol";

export interface Control<Value> {
  element: HTMLElement;
  /** Unless it `isLatest`, the user has moved on since, and a knob must not be pulled back. */
  show(value: Value, isLatest: boolean): void;
}

const tickLength = 11;

type Field = Pick<Setting, "name" | "symbol" | "unit"> & { label: Html | Node };

function row({ name, symbol, label, unit }: Field, input: HTMLElement): HTMLElement {
  input.id = `value-${name}`;
  const words = typeof label === "string" ? rich(label, { class: "name" }) : label;
  return make(
    "div",
    { class: "row" },
    make("label", { for: input.id }, rich(symbol, { class: "symbol" }), " ", words),
    input,
    make("span", { class: "unit" }, unit),
  );
}

/** A number to type, with room under it for why it is refused. */
export function field(setting: Field, send: Send): Control<string> {
  const input = make("input", { type: "text", autocomplete: "off", spellcheck: "false", enterkeyhint: "done" });
  const problem = make("p", { id: `problem-${setting.name}`, class: "problem", role: "alert" });
  let isEdited = false;
  input.oninput = () => {
    isEdited = true;
  };
  input.onchange = () => {
    isEdited = false;
    send({ do: "type", name: setting.name, text: input.value });
  };
  const show = (text: string) => {
    if (isNew(input, text)) {
      problem.textContent = "";
      isEdited = false;
    }
    if (!isEdited) input.value = text;
  };
  return { element: make("div", {}, row(setting, input), problem), show };
}

// Names that would collide are pushed apart, each joined to its own tick.
function showMarks(strip: HTMLElement, marks: Position["marks"]): void {
  const room = strip.clientWidth;
  if (!isNew(strip, [marks, room])) return;
  const boxes = marks.map(({ label, share }) => ({
    name: make("span", {}, label),
    x: share * room,
    left: 0,
    width: 0,
  }));
  strip.replaceChildren(...boxes.map(({ name }) => name));
  const gap = 10;
  let free = -gap;
  for (const box of boxes) {
    box.width = box.name.offsetWidth;
    box.left = Math.max(free, box.x - box.width / 2);
    free = box.left + box.width + gap;
  }
  free = room + gap;
  for (const { name, x, width, ...box } of boxes.reverse()) {
    const left = Math.min(box.left, free - width);
    const aside = Math.max(left, Math.min(x, left + width)) - x;
    name.style.left = `${left}px`;
    const line = `left:${x}px;width:${Math.hypot(aside, tickLength)}px;rotate:${Math.atan2(tickLength, aside)}rad`;
    strip.append(make("i", { style: line }));
    free = left - gap;
  }
}

function choice(setting: Setting, send: Send): Control<Position> {
  const choose = (position: number) => send({ do: "slide", name: setting.name, position, reach: 0 });
  const input = select(setting.choices, choose, {});
  const show = ({ position }: Position) => {
    input.selectedIndex = position;
  };
  return { element: make("div", { class: "setting", title: setting.help }, row(setting, input)), show };
}

export function slider(setting: Setting, send: Send): Control<Position> {
  if (setting.choices.length > 0) return choice(setting, send);
  const { name, first, last } = setting;
  const typed = field(setting, send);
  const label = typed.element.querySelector("label")?.textContent ?? "";
  const input = make("input", { type: "range", id: `slider-${name}`, min: first, max: last, "aria-label": label });
  const strip = make("div", { class: "marks" });
  strip.hidden = !setting.hasMarks;
  let isHeld = false;
  let shown = 0;
  // Marks attract a pointer, but must not hold back the keys.
  const slide = () =>
    send({ do: "slide", name, position: input.valueAsNumber, reach: isHeld ? 4 / input.clientWidth : 0 });
  // A finger may only mean to scroll. It counts once it has moved sideways, or has been lifted.
  let undecidedAt: number | undefined;
  const decide = () => {
    undecidedAt = undefined;
    if (input.valueAsNumber !== shown) slide();
  };
  input.onpointerdown = (event) => {
    undecidedAt = event.pointerType === "touch" ? event.clientX : undefined;
  };
  input.onpointermove = (event) => {
    if (undecidedAt !== undefined && Math.abs(event.clientX - undecidedAt) > 8) decide();
  };
  input.onpointerup = () => {
    if (undecidedAt !== undefined) decide();
  };
  input.addEventListener("touchend", () => {
    undecidedAt = undefined;
  });
  onHold(input, (down) => {
    isHeld = down;
    send({ do: "hold", down });
  });
  input.oninput = () => {
    if (undecidedAt === undefined) slide();
    else if (!isHeld) input.valueAsNumber = shown;
  };
  return {
    element: make("div", { class: "setting", title: setting.help }, typed.element, input, strip),
    show({ position, text, spoken, follows, marks }, isLatest) {
      typed.show(text, isLatest);
      typed.element.classList.toggle("follows", follows);
      shown = position;
      if (isLatest && !isHeld) input.valueAsNumber = position;
      input.setAttribute("aria-valuetext", spoken);
      if (setting.hasMarks) showMarks(strip, marks);
    },
  };
}
