// Starts the WebAssembly build of the library, in a worker.
import instantiate from "windwright-engine";
import { fonts } from "./fonts.js";

type CType = "number" | "string" | "boolean";
type CValue = number | string | boolean | null;

/** Emscripten's own part of the module. The heap's views are replaced whenever memory grows. */
export interface Engine {
  HEAPU8: Uint8Array<ArrayBuffer>;
  HEAP32: Int32Array<ArrayBuffer>;
  HEAPU32: Uint32Array<ArrayBuffer>;
  HEAPF32: Float32Array<ArrayBuffer>;
  HEAPF64: Float64Array<ArrayBuffer>;
  /** 0 when memory is exhausted. */
  _malloc(bytes: number): number;
  _free(address: number): void;
  ccall(name: string, returns: CType | null, types: CType[], values: CValue[]): unknown;
  cwrap(name: string, returns: CType | null, types: CType[]): (...values: CValue[]) => unknown;
  UTF8ToString(address: number, mostBytes?: number): string;
  stringToUTF8(text: string, address: number, mostBytes: number): void;
  lengthBytesUTF8(text: string): number;
  FS: {
    mkdir(path: string): void;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, contents: Uint8Array | string): void;
    unlink(path: string): void;
  };
}

/** `properties` become those of Module, for EM_JS. `Exports` are the functions that C keeps alive. */
export async function loadEngine<Exports>(properties: object = {}): Promise<Engine & Exports> {
  return (await instantiate({ ...properties, fonts })) as Engine & Exports;
}
