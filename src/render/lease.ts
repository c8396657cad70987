import { readdir, readFile, stat, utimes } from "node:fs/promises";
import { hostname } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { shownPath } from "../server/paths.js";
import { errorCode, removeFile, uniqueName, writeAtomically } from "./files.js";
import { outputName, type Job } from "./job.js";
import { EXTENSIONS } from "./state-folder.js";

/**
 * A lock on an output that expires unless its holder keeps renewing it, so that a killed render
 * blocks nobody for long.
 */
export interface Lease {
  /** The other processes that are working on the output. */
  otherHolders(): Promise<Holder[]>;
  release(): Promise<void>;
}

/** What a lease file holds. Its field names may not change. */
interface Holder {
  host: string;
  pid: number;
  /** The lease key. Processes may work on one output together when theirs are equal. */
  terms: string;
}

const HEARTBEAT_MS = 5000;
/** Longer than NFS caches a file's times. */
const EXPIRY_MS = 90_000;
const MAX_RETRIES = 3;
const MIN_BACKOFF_MS = 50;
const BACKOFF_JITTER_MS = 300;

/** The file names of this process's own leases. */
const ownLeases = new Set<string>();

function isRunning(pid: number, leasePath: string): boolean {
  // In a container that is started again, the render that was killed had our process id.
  if (pid === process.pid) {
    return ownLeases.has(basename(leasePath));
  }
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

async function readLiveHolder(path: string): Promise<Holder | undefined> {
  const holder = JSON.parse(await readFile(path, "utf8")) as Holder;
  const { mtimeMs } = await stat(path);
  const hasExpired = Date.now() - mtimeMs >= EXPIRY_MS;
  const hasDied = holder.host === hostname() && !isRunning(holder.pid, path);
  return hasExpired || hasDied ? undefined : holder;
}

/** Writes a lease file, whoever else has one, and renews it until it is released. */
async function createLease(stateFolder: string, leaseKey: string): Promise<Lease> {
  const ownName = uniqueName() + EXTENSIONS.lease;
  const path = join(stateFolder, ownName);
  const holder: Holder = { host: hostname(), pid: process.pid, terms: leaseKey };
  ownLeases.add(ownName);
  await writeAtomically(path, stateFolder, JSON.stringify(holder));
  const heartbeat = setInterval(() => {
    const now = new Date();
    utimes(path, now, now).catch(() => undefined);
  }, HEARTBEAT_MS);
  heartbeat.unref();
  return {
    async otherHolders() {
      const names = await readdir(stateFolder);
      const others = names.filter((name) => name.endsWith(EXTENSIONS.lease) && name !== ownName);
      // A lease that cannot be read was released since the folder was listed.
      const holders = await Promise.all(
        others.map((name) => readLiveHolder(join(stateFolder, name)).catch(() => undefined)),
      );
      return holders.filter((each) => each !== undefined);
    },
    async release() {
      clearInterval(heartbeat);
      ownLeases.delete(ownName);
      await removeFile(path);
    },
  };
}

/** Rejects if another process holds a lease on the output with a different key. */
export async function acquireLease(job: Job, leaseKey: string): Promise<Lease> {
  for (let retries = 0; ; retries++) {
    const lease = await createLease(job.stateFolder, leaseKey);
    const others = await lease.otherHolders();
    const rival = others.find((holder) => holder.terms !== leaseKey);
    if (!rival) {
      return lease;
    }
    await lease.release();
    if (retries === MAX_RETRIES) {
      throw new Error(
        `Another render is writing ${shownPath(outputName(job))} (process ${rival.pid} on ${rival.host}). ` +
          "Wait for it, or choose another name.",
      );
    }
    // Two that start together each see the other. After a random wait, one goes first.
    await sleep(MIN_BACKOFF_MS + Math.random() * BACKOFF_JITTER_MS);
  }
}
