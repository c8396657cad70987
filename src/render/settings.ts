import { QUALITIES, type Quality } from "../rig/quality.js";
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
  /** Degrees, and 0 when there is one sample. */
  readonly shutter: number;
  readonly bits: number;
  readonly alpha: boolean;
  readonly passes: readonly Pass[];
  /** Megabits a second. */
  readonly bitrate?: number;
}

const MOST_SAMPLES = 1024;
const DEFAULT_BLUR_SAMPLES = 16;
const DEFAULT_SHUTTER_DEG = 180;
const MIN_BITRATE_MBPS = 0.01;
const MAX_BITRATE_MBPS = 800;
const MIN_PANORAMA_WIDTH = 256;
const MIN_VIDEO_SIDE = 16;
const DEFAULT_SIZES = { camera: "1920x1080", equirect: "4096x2048" };

/** Returns an option's value, or throws a RangeError that names the option. */
export function requireNumber(option: string, value: number, min: number, max: number): number {
  if (typeof value === "number" && value >= min && value <= max) {
    return value;
  }
  throw new RangeError(`--${option} must be a number from ${min} to ${max}, not ${quote(value)}.`);
}

export function requireWholeNumber(
  option: string,
  value: number,
  min: number,
  max: number,
): number {
  if (Number.isInteger(value) && value >= min && value <= max) {
    return value;
  }
  throw new RangeError(
    `--${option} must be a whole number from ${min} to ${max}, not ${quote(value)}.`,
  );
}

function requireOneOf<Value>(
  option: string,
  value: Value,
  choices: readonly Value[],
  context = "",
): Value {
  if (!choices.includes(value)) {
    throw new RangeError(
      `--${option} must be ${choices.join(" or ")}${context}, not ${quote(value)}.`,
    );
  }
  return value;
}

/** Throws a RangeError if two settings cannot go together. */
function checkCompatible(settings: Settings): void {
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
  if (view === "equirect" && (width !== 2 * height || width < MIN_PANORAMA_WIDTH)) {
    throw new RangeError(
      "A panorama is twice as wide as it is high, " +
        `and at least ${MIN_PANORAMA_WIDTH}x${MIN_PANORAMA_WIDTH / 2}. ${size} is not.`,
    );
  }
  if (!FORMATS[format].isVideo) {
    return;
  }
  if (width % 2 !== 0 || height % 2 !== 0) {
    const evenSize = formatSize({ width: width + (width % 2), height: height + (height % 2) });
    throw new RangeError(
      `Video needs an even width and height, and ${size} is odd. ` +
        `Try ${evenSize}, or write pictures.`,
    );
  }
  if (Math.min(width, height) < MIN_VIDEO_SIDE) {
    throw new RangeError(
      `Video needs at least ${MIN_VIDEO_SIDE}x${MIN_VIDEO_SIDE} pixels, not ${size}.`,
    );
  }
}

/** Throws a RangeError that names the option at fault. */
export function settingsOf(options: PictureOptions, format: Format, timelineFps: Rate): Settings {
  const view = requireOneOf("view", options.view ?? "camera", VIEWS);
  const defaultSamples = options.shutter ? DEFAULT_BLUR_SAMPLES : 1;
  const samples = requireWholeNumber("samples", options.samples ?? defaultSamples, 1, MOST_SAMPLES);
  const shutterDeg = requireNumber("shutter", options.shutter ?? DEFAULT_SHUTTER_DEG, 0, 360);
  const bitDepths: readonly number[] = FORMATS[format].bits;
  // The fingerprint hashes this object's JSON, so a new order of fields would discard saved work.
  const settings: Settings = {
    ...parseSize(options.size ?? DEFAULT_SIZES[view]),
    format,
    view,
    samples,
    shutter: samples > 1 ? shutterDeg : 0,
    fps: options.fps === undefined ? timelineFps : parseRate(options.fps),
    quality: requireOneOf("quality", options.quality ?? "standard", QUALITIES),
    bits: requireOneOf("bits", options.bits ?? bitDepths[0], bitDepths, ` for .${format}`),
    alpha: Boolean(options.alpha),
    passes: [...new Set(options.passes)].map((pass) => requireOneOf("passes", pass, PASSES)).sort(),
    bitrate:
      options.bitrate === undefined
        ? undefined
        : requireNumber("bitrate", options.bitrate, MIN_BITRATE_MBPS, MAX_BITRATE_MBPS),
  };
  checkCompatible(settings);
  return settings;
}
