import UPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { isNew, make, rich, select, ui } from "./dom";
import { floats } from "./drawing";
import type { Axis, Html, Named, Plot, Send } from "./protocol";

const font = "12px system-ui, sans-serif";

// uPlot's own lines need their x in order, which a plot against another column than the time does not have.
const polyline: UPlot.Series.PathBuilder = (chart, series) => {
  const [xs, ys] = chart.data[series] as unknown as [Float32Array, Float32Array];
  const stroke = new Path2D();
  let isDown = false;
  xs.forEach((x, i) => {
    const [left, top] = [chart.valToPos(x, "x", true), chart.valToPos(ys[i] ?? Number.NaN, "y", true)];
    if (isDown) stroke.lineTo(left, top);
    else stroke.moveTo(left, top);
    isDown = Number.isFinite(left + top);
  });
  return { stroke };
};

class Chart {
  readonly element = make("div", { class: "plot" });
  private readonly legend = make("div", { class: "legend" });
  private readonly area = make("div", { class: "chart", role: "img" });
  private readonly cursor = make("div", { class: "cursor" });
  private chart: UPlot | undefined;
  private readonly readings = make("div", { class: "readings" });
  private readonly values = make("div", { class: "values", "aria-hidden": "true" });
  private named: { label: Html; xs: Float32Array; ys: Float32Array }[] = [];
  /** Nothing, while the plot is against another column than the time. */
  send: Send | undefined;

  constructor(private plot: Plot) {
    this.element.append(this.legend, this.area, this.readings);
    let held = -1;
    this.area.onpointerdown = (event) => {
      const left = (time: number) =>
        (this.chart?.valToPos(time, "x") ?? 0) + (this.chart?.over.getBoundingClientRect().left ?? 0);
      held = this.plot.cursors.findIndex((time) => Math.abs(left(time) - event.clientX) < 16);
      this.area.onpointermove?.(event);
    };
    this.area.onpointermove = (event) => {
      const time = this.timeAt(event);
      this.showValues(time);
      if (event.buttons === 1) this.send?.(held < 0 ? { do: "seek", time } : { do: "cursor", index: held, time });
    };
    this.area.onpointerleave = () => this.values.replaceChildren();
    // A course's site around the page must still scroll. A pinch on a touch pad comes with Ctrl.
    this.area.onwheel = (event) => {
      if (!event.ctrlKey || !this.send) return;
      event.preventDefault();
      this.send({
        do: "magnify",
        time: this.timeAt(event),
        factor: Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 300),
      });
    };
    this.area.ondblclick = (event) =>
      this.send?.({ do: "magnify", time: this.timeAt(event), factor: event.shiftKey ? 1 / 3 : 3 });
  }

  private timeAt(event: MouseEvent): number {
    return this.chart?.posToVal(event.clientX - this.chart.over.getBoundingClientRect().left, "x") ?? 0;
  }

  // Between the points that are drawn, which lie close enough for four digits.
  private showValues(time: number): void {
    const { across, up } = this.plot;
    if (!this.send || time < across.least || time > across.most) return;
    const shown = (value: number, unit: string) =>
      `${value.toLocaleString(document.documentElement.lang, { maximumSignificantDigits: 4 })} ${unit}`;
    const lines = this.named.map(({ label, xs, ys }) => {
      const next = Math.max(
        1,
        xs.findIndex((x) => x >= time),
      );
      const [from = 0, to = 0, first = 0, last = 0] = [xs[next - 1], xs[next], ys[next - 1], ys[next]];
      const value = first + (to > from ? ((time - from) / (to - from)) * (last - first) : 0);
      return make("div", {}, rich(label), `: ${Number.isFinite(value) ? shown(value, up.unit) : "–"}`);
    });
    this.values.classList.toggle("left", time > (across.least + across.most) / 2);
    this.values.replaceChildren(make("div", {}, `t = ${shown(time, "s")}`), ...lines);
  }

  show(plot: Plot, bulk: ArrayBuffer): void {
    this.plot = plot;
    const named = plot.curves.filter(({ label }) => label !== "").map(({ x, y, ...style }) => style);
    if (isNew(this.legend, named)) {
      const entries = named.map(({ label, colour, width, isDashed }) => {
        const line = make("i", { style: `border-top:${width}px ${isDashed ? "dashed" : "solid"} ${colour}` });
        return make("span", {}, line, rich(label));
      });
      this.legend.replaceChildren(...entries);
      this.area.setAttribute("aria-label", `${plot.up.title}; ${plot.across.title}`);
    }
    this.named = plot.curves
      .filter(({ label, width, isDashed }) => label !== "" && !isDashed && width < 10)
      .map(({ label, x, y }) => ({ label, xs: floats(bulk, x), ys: floats(bulk, y) }));
    if (isNew(this.readings, plot.readings))
      this.readings.replaceChildren(...plot.readings.map((line) => make("div", {}, rich(line))));
    const data = [null, ...plot.curves.map(({ x, y }) => [floats(bulk, x), floats(bulk, y)])];
    const size = { width: this.area.clientWidth, height: this.area.clientHeight };
    const styles = plot.curves.map(({ colour, width, isDashed }) => ({ colour, width, isDashed }));
    if (isNew(this, [size, styles, plot.up.title, plot.across.title, devicePixelRatio])) {
      this.destroy();
      this.chart = new UPlot(this.options(size), data as unknown as UPlot.AlignedData, this.area);
      this.chart.over.append(this.cursor, this.values);
    } else {
      this.chart?.setData(data as unknown as UPlot.AlignedData);
    }
  }

  setCursor(value: number): void {
    const { least, most } = this.plot.across;
    this.cursor.style.left = `${(100 * (value - least)) / (most - least)}%`;
    this.cursor.hidden = value < least || value > most;
  }

  destroy(): void {
    this.chart?.destroy();
  }

  private options(size: { width: number; height: number }): UPlot.Options {
    const scale = (axis: () => Axis): UPlot.Scale => ({ time: false, range: () => [axis().least, axis().most] });
    const side = (axis: () => Axis, room: (labels: string[]) => number): UPlot.Axis => ({
      label: axis().title,
      font,
      labelFont: font,
      labelSize: 16,
      gap: 2,
      space: 1,
      ticks: { size: 3 },
      grid: { width: 1 },
      size: () => room(axis().ticks.map(({ label }) => label)),
      splits: () => axis().ticks.map(({ at }) => at),
      values: () => axis().ticks.map(({ label }) => label),
    });
    const [across, up] = [() => this.plot.across, () => this.plot.up];
    const curves = this.plot.curves.map(
      ({ colour, width, isDashed }): UPlot.Series => ({
        facets: [{ scale: "x" }, { scale: "y" }],
        stroke: colour,
        width,
        dash: isDashed ? [6 * devicePixelRatio, 4 * devicePixelRatio] : [],
        paths: polyline,
      }),
    );
    return {
      ...size,
      mode: 2,
      padding: [4, 18, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: scale(across), y: scale(up) },
      axes: [side(across, () => 20), side(up, (labels) => 10 + 7 * Math.max(...labels.map(({ length }) => length)))],
      series: [{}, ...curves],
      hooks: { drawAxes: [(chart) => this.drawEvents(chart)], draw: [(chart) => this.drawReadings(chart)] },
    };
  }

  private drawReadings(chart: UPlot): void {
    const { ctx: pen, bbox } = chart;
    const pixel = UPlot.pxRatio;
    const isInView = (time: number) => time >= this.plot.across.least && time <= this.plot.across.most;
    pen.save();
    pen.fillStyle = "#c0268c";
    for (const x of this.plot.cursors.filter(isInView).map((time) => chart.valToPos(time, "x", true))) {
      pen.fillRect(x - pixel, bbox.top, 2 * pixel, bbox.height);
      pen.fillRect(x - 5 * pixel, bbox.top, 10 * pixel, 10 * pixel);
    }
    for (const [time, value] of this.plot.marks.filter(([time]) => isInView(time))) {
      pen.beginPath();
      pen.arc(chart.valToPos(time, "x", true), chart.valToPos(value, "y", true), 4 * pixel, 0, 2 * Math.PI);
      pen.fill();
    }
    pen.restore();
  }

  private drawEvents(chart: UPlot): void {
    const { ctx: pen, bbox } = chart;
    const em = 12 * UPlot.pxRatio;
    pen.save();
    pen.font = font.replace("12", String(em));
    pen.fillStyle = "#555";
    pen.textAlign = "left";
    pen.textBaseline = "top";
    let free = bbox.left;
    for (const { at, label } of this.plot.events) {
      const x = chart.valToPos(at, "x", true);
      const { width } = pen.measureText(label);
      const left = Math.max(bbox.left, Math.min(x - width / 2, bbox.left + bbox.width - width));
      pen.fillRect(x, bbox.top + 1.1 * em, 1, bbox.height - 1.1 * em);
      if (left < free) continue;
      pen.fillText(label, left, bbox.top);
      free = left + width + em / 2;
    }
    pen.restore();
  }
}

/** A plot for each unit, and the choice of what they show. */
export class Plots {
  readonly element = make("div");
  private readonly row = make("div", { class: "plots" });
  private readonly list = make("div", { class: "choices" });
  private readonly choice = make(
    "details",
    { id: "plotted" },
    make("summary", {}, ui("Quantities to plot")),
    this.list,
  );
  private charts: Chart[] = [];
  private plotted: string[] = [];
  private abscissa = "";

  constructor(
    private readonly columns: Named[],
    private readonly send: Send,
  ) {
    this.element.append(this.row, this.choice);
    this.choice.ontoggle = () => this.offerColumns();
  }

  show({ plots, plotted, abscissa }: { plots: Plot[]; plotted: string[]; abscissa: string }, bulk: ArrayBuffer): void {
    [this.plotted, this.abscissa] = [plotted, abscissa];
    if (plots.length !== this.charts.length) {
      for (const chart of this.charts) chart.destroy();
      this.charts = plots.map((plot) => new Chart(plot));
      this.row.replaceChildren(...this.charts.map(({ element }) => element));
    }
    this.charts.forEach((chart, i) => {
      chart.send = abscissa === this.columns[0]?.name ? this.send : undefined;
      if (plots[i]) chart.show(plots[i], bulk);
    });
    for (const box of this.list.querySelectorAll("input")) box.checked = plotted.includes(box.name);
  }

  setCursor(value: number): void {
    for (const chart of this.charts) chart.setCursor(value);
  }

  // A crowd has thousands of columns, so they are listed only on request.
  private offerColumns(): void {
    if (!this.choice.open) return;
    const labels = this.columns.map(({ label }) => label);
    const against = select(labels, (i) => this.send({ do: "take", entries: { abscissa: this.columns[i]?.name } }), {});
    against.selectedIndex = this.columns.findIndex(({ name }) => name === this.abscissa);
    const boxes = this.columns.slice(1).map(({ name, label }) => {
      const box = make("input", { type: "checkbox", name });
      box.checked = this.plotted.includes(name);
      box.onchange = () => {
        this.plotted = [...this.plotted.filter((other) => other !== name), ...(box.checked ? [name] : [])];
        this.send({ do: "take", entries: { plotted: this.plotted, body: "" } });
      };
      return make("label", {}, box, label);
    });
    this.list.replaceChildren(make("label", {}, ui("against"), against), ...boxes);
  }
}
