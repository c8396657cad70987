import sharp from "sharp";

/** A pixel has changed when one of its channels is out by more than this, of 255. */
const CHANGED_LEVELS = 6;
/** How much the diff picture brightens a difference. */
const DIFF_GAIN = 16;

export async function readPicture(path) {
  const { data, info } = await sharp(path)
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

/** PSNR notices a shift of the whole frame, and the share of changed pixels a small thing lost. */
export function compare(reference, drawn) {
  const errors = reference.data.map((level, i) => Math.abs(level - drawn.data[i]));
  const meanSquare = errors.reduce((sum, error) => sum + error * error, 0) / errors.length;
  let changed = 0;
  for (let at = 0; at < errors.length; at += 3) {
    if (Math.max(errors[at], errors[at + 1], errors[at + 2]) > CHANGED_LEVELS) {
      changed++;
    }
  }
  return {
    errors,
    psnrDb: 10 * Math.log10(255 ** 2 / meanSquare),
    changedShare: changed / (reference.width * reference.height),
  };
}

/** Writes the reference, the new frame and their difference, side by side. */
export async function writeDiff(path, reference, drawn) {
  const raw = { width: reference.width, height: reference.height, channels: 3 };
  const brightened = compare(reference, drawn).errors.map((error) =>
    Math.min(255, DIFF_GAIN * error),
  );
  const panels = [reference.data, drawn.data, brightened].map((data) =>
    sharp(data, { raw }).png().toBuffer(),
  );
  await sharp(await Promise.all(panels), { join: { across: 3, shim: 4 } }).toFile(path);
}
