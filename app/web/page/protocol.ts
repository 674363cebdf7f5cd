// What the page and the player say to each other. app/web/player has the other side.

/** Markup that the player has escaped. No other text may become elements. */
export type Html = string & { readonly isEscaped: true };
/** The offset and the length, in bytes, of a piece of a reply's bulk. */
export type Piece = [number, number];
export type Pair = [number, number];
export type Changes = [name: string, value: string][];
export type PanelName = "none" | "plots" | "energy" | "momentum" | "theory";

/** A snapshot has more entries, which the page only hands back. */
export interface Snapshot {
  step: string;
  variant: string;
  changes: Changes;
  ghosts: Changes[];
  camera: number[] | null;
  viewpoint: number;
  forces: boolean;
  apart: boolean;
  strobe: boolean;
  concealed: boolean;
  plotted: string[];
  body: string;
  pivot: number;
  abscissa: string;
  axis: number;
  panel: PanelName;
  playing: boolean;
}

export type Command =
  | { do: "forward" | "back" | "pin" | "play" | "reset" }
  | { do: "take"; entries: Partial<Snapshot> }
  | { do: "slide"; name: string; position: number; reach: number }
  | { do: "type"; name: string; text: string }
  | { do: "pad" | "nudge"; index: number; x: number; y: number }
  | { do: "act" | "preset"; index: number }
  | { do: "hold"; down: boolean }
  | { do: "seek"; time: number }
  | { do: "tick"; seconds: number }
  | { do: "press"; x: number; y: number; reach: number; launches: boolean; size?: Pair }
  | { do: "push"; x: number; y: number; launches: boolean }
  | { do: "choose"; name: string }
  | { do: "plot" | "commit"; text: string }
  | { do: "magnify"; time: number; factor: number }
  | { do: "cursor"; index: number; time: number }
  | { do: "drag"; x: number; y: number; right: number; down: number; pans: boolean }
  | { do: "zoom"; x: number; y: number; factor: number }
  | { do: "release"; x: number; y: number; isTap: boolean }
  | { do: "download"; semicolons: boolean }
  | { do: "resize"; figure: Pair; timeline: Pair; panelWidth: number; hasSolids: boolean };
export type Send = (command: Command) => void;

export type Stroke = [
  style: "open" | "closed" | "dots",
  points: Piece,
  fill: string,
  stroke: string,
  width: number,
  dash: number,
];
export type Letters = [
  style: "normal" | "italic",
  text: string,
  colour: string,
  x: number,
  y: number,
  size: number,
  halo: string,
];
export interface Drawing {
  width: number;
  height: number;
  marks: (Stroke | Letters)[];
}
export interface SolidView {
  place: [left: number, top: number, width: number, height: number];
  toClip: number[];
  eye: number[];
  towardLight: number[];
  vertices: Piece;
  indices: Piece;
}
export interface Value {
  label: Html;
  value: Html;
}
export interface Figure {
  drawing: Drawing;
  solids: SolidView[];
  isFlat: boolean;
  spoken: string;
  clock: string;
  readouts: Value[];
  time: number;
  span: number;
}

export interface Setting {
  name: string;
  symbol: Html;
  label: Html;
  unit: string;
  help: string;
  place: "main" | "more" | "pad";
  first: number;
  last: number;
  hasMarks: boolean;
  choices: string[];
}
export interface Pad {
  label: Html;
  across: string;
  up: string;
  isDirection: boolean;
  origin: Pair | null;
}
export interface Named {
  name: string;
  label: string;
}
export interface Controls {
  title: Html;
  settings: Setting[];
  pads: Pad[];
  actions: string[];
  presets: string[];
  viewpoints: string[];
  bodies: Named[];
  columns: Named[];
}
export interface Position {
  position: number;
  text: string;
  spoken: string;
  follows: boolean;
  marks: { share: number; label: string }[];
}
export interface Positions {
  settings: Position[];
  pads: Pair[];
  duration: string;
  preset: number;
}
export interface LessonBar {
  question: Html;
  text: Html;
  caution: string;
  /** These two are only given while a student has yet to commit to a choice, or to a number of this unit. */
  choices: Html[];
  unit: string | null;
  /** Until then, these stand in place of the sliders. */
  given: Html[];
  verdict: Html;
  /** 0 until one is entered, and null if the lesson has none. */
  variant: number | null;
  count: string;
  forward: string;
  canGoForward: boolean;
  canGoBack: boolean;
}

export interface Tick {
  at: number;
  label: string;
}
export interface Axis {
  title: string;
  unit: string;
  least: number;
  most: number;
  ticks: Tick[];
}
export interface Plot {
  across: Axis;
  up: Axis;
  curves: { x: Piece; y: Piece; label: Html; colour: string; width: number; isDashed: boolean }[];
  events: Tick[];
  readings: Html[];
  cursors: number[];
  marks: Pair[];
}
export interface Prediction {
  title: Html;
  formula: Drawing;
  scale: number;
  spoken: string;
  failedPremise: Html;
  values: { label: string; value: Html }[];
  agreement: string;
}
export interface Newton {
  title: Html;
  lines: {
    direction: Html;
    start: string;
    terms: { number: string; name: Html; colour: string }[];
    sum: string;
    effect: string;
  }[];
  remark: string;
}
export interface BarRow {
  name: Html;
  value: string;
  bars: { from: number; to: number; colour: string }[];
}
export type Panel =
  | { kind: "none" | "hidden" | "energy" }
  | { kind: "plots"; plots: Plot[]; plotted: string[]; abscissa: string }
  | { kind: "theory"; predictions: Prediction[] }
  | {
      kind: "momentum";
      pivot: number;
      pivots: string[];
      axis: number;
      axes: string[];
      symbols: Html[];
      units: string[];
    };
export type PanelNow =
  | { kind: "none" }
  | { kind: "plots"; cursor: number }
  | { kind: "theory"; newton: Newton | null }
  | { kind: "energy"; rows: BarRow[]; bodies: BarRow[]; remark: string }
  | { kind: "momentum"; lines: { cells: Html[]; standsOut: boolean }[]; remark: string };

export interface MenuGroup {
  title: string;
  entries: { name: string; label: string; isOn: boolean | null; isEnabled: boolean }[];
  isOfPlots: boolean;
}

/** The optional parts come only when they may have changed. */
export interface Reply {
  controls?: Controls;
  timeline?: Drawing;
  blows?: number[];
  menu?: MenuGroup[];
  results?: Value[];
  panel?: Panel;
  refusal?: { command: Command; reason: string };
  download?: { name: string; bytes: Piece } | null;
  figure: Figure;
  panelNow: PanelNow;
  positions: Positions;
  lessonBar: LessonBar;
  snapshot: Snapshot;
  bulk: ArrayBuffer;
}

/** What a new worker needs. The engine is gzip in Base64. */
export interface Opening {
  engine: string;
  lesson: string;
  catalogue: Record<string, string>;
  decimalMark: string;
}
export type Request = Partial<Opening> & { commands: Command[] };
export type Answer = Reply | { failure: string };
