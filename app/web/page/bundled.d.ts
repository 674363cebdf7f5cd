// What bundle.mjs provides.

declare module "spinlab:player" {
  interface Player {
    HEAPU8: Uint8Array<ArrayBuffer>;
    stringToNewUTF8(text: string): number;
    UTF8ToString(address: number): string;
    _spinlab_answer(request: number): number;
    _free(address: number): void;
  }
  export default function start(options: { wasmBinary: ArrayBuffer; locateFile: () => string }): Promise<Player>;
}

declare module "*.glsl" {
  const source: string;
  export default source;
}

declare module "*.css";

declare const WORKER_SOURCE: string;
