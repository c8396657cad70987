import { secondsAt, snapToFrame, tidySeconds, type Rate } from "./rate.js";
import { frameOfTimecode, isTimecode } from "./timecode.js";

const AMOUNT = /^(-?(?:\d+\.?\d*|\.\d+))\s*([sf]?)$/;
const NAME_AND_OFFSET = /^([^+-]+?)\s*(?:([+-])\s*([^+-]+))?$/;
/** Such as "1,5" or "1:30": a mistyped time, which would otherwise be taken for a name. */
const MALFORMED_NUMBER = /^[\d:;,.]+$/;

function parseAmount(text: string, fps: Rate): number | undefined {
  if (isTimecode(text)) {
    return secondsAt(frameOfTimecode(text, fps), fps);
  }
  const amount = AMOUNT.exec(text);
  if (!amount) {
    return undefined;
  }
  const [, number, unit] = amount;
  return unit === "f" ? secondsAt(Number(number), fps) : Number(number);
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
  if (name === undefined || offset === undefined || MALFORMED_NUMBER.test(name)) {
    throw new RangeError(
      `"${written}" is not a time. Write seconds (12.5), ` +
        "a timecode (00:00:12:12), or a cue or act name with an offset (FLASH+5.9).",
    );
  }
  if (offset === 0) {
    return secondsOf(name);
  }
  const signedOffset = sign === "-" ? -offset : offset;
  return tidySeconds(secondsOf(name) + signedOffset, fps);
}
