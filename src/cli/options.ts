import { Argument, InvalidArgumentError, Option } from "commander";
import { parseSize, type Size } from "../render/size.js";
import { QUALITIES, type Quality } from "../rig/part.js";
import { messageOf } from "../timeline/errors.js";

export { chooseTimeline } from "../server/choose-timeline.js";

export const timelineArgument = (): Argument =>
  new Argument(
    "[timeline]",
    "a timeline file or its folder (default: ./timeline.json, or else the shipped film)",
  );

/** An option's parser, from a function that throws on bad text. */
export function parsedBy<Value>(parse: (text: string) => Value): (text: string) => Value {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      throw new InvalidArgumentError(messageOf(error));
    }
  };
}

/** An option's parser for any finite number. */
export const aNumber = parsedBy((text) => {
  if (text.trim() === "" || !Number.isFinite(Number(text))) {
    throw new RangeError("It must be a number.");
  }
  return Number(text);
});

/** An option's parser for a whole number within bounds. */
export function aWholeNumber(least: number, most: number): (text: string) => number {
  return parsedBy((text) => {
    if (!/^\d+$/.test(text.trim()) || Number(text) < least || Number(text) > most) {
      throw new RangeError(`It must be a whole number from ${least} to ${most}.`);
    }
    return Number(text);
  });
}

/** `--size`, whose value is a Size. */
export function sizeOption(usual?: string): Option {
  const option = new Option("--size <WxH>", "pixels, such as 1920x1080, 720p or 4K").argParser(
    parsedBy<Size>(parseSize),
  );
  return usual === undefined ? option : option.default(parseSize(usual), usual);
}

export const qualityOption = (usual: Quality = "standard"): Option =>
  new Option("--quality <quality>", "how finely to draw").choices(QUALITIES).default(usual);

export const browserOption = (): Option =>
  new Option(
    "--browser <path>",
    "Chrome, Chromium or Edge (default: CHROME_PATH, or else it is found)",
  );
