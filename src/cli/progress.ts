import { counted } from "../inspect/format.js";
import type { RenderEvent } from "../render/options.js";
import { shownPath } from "../server/paths.js";
import { messageOf } from "../timeline/errors.js";

type EventOf<Type> = Extract<RenderEvent, { type: Type }>;

/** A way to show a render's events. */
export interface Display {
  show(this: void, event: RenderEvent): void;
  /** Called before the error is printed. */
  fail(message: string): void;
}

const BAR_COLUMNS = 24;
const DEFAULT_TERMINAL_COLUMNS = 80;
const TERMINAL_INTERVAL_MS = 100;
const LOG_INTERVAL_MS = 5000;
const ERASE_TO_END_OF_LINE = "\x1b[K";

/** Writes over the terminal's last line. A log gets nothing. */
function showStatusLine(text: string): void {
  if (process.stderr.isTTY) {
    // A line that wrapped could not be written over.
    const columns = process.stderr.columns || DEFAULT_TERMINAL_COLUMNS;
    process.stderr.write(`\r${text.slice(0, columns - 1)}${ERASE_TO_END_OF_LINE}`);
  }
}

export const clearStatusLine = (): void => showStatusLine("");

export function showPercentDone(done: number, total: number): void {
  showStatusLine(`${Math.floor((100 * done) / total)}%`);
}

function formatDuration(seconds: number): string {
  const wholeSeconds = Math.round(seconds);
  const hours = Math.floor(wholeSeconds / 3600);
  const minutes = Math.floor(wholeSeconds / 60) % 60;
  if (hours > 0) {
    return `${hours} h ${minutes} min`;
  }
  return minutes > 0 ? `${minutes} min ${wholeSeconds % 60} s` : `${wholeSeconds} s`;
}

function startText(event: EventOf<"start">): string {
  const { frames, done, size, fps, backend, renderer, workers } = event;
  const workerCount = workers > 1 ? `, ${workers} workers` : "";
  const alreadyDone = done > 0 ? `, ${done} already done` : "";
  return (
    `Back end: ${backend} (${renderer})${workerCount}\n` +
    `${counted(frames, "frame")} of ${size} at ${fps} fps${alreadyDone}`
  );
}

function progressText({ done, frames, framesPerSecond, secondsLeft }: EventOf<"progress">): string {
  const bar = "#".repeat(Math.floor((BAR_COLUMNS * done) / frames)).padEnd(BAR_COLUMNS, "-");
  const rate = Number(framesPerSecond.toPrecision(3));
  return `[${bar}] ${done}/${frames}  ${rate} fps  ${formatDuration(secondsLeft)} left`;
}

function doneText(event: EventOf<"done">): string {
  const { output, firstFile, lastFile, drawn, seconds, complete } = event;
  const files =
    firstFile === lastFile
      ? ""
      : ` The files are ${shownPath(firstFile)} to ${shownPath(lastFile)}.`;
  const work = `${counted(drawn, "frame")} drawn in ${formatDuration(seconds)}`;
  return complete
    ? `${shownPath(output)}: ${work}.${files}`
    : `This shard is done: ${work}. ${shownPath(output)} waits for the others.`;
}

export function jsonLinesDisplay(): Display {
  return {
    show: (event) => console.log(JSON.stringify(event)),
    fail: (message) => console.log(JSON.stringify({ type: "error", message })),
  };
}

/** A bar on a terminal, and a line every few seconds in a log. The result goes to stdout. */
export function progressDisplay(): Display {
  const { isTTY } = process.stderr;
  const intervalMs = isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS;
  let lastShownMs = -Infinity;

  function showProgress(event: EventOf<"progress">): void {
    const isTooSoon = performance.now() - lastShownMs < intervalMs && event.done < event.frames;
    if (event.frames === 1 || isTooSoon) {
      return;
    }
    lastShownMs = performance.now();
    if (isTTY) {
      showStatusLine(progressText(event));
    } else {
      console.error(progressText(event));
    }
  }

  function show(event: RenderEvent): void {
    if (event.type === "progress") {
      showProgress(event);
      return;
    }
    clearStatusLine();
    if (event.type === "note") {
      console.error(event.message);
    } else if (event.type === "start") {
      console.error(startText(event));
    } else {
      console.log(doneText(event));
    }
  }
  return { show, fail: clearStatusLine };
}

/** Runs a render with its events, and its failure, shown on `display`. */
export async function withDisplay(
  display: Display,
  render: (onEvent: Display["show"]) => Promise<unknown>,
): Promise<void> {
  try {
    await render(display.show);
  } catch (error) {
    display.fail(messageOf(error));
    throw error;
  }
}
