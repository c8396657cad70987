import { readdir, readFile, rm, stat, utimes } from "node:fs/promises";
import { hostname } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { shownPath } from "../server/paths.js";
import { codeOf, uniqueName, writeWhole } from "./files.js";
import type { Job } from "./job.js";

interface Holder {
  host: string;
  pid: number;
  /** Processes may work on one output together when these are equal. */
  terms: string;
}

const BEAT_MS = 5000;
/** Longer than NFS caches a file's times. */
const SILENCE_MS = 90_000;

/** This process's own leases. */
const held = new Set<string>();

function isRunning(pid: number, path: string): boolean {
  // In a container that is started again, the render that was killed had our number.
  if (pid === process.pid) {
    return held.has(basename(path));
  }
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

async function liveHolder(path: string): Promise<Holder | undefined> {
  const holder = JSON.parse(await readFile(path, "utf8")) as Holder;
  const isLive =
    Date.now() - (await stat(path)).mtimeMs < SILENCE_MS &&
    (holder.host !== hostname() || isRunning(holder.pid, path));
  return isLive ? holder : undefined;
}

/** Says, for as long as it is held, that this process is working on an output. */
export interface Lease {
  /** The other processes that are. */
  others(): Promise<Holder[]>;
  release(): Promise<void>;
}

/** Rejects if another process is making something else under the output's name. */
export async function takeLease(
  { state, output }: Pick<Job, "state" | "output">,
  terms: string,
  triesLeft = 3,
): Promise<Lease> {
  const name = `${uniqueName()}.lease`;
  const path = join(state, name);
  held.add(name);
  await writeWhole(
    path,
    state,
    JSON.stringify({ host: hostname(), pid: process.pid, terms } satisfies Holder),
  );
  const beat = setInterval(
    () => void utimes(path, new Date(), new Date()).catch(() => undefined),
    BEAT_MS,
  ).unref();
  const lease: Lease = {
    async others() {
      const names = (await readdir(state)).filter(
        (each) => each.endsWith(".lease") && each !== name,
      );
      // One that cannot be read was released meanwhile.
      const holders = await Promise.all(
        names.map((each) => liveHolder(join(state, each)).catch(() => undefined)),
      );
      return holders.filter((holder) => holder !== undefined);
    },
    async release() {
      clearInterval(beat);
      held.delete(name);
      await rm(path, { force: true });
    },
  };
  const rival = (await lease.others()).find((holder) => holder.terms !== terms);
  if (!rival) {
    return lease;
  }
  await lease.release();
  if (triesLeft === 0) {
    throw new Error(
      `Another render is writing ${shownPath(output)} (process ${rival.pid} on ${rival.host}). Wait for it, or choose another name.`,
    );
  }
  // Two that start together each see the other. After a wait of its own, one goes first.
  await sleep(50 + Math.random() * 300);
  return takeLease({ state, output }, terms, triesLeft - 1);
}
