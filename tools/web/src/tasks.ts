// What the worker does next, and when it gives that up for something newer.
//
// The user's orders run in turn. All else is a chore, which is due or not however often it was asked
// for, so the latest wish wins. Rough work is never given up, so a long drag gets a steady flow of
// pictures. Full work waits for things to come to rest, and gives way at once.
import { element, onClick } from "./dom.js";
import { abandon, beginTask, cancel, progressed } from "./link.js";
import { showProgress, showWork, tell } from "./notices.js";
import { EngineError, wasCutShort } from "./protocol.js";
import { Signal } from "./signal.js";

/** The first that is due runs. Those from `keeping` on give way to those before `answer`. */
const RANKS = [
  "result",
  "order",
  "rough",
  "view",
  "answer",
  "keeping",
  "sharp",
  "full",
  "slow",
] as const;
type Rank = (typeof RANKS)[number];

const REST_MS = 250;
const PATIENCE_MS = 5000; // with work that has been cancelled

export interface Task {
  rank: Rank;
  words?: string; // for its progress
  run(): Promise<void>;
}

interface Chore extends Task {
  isDue(): boolean;
  waitsForRest?: boolean;
}

/** The worker has been lost, with the map that it held. */
export const crashed = new Signal<[wasCancelled: boolean]>();

const chores: Chore[] = [];
const orders: Task[] = [];
let running: { task: Task; cancelledByUser: boolean } | null = null;
let looping = false;
let paused = false;
let restsAtMs = 0;
let alarm = 0;

const place = (rank: Rank): number => RANKS.indexOf(rank);

function dueTasks(): (Task & Partial<Chore>)[] {
  const due = chores.filter((one) => (!paused || one.rank === "keeping") && one.isDue());
  return [...orders.slice(0, 1), ...due].sort((a, b) => place(a.rank) - place(b.rank));
}

/** Stops the chores until the user does something. */
export function pause(on = true): void {
  paused = on;
  element("paused").hidden = !on;
}

async function perform(task: Task): Promise<void> {
  const attempt = (running = { task, cancelledByUser: false as boolean });
  beginTask();
  showWork(task.words);
  try {
    await task.run();
  } catch (error) {
    const failure = error instanceof EngineError ? error.failure : "refused";
    if (failure === "crashed") crashed.emit(attempt.cancelledByUser);
    if (failure === "refused") tell(error instanceof Error ? error.message : String(error));
    if (task.rank !== "order" && (attempt.cancelledByUser || failure === "crashed")) pause();
  }
  running = null;
  showWork();
}

async function loop(): Promise<void> {
  for (;;) {
    const due = dueTasks();
    const untilRestMs = restsAtMs - performance.now();
    const next = due.find((task) => !task.waitsForRest || untilRestMs <= 0);
    if (!next) {
      if (due.length > 0) alarm = window.setTimeout(wake, untilRestMs);
      document.body.dataset.busy = String(due.length > 0);
      looping = false;
      return;
    }
    if (next === orders[0]) orders.shift();
    await perform(next);
  }
}

/** Call it when a chore may have become due. */
export function wake(): void {
  clearTimeout(alarm);
  document.body.dataset.busy = "true";
  if (!looping) {
    looping = true;
    queueMicrotask(() => void loop());
  } else if (running && place(running.task.rank) >= place("keeping")) {
    const [next] = dueTasks();
    if (next && place(next.rank) < place("answer")) cancel();
  }
}

/** The user is at work, so full work would soon be wasted. */
export function stir(): void {
  restsAtMs = performance.now() + REST_MS;
  pause(false);
  wake();
}

export function order(run: () => Promise<void>, words = "Working"): Task {
  const task: Task = { rank: "order", run, words };
  orders.push(task);
  stir();
  return task;
}

/** Takes the place of all the orders that wait, and ends no pause. */
export function orderInstead(run: () => Promise<void>, words: string): void {
  orders.splice(0, orders.length, { rank: "order", run, words });
  wake();
}

/** Whether more can still be added to an order: it waits, and nothing waits behind it. */
export function isLastInLine(task: Task | null): boolean {
  return orders.at(-1) === task;
}

export function addChore(chore: Chore): void {
  chores.push(chore);
}

/** Returns a function that asks for the chore. One that is cancelled stays asked for. */
export function onDemand(chore: Chore): () => void {
  let wanted = false;
  addChore({
    ...chore,
    isDue: () => wanted && chore.isDue(),
    async run() {
      wanted = false;
      await chore.run().catch((error: unknown) => {
        wanted ||= wasCutShort(error);
        throw error;
      });
    },
  });
  return () => {
    wanted = true;
    wake();
  };
}

progressed.listen(showProgress);
onClick("resume", stir);
onClick("cancel", () => {
  const attempt = running;
  if (!attempt) return;
  attempt.cancelledByUser = true;
  cancel();
  setTimeout(() => {
    if (running === attempt) abandon();
  }, PATIENCE_MS);
});
