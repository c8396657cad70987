import { counted } from "../inspect/format.js";
import type { RenderEvent } from "../render/options.js";
import { shownPath } from "../server/paths.js";

export interface Display {
  show(this: void, event: RenderEvent): void;
  /** Called before the error is printed. */
  fail(message: string): void;
}

const BAR_WIDTH = 24;

function clock(seconds: number): string {
  const whole = Math.round(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return hours > 0
    ? `${hours} h ${minutes} min`
    : minutes > 0
      ? `${minutes} min ${whole % 60} s`
      : `${whole} s`;
}

export function showJsonLines(): Display {
  return {
    show: (event) => console.log(JSON.stringify(event)),
    fail: (message) => console.log(JSON.stringify({ type: "error", message })),
  };
}

/** A bar on a terminal, and a line every few seconds in a log. The result goes to stdout. */
export function showProgress({ stderr } = process): Display {
  const everyMs = stderr.isTTY ? 100 : 5000;
  let shownMs = -Infinity;

  function clear(): void {
    if (stderr.isTTY) {
      stderr.write("\r\x1b[K");
    }
  }

  function show(event: RenderEvent): void {
    if (event.type === "progress") {
      const { done, frames, framesPerSecond, secondsLeft } = event;
      if (frames === 1 || (performance.now() - shownMs < everyMs && done < frames)) {
        return;
      }
      shownMs = performance.now();
      const bar = "#".repeat(Math.floor((BAR_WIDTH * done) / frames)).padEnd(BAR_WIDTH, "-");
      const line = `[${bar}] ${done}/${frames}  ${Number(framesPerSecond.toPrecision(3))} fps  ${clock(secondsLeft)} left`;
      stderr.write(
        stderr.isTTY ? `\r${line.slice(0, (stderr.columns || 80) - 1)}\x1b[K` : `${line}\n`,
      );
      return;
    }
    clear();
    if (event.type === "note") {
      console.error(event.message);
    } else if (event.type === "start") {
      const { frames, done, size, fps, backend, renderer, workers } = event;
      console.error(
        `Back end: ${backend} (${renderer})${workers > 1 ? `, ${workers} workers` : ""}`,
      );
      console.error(
        `${counted(frames, "frame")} of ${size} at ${fps} fps${done > 0 ? `, ${done} already done` : ""}`,
      );
    } else {
      const work = `${counted(event.drawn, "frame")} drawn in ${clock(event.seconds)}`;
      console.log(
        event.complete
          ? `${shownPath(event.output)}: ${work}.`
          : `This shard is done: ${work}. ${shownPath(event.output)} waits for the others.`,
      );
    }
  }
  return { show, fail: clear };
}
