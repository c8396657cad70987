/** Pixels. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

/** 8K at any aspect, and the most that every desktop WebGL2 back end allows. */
export const MAX_SIDE = 8192;

const NAMED_SIZES: Record<string, string> = {
  "360p": "640x360",
  "480p": "854x480",
  "720p": "1280x720",
  "1080p": "1920x1080",
  "1440p": "2560x1440",
  "2160p": "3840x2160",
  "4k": "3840x2160",
  "8k": "7680x4320",
};

export const formatSize = ({ width, height }: Size): string => `${width}x${height}`;

/** Reads `"1920x1080"`, `"720p"` or `"4K"`. Throws a RangeError. */
export function parseSize(written: string | Size): Size {
  const text = typeof written === "string" ? written.trim().toLowerCase() : formatSize(written);
  const match = /^(\d+)\s*[x×]\s*(\d+)$/.exec(NAMED_SIZES[text] ?? text);
  const width = Number(match?.[1]);
  const height = Number(match?.[2]);
  if (!(width >= 1 && height >= 1)) {
    throw new RangeError(
      `"${text}" is not a size. Write whole pixels, such as 1920x1080, or 720p, 1080p, 4K or 8K.`,
    );
  }
  if (Math.max(width, height) > MAX_SIDE) {
    throw new RangeError(`${text} is over the limit of ${MAX_SIDE} pixels a side.`);
  }
  return { width, height };
}
