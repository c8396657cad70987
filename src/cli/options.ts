import { Argument, InvalidArgumentError, Option } from "commander";
import { parseSize, type Size } from "../render/size.js";
import { QUALITIES } from "../rig/quality.js";
import { messageOf } from "../timeline/errors.js";

export { chooseTimeline } from "../server/choose-timeline.js";

export const timelineArgument = (): Argument =>
  new Argument(
    "[timeline]",
    "a timeline file or its folder (default: ./timeline.json, or else the shipped film)",
  );

/** An option's parser, from a function that throws on bad text. */
export function optionParser<Value>(parse: (text: string) => Value): (text: string) => Value {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      throw new InvalidArgumentError(messageOf(error));
    }
  };
}

/** An option's parser for any finite number. */
export const parseNumber = optionParser((text) => {
  if (text.trim() === "" || !Number.isFinite(Number(text))) {
    throw new RangeError("It must be a number.");
  }
  return Number(text);
});

/** An option's parser for a whole number within bounds. */
export function wholeNumberParser(least: number, most: number): (text: string) => number {
  return optionParser((text) => {
    if (!/^\d+$/.test(text.trim()) || Number(text) < least || Number(text) > most) {
      throw new RangeError(`It must be a whole number from ${least} to ${most}.`);
    }
    return Number(text);
  });
}

/** An option's parser for words that may be repeated or joined by commas. */
export const parseList = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(",").map((word) => word.trim()),
];

/** `--size`, whose value is a Size. */
export function sizeOption(defaultSize?: string): Option {
  const option = new Option("--size <WxH>", "pixels, such as 1920x1080, 720p or 4K").argParser(
    optionParser<Size>(parseSize),
  );
  return defaultSize === undefined ? option : option.default(parseSize(defaultSize), defaultSize);
}

export const qualityOption = (): Option =>
  new Option("--quality <quality>", "how finely to draw").choices(QUALITIES).default("standard");

export const browserOption = (): Option =>
  new Option(
    "--browser <path>",
    "Chrome, Chromium or Edge (default: CHROME_PATH, or else it is found)",
  );
