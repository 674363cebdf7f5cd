import { make, onHold, rich, ui, wayOf } from "./dom";
import type { Html, Pad, Pair, Send } from "./protocol";
import type { Control } from "./slider";

function captions(pad: Pad, across: Html, up: Html): HTMLElement[] {
  const at = (left: number, top: number, ...words: (Node | string)[]) =>
    make("span", { style: `left:${left}%;top:${top}%`, "aria-hidden": "true" }, ...words);
  if (pad.isDirection) return [at(93, 57, "x"), at(43, 6, "y"), at(50, 63, ui("up")), at(50, 87, ui("down"))];
  return [at(80, 90, rich(across), " →"), at(18, 9, "↑ ", rich(up))];
}

/** An area in which one point stands for two values. */
export function padArea(pad: Pad, index: number, symbols: [Html, Html], send: Send): Control<Pair> {
  const ray = make("b");
  const knob = make("i");
  const element = make(
    "div",
    {
      id: `pad-${pad.across}`,
      class: pad.isDirection ? "area direction" : "area",
      tabindex: 0,
      role: "application",
      "aria-label": `${rich(pad.label).textContent}. ${ui("The arrow keys move the point.")}`,
    },
    ...captions(pad, ...symbols),
    ray,
    knob,
  );
  const follow = (event: PointerEvent) => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    const { left, top, width } = element.getBoundingClientRect();
    send({ do: "pad", index, x: (event.clientX - left) / width, y: (event.clientY - top) / width });
  };
  onHold(element, (down) => send({ do: "hold", down }));
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    follow(event);
  };
  element.onpointermove = follow;
  element.onkeydown = (event) => {
    const way = event.altKey ? undefined : wayOf(event);
    if (!way) return;
    event.preventDefault();
    const stride = event.shiftKey ? 1 : 5;
    send({ do: "nudge", index, x: stride * way[0], y: stride * way[1] });
  };
  return {
    element,
    show([x, y]) {
      knob.style.cssText = `left:${100 * x}%;top:${100 * y}%`;
      const [left, top] = pad.origin ?? [x, y];
      const [length, angle] = [Math.hypot(x - left, y - top), Math.atan2(y - top, x - left)];
      ray.style.cssText = `left:${100 * left}%;top:${100 * top}%;width:${100 * length}%;rotate:${angle}rad`;
    },
  };
}
