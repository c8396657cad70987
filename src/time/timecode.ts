import { formatRate, type Rate } from "./rate.js";

const TIMECODE = /^(\d{1,3})[:;](\d\d)[:;](\d\d)[:;](\d{2,3})$/;
const PADDED = Array.from({ length: 100 }, (_, n) => String(n).padStart(2, "0"));

export const pad = (n: number): string => PADDED[n] ?? String(n);

/** The frames that timecode counts to a second. */
export const nominalFps = (fps: Rate): number => Math.max(1, Math.round(fps.num / fps.den));

/** Frame numbers skipped each minute but the tenth, or 0 at a rate with no drop-frame count. */
const droppedPerMinute = (fps: Rate): number =>
  fps.den === 1001 && fps.num % 30000 === 0 ? fps.num / 15000 : 0;

export const isTimecode = (text: string): boolean => TIMECODE.test(text);

/** `HH:MM:SS:FF`, counting every frame. */
export function timecodeOf(frame: number, fps: Rate): string {
  const nominal = nominalFps(fps);
  const seconds = Math.floor(frame / nominal);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(seconds / 3600);
  return `${pad(hours)}:${pad(minutes % 60)}:${pad(seconds % 60)}:${pad(frame % nominal)}`;
}

/**
 * The frame that a timecode names. It drops frames only when written with `;`. Throws a RangeError.
 */
export function frameOfTimecode(text: string, fps: Rate): number {
  const match = TIMECODE.exec(text);
  if (!match) {
    throw new RangeError(`"${text}" is not a timecode. Write HH:MM:SS:FF.`);
  }
  const [hours, minutes, seconds, frames] = match.slice(1).map(Number);
  const nominal = nominalFps(fps);
  if (minutes > 59 || seconds > 59 || frames >= nominal) {
    throw new RangeError(
      `"${text}" is not a timecode: minutes and seconds run to 59, and frames to ${nominal - 1}.`,
    );
  }
  const wholeMinutes = hours * 60 + minutes;
  const counted = (wholeMinutes * 60 + seconds) * nominal + frames;
  if (!text.includes(";")) {
    return counted;
  }

  const dropped = droppedPerMinute(fps);
  if (dropped === 0) {
    throw new RangeError(
      `"${text}" drops frames, which ${formatRate(fps)} fps never does. Write ":" for ";".`,
    );
  }
  if (seconds === 0 && frames < dropped && minutes % 10 !== 0) {
    throw new RangeError(
      `"${text}" is a number that drop-frame timecode skips. ` +
        `This minute begins at frame ${pad(dropped)}.`,
    );
  }
  return counted - dropped * (wholeMinutes - Math.floor(wholeMinutes / 10));
}
