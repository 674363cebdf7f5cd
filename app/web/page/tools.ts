import { button, byId, make, select, ui } from "./dom";
import type { Controls, PanelName, Send, Snapshot } from "./protocol";

/** The switches of the figure, and those that open the panels. */
export function tools(controls: Controls, send: Send): (snapshot: Snapshot) => void {
  const take = (entries: Partial<Snapshot>) => send({ do: "take", entries });
  const followers: ((snapshot: Snapshot) => void)[] = [];
  const toggle = (id: string, label: string, isOn: (now: Snapshot) => boolean, turn: (on: boolean) => void) => {
    const element = button(label, () => turn(element.getAttribute("aria-pressed") !== "true"), { id });
    followers.push((now) => element.setAttribute("aria-pressed", String(isOn(now))));
    return element;
  };
  const option = (name: "forces" | "apart" | "strobe", label: string) =>
    toggle(
      name,
      label,
      (now) => now[name],
      (on) => take({ [name]: on }),
    );
  const panel = (name: PanelName, label: string) =>
    toggle(
      name,
      label,
      (now) => now.panel === name,
      (on) => take({ panel: on ? name : "none" }),
    );

  const pin = button(ui("Ghost"), () => send({ do: "pin" }), { id: "pin", title: ui("Keep this run as a ghost") });
  const unpin = button(ui("No ghosts"), () => take({ ghosts: [] }), { id: "unpin" });
  const viewpoint = select(controls.viewpoints, (index) => take({ viewpoint: index }), {
    id: "viewpoint",
    "aria-label": ui("Viewpoint"),
  });
  viewpoint.hidden = controls.viewpoints.length < 2;
  const bodies = [{ name: "", label: ui("Body…") }, ...controls.bodies];
  const body = select(
    bodies.map(({ label }) => label),
    (index) => take({ body: bodies[index]?.name ?? "" }),
    { id: "body", "aria-label": ui("Chosen body") },
  );
  followers.push((now) => {
    pin.disabled = now.concealed;
    unpin.hidden = now.ghosts.length === 0;
    viewpoint.selectedIndex = now.viewpoint;
    body.selectedIndex = Math.max(
      0,
      bodies.findIndex(({ name }) => name === now.body),
    );
    body.hidden = now.body === "" && (controls.bodies.length < 2 || !(now.forces || now.apart));
  });

  byId("tools").replaceChildren(
    make(
      "div",
      { role: "group", "aria-label": ui("In the picture") },
      option("forces", ui("Forces")),
      option("apart", ui("Apart")),
      body,
      option("strobe", ui("Strobe")),
      pin,
      unpin,
      viewpoint,
    ),
    make(
      "div",
      { role: "group", "aria-label": ui("Panels") },
      panel("plots", ui("Plots")),
      panel("energy", ui("Energy")),
      panel("momentum", ui("Momentum")),
      panel("theory", ui("Theory")),
    ),
  );
  return (snapshot) => {
    for (const follow of followers) follow(snapshot);
  };
}
