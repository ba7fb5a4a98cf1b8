// A static host, for this machine alone. It sends no header that another host would not.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

const mediaTypes: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
  ".wasm": "application/wasm",
};

export interface Site {
  url: string;
  /** The files sent so far, as paths inside the folder. */
  sent: string[];
  close(): Promise<void>;
}

/** Port 0 is any that is free. Serving under a sub-path shows up addresses that are not relative. */
export async function serve(folder: string, port = 0, under = "/maps/windwright/"): Promise<Site> {
  const sent: string[] = [];
  async function read(url: string): Promise<[string, Buffer]> {
    const wanted = path.posix.normalize(decodeURIComponent(url.replace(/\?.*/, "")));
    if (!wanted.startsWith(under)) throw new Error("outside the site");
    const name = wanted.slice(under.length) || "index.html";
    return [name, await readFile(path.join(folder, name))];
  }
  const server = createServer((request, response) => {
    read(request.url ?? "").then(
      ([name, bytes]) => {
        // The browser looks for a newer service worker whenever it likes.
        if (!request.headers["service-worker"] || !sent.includes(name)) sent.push(name);
        const type = mediaTypes[path.extname(name)] ?? "application/octet-stream";
        response.writeHead(200, { "Content-Type": type }).end(bytes);
      },
      () => response.writeHead(404).end("Not found"),
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://localhost:${(server.address() as AddressInfo).port}${under}`,
    sent,
    async close() {
      if (!server.listening) return;
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}
