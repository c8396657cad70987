import { typableSeconds } from "../typed-time.js";

/** Safari refuses more than 100 changes of address in 30 seconds. */
const WRITE_EVERY_MS = 350;

/** The time in an address: `#t=58`, or `?t=58`. */
export function addressedTime(address: string): string | undefined {
  const { hash, search } = new URL(address);
  const written = /[#?&]t=([^&#]+)/.exec(hash + search)?.[1];
  // A "+" here is an offset, and not a space.
  return written && new URLSearchParams(`t=${written.replaceAll("+", "%2B")}`).get("t")!;
}

/** Returns a function that keeps the address at a second. */
export function createAddressWriter(): (t: number) => void {
  let written: number | undefined;
  let writtenAtMs = -Infinity;
  return (t) => {
    if (t === written || performance.now() - writtenAtMs < WRITE_EVERY_MS) {
      return;
    }
    written = t;
    writtenAtMs = performance.now();
    history.replaceState(null, "", `${location.origin}/#t=${typableSeconds(t)}`);
  };
}
