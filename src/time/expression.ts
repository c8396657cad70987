import { secondsAt, snapToFrame, tidySeconds, type Rate } from "./rate.js";
import { frameOfTimecode, isTimecode } from "./timecode.js";

const AMOUNT = /^(-?(?:\d+\.?\d*|\.\d+))\s*([sf]?)$/;
const NAME_AND_OFFSET = /^([^+-]+?)\s*(?:([+-])\s*([^+-]+))?$/;

function parseAmount(text: string, fps: Rate): number | undefined {
  if (isTimecode(text)) {
    return secondsAt(frameOfTimecode(text, fps), fps);
  }
  const amount = AMOUNT.exec(text);
  if (!amount) {
    return undefined;
  }
  return amount[2] === "f" ? secondsAt(Number(amount[1]), fps) : Number(amount[1]);
}

/**
 * Whether a cue or an act may be called this: nothing that could be read as a time or an offset.
 */
export const isTimeName = (name: string): boolean =>
  name !== "" &&
  name === name.trim() &&
  !/[+-]/.test(name) &&
  !AMOUNT.test(name) &&
  !isTimecode(name);

/**
 * Film seconds from `12.5`, `"12.5s"`, `"300f"`, a timecode, or a name with an optional offset in
 * any of those forms. `secondsOf` looks a name up, and throws if there is none. Throws a RangeError
 * for text that is no time.
 */
export function parseTime(
  written: number | string,
  fps: Rate,
  secondsOf: (name: string) => number,
): number {
  if (typeof written === "number") {
    return snapToFrame(written, fps);
  }
  const text = written.trim();
  const plain = parseAmount(text, fps);
  if (plain !== undefined) {
    return snapToFrame(plain, fps);
  }

  const [, name, sign, offsetText] = NAME_AND_OFFSET.exec(text) ?? [];
  const offset = offsetText === undefined ? 0 : parseAmount(offsetText, fps);
  if (name === undefined || offset === undefined || /^[\d:;,.]+$/.test(name)) {
    throw new RangeError(
      `"${written}" is not a time. Write seconds (12.5), a timecode (00:00:12:12), or a cue or act name with an offset (FLASH+5.9).`,
    );
  }
  return offset === 0
    ? secondsOf(name)
    : tidySeconds(secondsOf(name) + (sign === "-" ? -offset : offset), fps);
}
