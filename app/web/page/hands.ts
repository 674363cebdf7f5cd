// The menu that shows, measures and takes back, the blows' handles on the time line, and undo.

import { button, byId, isNew, make, ui } from "./dom";
import type { Changes, MenuGroup, Pair, Reply, Send } from "./protocol";

function formulaForm(send: Send): HTMLElement {
  const text = make("input", { id: "formula", type: "text", autocapitalize: "off", spellcheck: "false" });
  const form = make("form", {}, make("label", {}, ui("Plot a formula"), " ", text), make("button", {}, ui("Plot")));
  form.onsubmit = (event) => {
    event.preventDefault();
    send({ do: "plot", text: text.value });
  };
  return form;
}

function showMenu(list: HTMLElement, groups: MenuGroup[], form: HTMLElement, send: Send): void {
  if (
    isNew(
      list,
      groups.map(({ entries }) => entries.map(({ name }) => name)),
    )
  ) {
    const rows = groups.map(({ title, entries, isOfPlots }) => {
      const buttons = entries.map(({ name, label }) =>
        button(label, () => send({ do: "choose", name }), { id: `hand-${name}` }),
      );
      return make(
        "div",
        { role: "group", "aria-label": title },
        make("b", {}, title),
        ...buttons,
        isOfPlots ? form : "",
      );
    });
    list.replaceChildren(make("p", {}, ui("Drag a body to move it, or later to flick it")), ...rows);
  }
  for (const { name, isOn, isEnabled } of groups.flatMap(({ entries }) => entries)) {
    const element = byId<HTMLButtonElement>(`hand-${name}`);
    element.disabled = !isEnabled;
    if (isOn !== null) element.setAttribute("aria-pressed", String(isOn));
  }
}

/** The time line's own slider lies over its picture, so each blow has a handle above that. */
function showBlows(places: number[], send: Send): void {
  const line = byId("timeline");
  const handles = [...line.querySelectorAll<HTMLElement>(".blow")];
  const placeOf = (event: PointerEvent) => {
    const { left, top } = line.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  places.forEach((x, i) => {
    const handle = handles[i] ?? line.appendChild(make("i", { class: "blow" }));
    handle.style.left = `${x}px`;
    handle.onpointerdown = (event) => {
      const size: Pair = [line.clientWidth, line.clientHeight];
      line.setPointerCapture(event.pointerId);
      send({ do: "press", x: placeOf(event).x, y: Math.min(placeOf(event).y, 12), reach: 16, launches: false, size });
      line.onpointermove = (move) => send({ do: "drag", ...placeOf(move), right: 0, down: 0, pans: false });
      line.onlostpointercapture = () => {
        line.onpointermove = line.onlostpointercapture = null;
        send({ do: "release", x: 0, y: 0, isTap: false });
      };
    };
  });
  for (const spare of handles.slice(places.length)) spare.remove();
}

/** One entry for each drag, key or choice that has changed the settings of the step on show. */
function undoing(send: Send): (reply: Reply) => void {
  let history: Changes[] = [];
  let position = 0;
  let step: string | undefined;
  let now: Changes = [];
  const note = () => {
    if (JSON.stringify(history[position]) === JSON.stringify(now)) return;
    history = [...history.slice(0, position + 1), now];
    position = history.length - 1;
  };
  addEventListener("pointerdown", note, true);
  addEventListener(
    "keydown",
    (event) => {
      const isText = event.target instanceof HTMLInputElement && event.target.type === "text";
      const way = event.ctrlKey || event.metaKey ? { z: event.shiftKey ? 1 : -1, y: 1 }[event.key.toLowerCase()] : 0;
      note();
      const changes = way && !isText ? history[position + way] : undefined;
      if (!way || !changes) return;
      event.preventDefault();
      position += way;
      now = changes;
      send({ do: "take", entries: { changes } });
    },
    true,
  );
  return ({ snapshot }) => {
    now = snapshot.changes;
    if (step !== snapshot.step) [step, history, position] = [snapshot.step, [now], 0];
  };
}

export function hands(send: Send): (reply: Reply) => void {
  const list = make("div");
  const form = formulaForm(send);
  byId("hands").append(make("summary", {}, ui("Hands on")), list);
  const remember = undoing(send);
  return (reply) => {
    if (reply.menu) showMenu(list, reply.menu, form, send);
    if (reply.blows) showBlows(reply.blows, send);
    remember(reply);
  };
}
