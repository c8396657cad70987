import { QUALITIES, type Quality } from "../rig/part.js";
import { parseRate, type Rate } from "../time/rate.js";
import { quote } from "../timeline/errors.js";
import { FORMATS, type Format } from "./formats.js";
import { PASSES, VIEWS, type Pass, type PictureOptions } from "./options.js";
import { formatSize, parseSize, type Size } from "./size.js";

/** A render's picture options, checked and complete. */
export interface Settings extends Size {
  readonly format: Format;
  readonly fps: Rate;
  readonly quality: Quality;
  readonly view: (typeof VIEWS)[number];
  readonly samples: number;
  readonly shutter: number;
  readonly bits: number;
  readonly alpha: boolean;
  readonly passes: readonly Pass[];
  readonly bitrate?: number;
}

const MOST_SAMPLES = 1024;

export function within(
  name: string,
  value: number,
  min: number,
  max: number,
  whole = true,
): number {
  if (
    typeof value === "number" &&
    value >= min &&
    value <= max &&
    (!whole || Number.isInteger(value))
  ) {
    return value;
  }
  throw new RangeError(
    `--${name} must be a ${whole ? "whole " : ""}number from ${min} to ${max}, not ${quote(value)}.`,
  );
}

function oneOf<Value>(name: string, value: Value, known: readonly Value[], where = ""): Value {
  if (!known.includes(value)) {
    throw new RangeError(`--${name} must be ${known.join(" or ")}${where}, not ${quote(value)}.`);
  }
  return value;
}

function checkFit(settings: Settings): void {
  const { format, view, width, height, alpha, passes, bitrate } = settings;
  const size = formatSize(settings);
  if (alpha && !FORMATS[format].alpha) {
    throw new RangeError(`A .${format} file has no alpha. Write .png, .exr or .mov.`);
  }
  if (passes.length > 0 && format !== "exr") {
    throw new RangeError("--passes are parts of an OpenEXR file. Write .exr.");
  }
  if (bitrate !== undefined && format !== "mp4" && format !== "webm") {
    throw new RangeError("--bitrate is for .mp4 and .webm.");
  }
  if (view === "equirect" && (alpha || passes.length > 0)) {
    throw new RangeError("--view equirect is the sky alone, so it takes no --alpha or --passes.");
  }
  if (view === "equirect" && (width !== 2 * height || width < 256)) {
    throw new RangeError(
      `A panorama is twice as wide as it is high, and at least 256x128. ${size} is not.`,
    );
  }
  if (!FORMATS[format].isVideo) {
    return;
  }
  if (width % 2 || height % 2) {
    throw new RangeError(
      `Video needs an even width and height, and ${size} is odd. Try ${width + (width % 2)}x${height + (height % 2)}, or write pictures.`,
    );
  }
  if (Math.min(width, height) < 16) {
    throw new RangeError(`Video needs at least 16x16 pixels, not ${size}.`);
  }
}

/** Throws a RangeError that names the option at fault. */
export function settingsOf(options: PictureOptions, format: Format, timelineFps: Rate): Settings {
  const view = oneOf("view", options.view ?? "camera", VIEWS);
  const samples = within("samples", options.samples ?? (options.shutter ? 16 : 1), 1, MOST_SAMPLES);
  const shutter = within("shutter", options.shutter ?? 180, 0, 360, false);
  const settings: Settings = {
    ...parseSize(options.size ?? (view === "equirect" ? "4096x2048" : "1920x1080")),
    format,
    view,
    samples,
    shutter: samples > 1 ? shutter : 0,
    fps: options.fps === undefined ? timelineFps : parseRate(options.fps),
    quality: oneOf("quality", options.quality ?? "standard", QUALITIES),
    bits: oneOf<number>(
      "bits",
      options.bits ?? FORMATS[format].bits[0],
      FORMATS[format].bits,
      ` for .${format}`,
    ),
    alpha: Boolean(options.alpha),
    passes: [...new Set(options.passes)].map((pass) => oneOf("passes", pass, PASSES)).sort(),
    bitrate:
      options.bitrate === undefined
        ? undefined
        : within("bitrate", options.bitrate, 0.01, 800, false),
  };
  checkFit(settings);
  return settings;
}
