import { extname } from "node:path";

/** What each kind of file can hold. `bits` are those of a channel, with the default first. */
export const FORMATS = {
  png: { isVideo: false, alpha: true, bits: [8, 16] },
  jpg: { isVideo: false, alpha: false, bits: [8] },
  exr: { isVideo: false, alpha: true, bits: [16] },
  mp4: { isVideo: true, alpha: false, bits: [8] },
  webm: { isVideo: true, alpha: false, bits: [8] },
  mov: { isVideo: true, alpha: true, bits: [16] },
} as const;

export type Format = keyof typeof FORMATS;

export function formatOf(output: string): Format {
  const format = extname(output).slice(1).toLowerCase().replace("jpeg", "jpg");
  if (!Object.hasOwn(FORMATS, format)) {
    throw new RangeError(
      `The output's name gives its format, so "${output}" must end in ` +
        ".png, .jpg, .exr, .mp4, .webm or .mov.",
    );
  }
  return format as Format;
}
