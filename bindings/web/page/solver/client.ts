/** The page's end of the workers. Stopping one ends its thread, so it works whatever the solver is doing. */

import type { Envelope, Fault, Reply, Requests } from "./protocol";

export class Stopped extends Error {}

export class Refused extends Error {
  constructor(readonly fault: Fault) {
    super(fault.text);
  }
}

interface Job {
  request: string;
  file: Blob;
  resolve(value: unknown): void;
  reject(error: Error): void;
}

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch("solver.wasm.gz");
  if (!response.ok) throw new Error(`solver.wasm.gz: ${response.status} ${response.statusText}`);
  const file = await response.blob();
  // Some hosts have the browser unpack it.
  const [first] = new Uint8Array(await file.slice(0, 1).arrayBuffer());
  const unpacked = first === 0 ? file : file.stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

class Solver {
  #worker: Worker | undefined;
  /** The first is running. */
  #jobs: Job[] = [];

  get isBusy(): boolean {
    return this.#jobs.length > 0;
  }

  ask<T extends keyof Requests>(type: T, fields: Requests[T][0], file = new Blob()): Promise<Requests[T][1]> {
    return new Promise((resolve, reject) => {
      this.#jobs.push({ request: JSON.stringify({ type, ...fields }), file, resolve, reject } as Job);
      if (this.#jobs.length === 1) void this.#send();
    });
  }

  stop(): void {
    if (!this.isBusy) return;
    this.#end();
    for (const job of this.#jobs.splice(0)) job.reject(new Stopped("Stopped."));
    showActivity();
  }

  async #send(): Promise<void> {
    const job = this.#jobs[0];
    showActivity();
    if (!job) return;
    try {
      compiled ??= compile();
      const envelope: Envelope = { module: await compiled, request: job.request, file: job.file };
      if (this.#jobs[0] === job) this.#start().postMessage(envelope);
    } catch (error) {
      compiled = undefined;
      if (this.#jobs[0] === job) this.#receive({ crash: String(error) });
    }
  }

  #start(): Worker {
    this.#worker ??= new Worker("worker.js");
    this.#worker.onmessage = (event: MessageEvent<Reply>): void => this.#receive(event.data);
    this.#worker.onerror = (): void => this.#receive({ crash: "worker.js did not start" });
    return this.#worker;
  }

  #end(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #receive(reply: Reply): void {
    const job = this.#jobs.shift();
    if ("value" in reply) job?.resolve(reply.value);
    else if ("error" in reply) job?.reject(new Refused(reply.error));
    else {
      this.#end();
      job?.reject(new Error(`The solver could not finish (${reply.crash}). Your work is kept.`));
    }
    void this.#send();
  }
}

/** Draws, so that moves show while another one searches. */
export const painter = new Solver();
const searcher = new Solver();
/** Reads, generates, sets and prints, so that none of those ends a search or a drawing. */
export const maker = new Solver();
const solvers = [painter, searcher, maker];

/** Asks for something that may take long, in place of any such request that is under way. */
export function search<T extends keyof Requests>(type: T, fields: Requests[T][0]): Promise<Requests[T][1]> {
  searcher.stop();
  return searcher.ask(type, fields);
}

export function stopSearching(): void {
  searcher.stop();
}

export function stopAll(): void {
  for (const solver of solvers) solver.stop();
}

function showActivity(): void {
  const isBusy = solvers.some((solver) => solver.isBusy);
  document.body.classList.toggle("is-busy", isBusy);
}
