import fragmentShader from "../../../resources/shaders/fragment.glsl";
import vertexShader from "../../../resources/shaders/vertex.glsl";
import { fit } from "./drawing";
import type { Figure } from "./protocol";

/** The members of figure::Vertex: the shader's name, how many numbers, and their offset in bytes. */
const members = [
  ["vertexPosition", 3, 0],
  ["normal", 3, 12],
  ["grid", 2, 24],
  ["colour", 4, 32],
  ["in_front", 1, 36],
] as const;
const vertexSize = 40;

export type SolidPainter = (figure: Figure, bulk: ArrayBuffer) => void;

function link(gl: WebGL2RenderingContext): WebGLProgram | undefined {
  const program = gl.createProgram();
  for (const [kind, source] of [
    [gl.VERTEX_SHADER, vertexShader],
    [gl.FRAGMENT_SHADER, fragmentShader],
  ] as const) {
    const shader = gl.createShader(kind);
    if (!shader) return undefined;
    gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return gl.getProgramParameter(program, gl.LINK_STATUS) ? program : undefined;
}

/** Nothing, if the browser has no WebGL 2. */
export function solidPainter(canvas: HTMLCanvasElement): SolidPainter | undefined {
  const gl = canvas.getContext("webgl2", { alpha: false });
  const program = gl && link(gl);
  if (!gl || !program) return undefined;
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  for (const [name, count, offset] of members) {
    const place = gl.getAttribLocation(program, name);
    const isBytes = name === "colour";
    gl.enableVertexAttribArray(place);
    gl.vertexAttribPointer(place, count, isBytes ? gl.UNSIGNED_BYTE : gl.FLOAT, isBytes, vertexSize, offset);
  }
  for (const feature of [gl.DEPTH_TEST, gl.BLEND, gl.SCISSOR_TEST]) gl.enable(feature);
  gl.depthFunc(gl.LEQUAL);
  gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  gl.clearColor(1, 1, 1, 1);
  const uniform = (name: string) => gl.getUniformLocation(program, name);
  const clear = (left: number, bottom: number, width: number, height: number) => {
    gl.viewport(left, bottom, width, height);
    gl.scissor(left, bottom, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  };

  return ({ drawing, solids }, bulk) => {
    const ratio = fit(canvas, drawing.width, drawing.height, 2);
    const pixels = (length: number) => Math.round(ratio * length);
    clear(0, 0, canvas.width, canvas.height);
    gl.uniform1f(uniform("grid_width"), ratio);
    for (const { place, toClip, eye, towardLight, vertices, indices } of solids) {
      const [left, top, width, height] = place;
      clear(pixels(left), pixels(drawing.height - top - height), pixels(width), pixels(height));
      gl.uniformMatrix4fv(uniform("world_to_clip"), false, toClip);
      gl.uniform3fv(uniform("eye"), eye);
      gl.uniform3fv(uniform("toward_light"), towardLight);
      gl.bufferData(gl.ARRAY_BUFFER, new Uint8Array(bulk, ...vertices), gl.STREAM_DRAW);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint8Array(bulk, ...indices), gl.STREAM_DRAW);
      gl.drawElements(gl.TRIANGLES, indices[1] / Uint32Array.BYTES_PER_ELEMENT, gl.UNSIGNED_INT, 0);
    }
  };
}
