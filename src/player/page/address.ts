import { frameAt } from "../../time/rate.js";
import type { Timeline } from "../../timeline/timeline.js";
import type { Transport } from "./transport.js";

/** Safari refuses more than 100 changes of address in 30 seconds. */
const WRITE_EVERY_MS = 350;

/** Moves the playhead to a typed time. A sign makes it relative. Throws a RangeError. */
export function seekTyped(transport: Transport, timeline: Timeline, typed: string): void {
  const text = typed.trim();
  // Editors leave out a timecode's leading fields: 12:05 is twelve seconds and five frames.
  const seconds = (written: string): number => {
    const fields = /^\d+(:\d+){1,3}$/.test(written)
      ? ["0", "0", ...written.split(":")].slice(-4)
      : undefined;
    return timeline.time(fields?.map((field) => field.padStart(2, "0")).join(":") ?? written);
  };
  if (/^[+-]/.test(text)) {
    transport.seek(
      frameAt(
        transport.t + (text[0] === "-" ? -1 : 1) * seconds(text.slice(1).trim()),
        timeline.fps,
      ),
    );
  } else if (/^[\d.:;]+\s*[sf]?$/.test(text)) {
    transport.seek(frameAt(seconds(text), timeline.fps));
  } else {
    transport.seekEvent(seconds(text));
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
    [written, writtenAtMs] = [t, performance.now()];
    // Rounded up, so that it still names this frame.
    history.replaceState(
      null,
      "",
      `${location.origin}/#t=${Math.ceil(t * 1000 - 1e-6) / 1000 + 0}`,
    );
  };
}
