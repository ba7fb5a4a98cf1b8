// In the worker: one world of the library, behind the functions of bridge.h.
import { type Engine, loadEngine } from "./engine.js";
import { EngineError, type Request, type Tables } from "./protocol.js";

type Parameter = number | boolean | string | null;

/** Returns false to cancel. */
export type Watcher = (step: string, shareDone: number) => boolean;

const STATUS = { ok: 0, noMemory: 3, cancelled: 4 };
const NO_MEMORY = "There is not enough memory for that. Try a smaller picture.";

const written = new Map<string, File>();
let engine: Engine;
export let tables: Tables;

export async function start(onProgress: Watcher): Promise<Tables> {
  const onFile = (path: string, bytes: Uint8Array<ArrayBuffer> | null): void => {
    if (bytes) written.set(path, new File([bytes], path.slice(path.lastIndexOf("/") + 1)));
    else written.delete(path);
  };
  engine = await loadEngine({ onProgress, onFile });
  tables = JSON.parse(engine.UTF8ToString(invoke("tables"))) as Tables;
  return tables;
}

export function invoke(name: string, ...parameters: Parameter[]): number {
  const types = parameters.map((one) => (typeof one === "string" ? "string" : "number"));
  const values = parameters.map((one) => (typeof one === "string" ? one : Number(one)));
  return engine.ccall(`bridge_${name}`, "number", types, values) as number;
}

function allocate(bytes: number): number {
  const address = engine._malloc(Math.max(bytes, 1));
  if (!address) throw new EngineError("refused", NO_MEMORY);
  return address;
}

/** Lends `fill` zeroed memory of the library's, and returns a copy of what it left there. */
export function filled(bytes: number, fill: (address: number) => void): ArrayBuffer {
  const address = allocate(bytes);
  try {
    engine.HEAPU8.fill(0, address, address + bytes);
    fill(address);
    return engine.HEAPU8.slice(address, address + bytes).buffer;
  } finally {
    engine._free(address);
  }
}

export class World {
  private readonly address = invoke("create");

  constructor() {
    if (!this.address) throw new EngineError("refused", NO_MEMORY);
  }

  call(name: string, ...parameters: Parameter[]): number {
    return invoke(name, this.address, ...parameters);
  }

  /** Calls a function that returns JSON. */
  ask(name: string, ...parameters: Parameter[]): unknown {
    return JSON.parse(engine.UTF8ToString(this.call(name, ...parameters)));
  }

  /** Calls a function that returns a status. */
  try(name: string, ...parameters: Parameter[]): void {
    const status = this.call(name, ...parameters);
    if (status === STATUS.ok) return;
    throw new EngineError(
      status === STATUS.cancelled ? "cancelled" : "refused",
      status === STATUS.noMemory ? NO_MEMORY : (this.ask("error") as string),
    );
  }

  async addFile(name: string, file: File): Promise<void> {
    const mostBytes = 500e6;
    if (file.size > mostBytes) {
      throw new EngineError("refused", `“${file.name}” is too large: the most is 500 MB.`);
    }
    const bytes = await file.arrayBuffer().catch(() => {
      throw new EngineError("refused", `“${file.name}” cannot be read.`);
    });
    const address = allocate(bytes.byteLength);
    engine.HEAPU8.set(new Uint8Array(bytes), address);
    this.call("add_file", name, address, bytes.byteLength);
  }

  make({ product, file, settings = {}, json = false }: Request): { report: string; files: File[] } {
    // In a folder of its own, a download can share its name with a file that was read.
    const path = file ? `downloads/${file}` : null;
    try {
      this.try("make", product, path, JSON.stringify(Object.entries(settings).flat()), json);
      return { report: this.ask("report") as string, files: [...written.values()] };
    } finally {
      written.clear();
    }
  }
}
