// Holds the player, so that no run keeps the page from answering. It gets one request at a time.

import start from "spinlab:player";
import type { Answer, Piece, Request } from "./protocol";

let player: Awaited<ReturnType<typeof start>>;

/** From gzip in Base64. */
function unpack(packed: string): Promise<ArrayBuffer> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function answer({ engine, ...request }: Request): Promise<Answer> {
  if (engine) player = await start({ wasmBinary: await unpack(engine), locateFile: () => "" });
  const text = player.stringToNewUTF8(JSON.stringify(request));
  const reply = JSON.parse(player.UTF8ToString(player._spinlab_answer(text)));
  player._free(text);
  if ("failure" in reply) return reply;
  const [offset, length]: Piece = reply.bulk;
  return { ...reply, bulk: player.HEAPU8.buffer.slice(offset, offset + length) };
}

self.onmessage = async ({ data }: MessageEvent<Request>) => {
  const reply = await answer(data).catch((error: unknown) => ({ failure: String(error) }));
  postMessage(reply, { transfer: "bulk" in reply ? [reply.bulk] : [] });
};
