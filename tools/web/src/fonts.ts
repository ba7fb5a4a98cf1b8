// Fetches fonts for engine/fonts.c. C cannot wait for a promise, so these requests block the worker.

/** File names, in the order of ww_built_in. host/bundle.ts fills them in. */
declare const BUILT_IN_FONTS: string[];

function fetchNow(name: string): Uint8Array | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", `fonts/${name}`, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined; // offline: the library treats it as a font without letters
  }
  return request.status === 200 ? new Uint8Array(request.response as ArrayBuffer) : undefined;
}

/** By file name, the first and last letter of each run that the font has. */
const runsOf = new Map<string, number[][]>();

export const fonts = {
  builtIn: BUILT_IN_FONTS,
  fetch: fetchNow,

  others(): string[] {
    // A line is a name and then runs in hexadecimal: "NotoSansThai-Regular.ttf 20 e01-e3a".
    for (const line of new TextDecoder().decode(fetchNow("index.txt")).split("\n")) {
      const [name, ...runs] = line.split(" ");
      const ends = runs.map((run) => run.split("-").map((digits) => parseInt(digits, 16)));
      if (name) runsOf.set(name, ends);
    }
    return [...runsOf.keys()];
  },

  has(name: string, letter: number): boolean {
    const runs = runsOf.get(name) ?? [];
    return runs.some(([first = 0, last = first]) => first <= letter && letter <= last);
  },
};
