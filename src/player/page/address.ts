import { frameAt } from "../../time/rate.js";
import type { Timeline } from "../../timeline/timeline.js";
import type { Transport } from "./transport.js";

/** Safari refuses more than 100 changes of address in 30 seconds. */
const WRITE_EVERY_MS = 350;

/** Editors leave out a timecode's leading fields: 12:05 is twelve seconds and five frames. */
function withFullTimecode(written: string): string {
  if (!/^\d+(:\d+){1,3}$/.test(written)) {
    return written;
  }
  const fields = ["0", "0", ...written.split(":")].slice(-4);
  return fields.map((field) => field.padStart(2, "0")).join(":");
}

/** Moves the playhead to a typed time. A sign makes it relative. Throws a RangeError. */
export function seekTyped(transport: Transport, timeline: Timeline, typed: string): void {
  const text = typed.trim();
  const secondsOf = (written: string): number => timeline.time(withFullTimecode(written));
  const isRelative = /^[+-]/.test(text);
  const isNumeric = /^[\d.:;]+\s*[sf]?$/.test(text);
  if (isRelative) {
    const sign = text[0] === "-" ? -1 : 1;
    const t = transport.t + sign * secondsOf(text.slice(1).trim());
    transport.seek(frameAt(t, timeline.fps));
  } else if (isNumeric) {
    transport.seek(frameAt(secondsOf(text), timeline.fps));
  } else {
    transport.seekEvent(secondsOf(text));
  }
}

/** The time in the page's address: `#t=58`, or `?t=58`. */
export function addressedTime(): string | undefined {
  const written = /[#?&]t=([^&#]+)/.exec(location.hash + location.search)?.[1];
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
    // Rounded up to a millisecond, so that it still names this frame.
    const seconds = Math.ceil(t * 1000 - 1e-6) / 1000;
    history.replaceState(null, "", `${location.origin}/#t=${seconds}`);
  };
}
