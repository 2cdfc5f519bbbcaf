/** Runs the solver off the page's thread, one request at a time. */

import start, { answer } from "../../generated/solver.js";
import type { Envelope, Reply } from "./protocol";

let started: Promise<unknown> | undefined;

async function reply({ module, request, file }: Envelope): Promise<Reply> {
  try {
    started ??= start({ module_or_path: module });
    await started;
    return JSON.parse(answer(request, file.size > 0 ? new Uint8Array(await file.arrayBuffer()) : new Uint8Array()));
  } catch (error) {
    return { crash: String(error) };
  }
}

self.onmessage = async (event: MessageEvent<Envelope>): Promise<void> => self.postMessage(await reply(event.data));
