import { statSync } from "node:fs";

/**
 * Files are polled: that follows an editor which saves by renaming, and works on a network or
 * container mount.
 */
const POLL_MS = 60;

function signatureOf(path: string): string {
  try {
    const { mtimeMs, ctimeMs, size } = statSync(path);
    return `${mtimeMs} ${ctimeMs} ${size}`;
  } catch {
    return "absent";
  }
}

/**
 * Calls `onChange` once a change to any of its files has settled, so that a half-written file is
 * not read.
 */
export class Watcher {
  readonly #signatures = new Map<string, string>();
  readonly #timer: NodeJS.Timeout;
  #isChanging = false;

  constructor(onChange: () => void) {
    this.#timer = setInterval(() => {
      const wasChanging = this.#isChanging;
      this.#isChanging = this.#poll();
      if (wasChanging && !this.#isChanging) {
        onChange();
      }
    }, POLL_MS);
  }

  /** The file need not exist yet. */
  add(path: string): void {
    if (!this.#signatures.has(path)) {
      this.#signatures.set(path, signatureOf(path));
    }
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #poll(): boolean {
    let changed = false;
    for (const [path, known] of this.#signatures) {
      const signature = signatureOf(path);
      changed ||= signature !== known;
      this.#signatures.set(path, signature);
    }
    return changed;
  }
}
