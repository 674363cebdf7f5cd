// Holds the player, so that no run keeps the page from answering. It gets one request at a time.

import start from "spinlab:player";
import type { Answer, Piece, Request } from "./protocol";
import { unpack } from "./unpack";

let player: Awaited<ReturnType<typeof start>>;

async function answer({ engine, ...request }: Request): Promise<Answer> {
  if (engine) player = await start({ wasmBinary: await unpack(engine), locateFile: () => "" });
  const text = player.stringToNewUTF8(JSON.stringify(request));
  const reply = JSON.parse(player.UTF8ToString(player._spinlab_answer(text)));
  player._free(text);
  if ("failure" in reply) return reply;
  const [offset, length]: Piece = reply.bulk;
  return { ...reply, bulk: player.HEAPU8.buffer.slice(offset, offset + length) };
}

onmessage = async ({ data }: MessageEvent<Request>) => {
  const reply = await answer(data).catch((error: unknown) => ({ failure: String(error) }));
  postMessage(reply, { transfer: "bulk" in reply ? [reply.bulk] : [] });
};
