// The page's end of the worker: one call at a time, which can be cancelled.
import { EngineError, type Reply, type State } from "./protocol.js";
import { Signal } from "./signal.js";
import type { Calls } from "./worker.js";

interface Pending {
  resolve(result: unknown): void;
  reject(error: EngineError): void;
}

export const progressed = new Signal<[step: string, shareDone: number]>();
export const answered = new Signal();

/** Of the open map, as of the last answer. */
export let state: State | null = null;

let worker: Worker | null = null;
let pending: Pending | null = null;
let lifeline = "";

function receive(reply: Reply): void {
  if ("step" in reply) {
    progressed.emit(reply.step, reply.shareDone);
    return;
  }
  const call = pending;
  pending = null;
  state = reply.state;
  if ("result" in reply) {
    call?.resolve(reply.result);
  } else {
    if (reply.failure === "crashed") {
      worker?.terminate();
      worker = null;
    }
    call?.reject(new EngineError(reply.failure, reply.message));
  }
  answered.emit();
}

/** Ends a worker that has failed or will not stop. Its map is gone. */
export function abandon(): void {
  receive({ failure: "crashed", message: "", state: null });
}

function post(name: string, parameters: unknown[]): Promise<unknown> {
  return new Promise((resolve, reject) => {
    pending = { resolve, reject };
    worker?.postMessage({ name, parameters, lifeline });
  });
}

export async function call<Name extends keyof Calls>(
  name: Name,
  ...parameters: Parameters<Calls[Name]>
): Promise<Awaited<ReturnType<Calls[Name]>>> {
  if (!worker) {
    worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      receive(data);
    };
    worker.onerror = abandon;
    if (name !== "start") await post("start", []);
  }
  return (await post(name, parameters)) as Awaited<ReturnType<Calls[Name]>>;
}

/** Cancels the calls of the present task, once they are long enough to notice. */
export function cancel(): void {
  URL.revokeObjectURL(lifeline);
}

export function beginTask(): void {
  cancel();
  lifeline = URL.createObjectURL(new Blob());
}
