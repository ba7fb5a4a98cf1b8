import { existsSync } from "node:fs";
import path from "node:path";
import { type Browser, chromium } from "playwright-core";

/** The Chromium on PATH, headless, with WebGL2 drawn by the processor. */
export function launchChromium(flags: string[] = []): Promise<Browser> {
  const executablePath = (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((folder) => path.join(folder, "chromium"))
    .find((file) => existsSync(file));
  if (!executablePath) throw new Error("There is no chromium on PATH.");
  return chromium.launch({
    executablePath,
    env: { ...process.env, LC_ALL: "C.UTF-8" }, // else a download loses a name that is not ASCII
    args: ["--enable-unsafe-swiftshader", "--disable-quic", ...flags],
  });
}
