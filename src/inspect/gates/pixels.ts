import { luminance } from "../../timeline/color.js";
import type { Picture } from "./gate.js";

export const luminanceAt = ({ data }: Picture<ArrayLike<number>>, pixel: number): number =>
  luminance(data[4 * pixel], data[4 * pixel + 1], data[4 * pixel + 2]);

export const depthAt = ({ data }: Picture, pixel: number): number => data[4 * pixel + 3];

export function countPixels(
  { width, height }: Picture<ArrayLike<number>>,
  matches: (pixel: number) => boolean,
): number {
  let count = 0;
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (matches(pixel)) {
      count++;
    }
  }
  return count;
}

export const shareOf = (
  picture: Picture<ArrayLike<number>>,
  matches: (pixel: number) => boolean,
): number => countPixels(picture, matches) / (picture.width * picture.height);

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Along one axis: the first source pixel that a new pixel covers, and the one after its last. */
function sourceRange(index: number, size: number, sourceSize: number): [number, number] {
  const first = Math.floor((index * sourceSize) / size);
  const end = Math.floor(((index + 1) * sourceSize) / size);
  return [first, Math.max(first + 1, end)];
}

/** A picture at another size. Each new pixel is the mean of those that it covers. */
export function shrink(
  picture: Picture<ArrayLike<number>>,
  width: number,
  height: number,
): Picture {
  const data = new Float32Array(4 * width * height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [left, right] = sourceRange(pixel % width, width, picture.width);
    const [bottom, top] = sourceRange(Math.floor(pixel / width), height, picture.height);
    for (let channel = 0; channel < 4; channel++) {
      let sum = 0;
      for (let y = bottom; y < top; y++) {
        for (let x = left; x < right; x++) {
          sum += picture.data[4 * (y * picture.width + x) + channel];
        }
      }
      data[4 * pixel + channel] = sum / ((right - left) * (top - bottom));
    }
  }
  return { width, height, data };
}
