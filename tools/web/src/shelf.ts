// The maps that this browser keeps, each as a one-file project in IndexedDB.
import type { Choices } from "./look.js";

export interface Kept {
  id: string;
  revision: number; // counts the times that it was stored
  name: string;
  usedAtMs: number;
  isSpare: boolean; // generated, and never edited
  choices: Choices;
}

const MOST_SPARES = 5;

let database: Promise<IDBDatabase> | null = null;

function result<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => {
      resolve(request.result);
    };
    request.onerror = () => {
      reject(request.error ?? new Error("the store failed"));
    };
  });
}

function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open("windwright");
  request.onupgradeneeded = () => {
    request.result.createObjectStore("maps", { keyPath: "id" });
    request.result.createObjectStore("projects");
  };
  return result(request);
}

/** All that `act` does takes effect, or none of it. */
async function transact<Value>(
  mode: IDBTransactionMode,
  act: (maps: IDBObjectStore, projects: IDBObjectStore) => Promise<Value>,
): Promise<Value> {
  const transaction = (await (database ??= connect())).transaction(["maps", "projects"], mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => {
      reject(transaction.error ?? new Error("the store failed"));
    };
  });
  const acted = act(transaction.objectStore("maps"), transaction.objectStore("projects"));
  return (await Promise.all([acted, ended]))[0];
}

async function newestFirst(maps: IDBObjectStore): Promise<Kept[]> {
  return ((await result(maps.getAll())) as Kept[]).sort((a, b) => b.usedAtMs - a.usedAtMs);
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export function list(): Promise<Kept[]> {
  return transact("readonly", newestFirst);
}

export function fetchProject(id: string): Promise<{ kept: Kept; bytes: ArrayBuffer } | null> {
  return transact("readonly", async (maps, projects) => {
    const kept = (await result(maps.get(id))) as Kept | undefined;
    return kept ? { kept, bytes: (await result(projects.get(id))) as ArrayBuffer } : null;
  });
}

/** If another tab has stored the map since this one read it, both versions stay, under two ids. */
export function store(map: Kept, bytes: ArrayBuffer): Promise<Kept> {
  return transact("readwrite", async (maps, projects) => {
    const all = await newestFirst(maps);
    const clashes = all.some(({ id, revision }) => id === map.id && revision !== map.revision);
    const kept = {
      ...map,
      id: clashes ? newId() : map.id,
      revision: map.revision + 1,
      usedAtMs: Date.now(),
    };
    projects.put(bytes, kept.id);
    maps.put(kept);
    for (const { id } of all
      .filter((one) => one.isSpare && one.id !== kept.id)
      .slice(MOST_SPARES - 1)) {
      maps.delete(id);
      projects.delete(id);
    }
    return kept;
  });
}

/** Notes that a map was used, and how it was shown. */
export function touch(id: string, choices: Choices): Promise<void> {
  return transact("readwrite", async (maps) => {
    const kept = (await result(maps.get(id))) as Kept | undefined;
    if (kept) maps.put({ ...kept, choices, usedAtMs: Date.now() });
  });
}

export function discard(id: string): Promise<void> {
  return transact("readwrite", async (maps, projects) => {
    maps.delete(id);
    await result(projects.delete(id));
  });
}
