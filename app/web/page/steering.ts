import { wayOf } from "./dom";
import type { Send } from "./protocol";

interface Place {
  x: number;
  y: number;
}

/** Passes on what mouse, fingers and keys do on the figure. */
export function steer(element: HTMLElement, send: Send): void {
  const pointers = new Map<number, Place>();
  let isTap = false;
  const placeOf = (event: MouseEvent): Place => {
    const { left, top } = element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const distance = (one: Place, other: Place) => Math.hypot(one.x - other.x, one.y - other.y);

  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    isTap = pointers.size === 1 && event.button === 0;
    if (isTap)
      send({
        do: "press",
        ...placeOf(event),
        reach: event.pointerType === "touch" ? 24 : 14,
        launches: event.shiftKey,
      });
  };

  element.onpointermove = (event) => {
    const before = pointers.get(event.pointerId);
    const now = placeOf(event);
    // A tap that slips a little does not take the camera.
    if (!before || (isTap && distance(now, before) < 6)) return;
    isTap = false;
    const other = [...pointers.values()].find((place) => place !== before);
    pointers.set(event.pointerId, now);
    const pans = other !== undefined || event.shiftKey || event.buttons !== 1;
    const share = 1 / pointers.size;
    send({ do: "drag", ...now, right: share * (now.x - before.x), down: share * (now.y - before.y), pans });
    if (!other) return;
    const factor = Math.max(distance(now, other), 1) / Math.max(distance(before, other), 1);
    send({ do: "zoom", x: (now.x + other.x) / 2, y: (now.y + other.y) / 2, factor });
  };

  element.onpointerup = element.onpointercancel = (event) => {
    if (!pointers.delete(event.pointerId)) return;
    send({ do: "release", ...placeOf(event), isTap: isTap && event.type === "pointerup" });
  };
  element.oncontextmenu = (event) => event.preventDefault();
  element.ondblclick = () => send({ do: "take", entries: { camera: null } });

  // A course's site around the page must still scroll, until the figure has been clicked.
  element.onwheel = (event) => {
    if (!event.ctrlKey && document.activeElement !== element) return;
    event.preventDefault();
    send({ do: "zoom", ...placeOf(event), factor: Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 600) });
  };

  element.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey) return;
    const middle = { x: element.clientWidth / 2, y: element.clientHeight / 2 };
    const way = wayOf(event);
    if (way && event.altKey) send({ do: "push", x: way[0], y: -way[1], launches: event.shiftKey });
    else if (way) send({ do: "drag", ...middle, right: 15 * way[0], down: -15 * way[1], pans: event.shiftKey });
    else if (["+", "=", "-"].includes(event.key))
      send({ do: "zoom", ...middle, factor: event.key === "-" ? 0.8 : 1.25 });
    else if (event.key.toLowerCase() === "f") send({ do: "take", entries: { camera: null } });
    else if (event.key === " ") send({ do: "play" });
    else return;
    event.preventDefault();
  };
}
