import { button, byId, make, rich, select, ui } from "./dom";
import { padArea } from "./pad";
import type { Controls, Html, Positions, Send } from "./protocol";
import { type Control, field, slider } from "./slider";

const noSymbol = "" as Html;

/** The presets, the sliders and the pads of one scene. */
export function settings(controls: Controls, send: Send): (positions: Positions, isLatest: boolean) => void {
  const followers: ((positions: Positions, isLatest: boolean) => void)[] = [];
  const follow = <Value>(control: Control<Value>, value: (now: Positions) => Value | undefined) => {
    followers.push((now, isLatest) => {
      const own = value(now);
      if (own !== undefined) control.show(own, isLatest);
    });
    return control.element;
  };
  const sliders = (place: string) =>
    controls.settings.flatMap((setting, i) =>
      setting.place === place ? [follow(slider(setting, send), (now) => now.settings[i])] : [],
    );

  const pads = controls.pads.map((pad, index) => {
    const own = [pad.across, pad.up].flatMap((name) => controls.settings.filter((each) => each.name === name));
    const area = padArea(pad, index, [own[0]?.symbol ?? noSymbol, own[1]?.symbol ?? noSymbol], send);
    const fields = own.map((setting) =>
      follow(field(setting, send), (now) => now.settings[controls.settings.indexOf(setting)]?.text),
    );
    const element = follow(area, (now) => now.pads[index]);
    return make("div", { class: "pad" }, rich(pad.label), element, ...fields);
  });

  const presets = select([ui("Choose a preset…"), ...controls.presets], (i) => send({ do: "preset", index: i - 1 }), {
    id: "presets",
    "aria-label": ui("Preset"),
  });
  presets.options[0]?.setAttribute("disabled", "");
  presets.hidden = controls.presets.length < 2;
  const duration = field({ name: "duration", symbol: noSymbol, label: new Text(ui("duration")), unit: "s" }, send);
  const more = make(
    "details",
    { id: "more" },
    make("summary", {}, ui("more")),
    ...sliders("more"),
    follow(duration, (now) => now.duration),
  );

  byId("settings").replaceChildren(
    ...sliders("main"),
    make("div", { class: "pads" }, ...pads),
    make(
      "div",
      { class: "buttons" },
      ...controls.actions.map((label, index) => button(label, () => send({ do: "act", index }))),
      presets,
      button(ui("Reset"), () => send({ do: "reset" }), { id: "reset" }),
    ),
    more,
  );

  let last: Positions | undefined;
  const show = (positions: Positions, isLatest: boolean) => {
    last = positions;
    presets.selectedIndex = positions.preset + 1;
    for (const each of followers) each(positions, isLatest);
  };
  // Marks can be placed only once they are in sight.
  more.ontoggle = () => last && show(last, false);
  return show;
}
