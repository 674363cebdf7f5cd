import type { Drawing, Letters, Piece, Stroke } from "./protocol";

export const fontFamily = "Spinlab Serif";

export function floats(bulk: ArrayBuffer, [offset, length]: Piece): Float32Array {
  return new Float32Array(bulk, offset, length / Float32Array.BYTES_PER_ELEMENT);
}

/** Gives the canvas the pixels for this size on the screen, and returns how many there are to each of the page's. */
export function fit(canvas: HTMLCanvasElement, width: number, height: number, most: number): number {
  const ratio = Math.min(devicePixelRatio, most);
  const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  return ratio;
}

function trace(pen: CanvasRenderingContext2D, [style, piece, fill, stroke, width, dash]: Stroke, bulk: ArrayBuffer) {
  const points = floats(bulk, piece);
  pen.beginPath();
  for (let i = 0; i < points.length; i += 2) {
    const [x, y] = [points[i] ?? 0, points[i + 1] ?? 0];
    if (style === "dots") pen.moveTo(x + 0.01, y);
    pen.lineTo(x, y);
  }
  if (style === "closed") pen.closePath();
  if (fill && style === "closed") {
    pen.fillStyle = fill;
    pen.fill("evenodd");
  }
  if (!stroke) return;
  pen.strokeStyle = stroke;
  pen.lineWidth = width;
  pen.lineCap = style === "dots" ? "round" : "butt";
  pen.setLineDash(dash > 0 ? [dash, dash / 2] : []);
  pen.stroke();
}

function write(pen: CanvasRenderingContext2D, [style, text, colour, x, y, size, halo]: Letters) {
  pen.font = `${style} ${size}px "${fontFamily}", serif`;
  if (halo) {
    pen.strokeStyle = halo;
    pen.lineWidth = size / 4;
    pen.setLineDash([]);
    pen.strokeText(text, x, y);
  }
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}

function isLetters(mark: Stroke | Letters): mark is Letters {
  return typeof mark[1] === "string";
}

export function paint(canvas: HTMLCanvasElement, drawing: Drawing, bulk: ArrayBuffer, scale = 1): void {
  const ratio = scale * fit(canvas, scale * drawing.width, scale * drawing.height, 3);
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  pen.clearRect(0, 0, drawing.width + 1, drawing.height + 1);
  pen.lineJoin = "round";
  // The figure is laid out for the font's plain measures.
  pen.fontKerning = "none";
  for (const mark of drawing.marks) {
    if (isLetters(mark)) write(pen, mark);
    else trace(pen, mark, bulk);
  }
}
