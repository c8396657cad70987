import { luminance } from "../../timeline/color.js";
import type { Picture } from "./gate.js";

export const luminanceAt = ({ data }: Picture<ArrayLike<number>>, pixel: number): number =>
  luminance(data[4 * pixel], data[4 * pixel + 1], data[4 * pixel + 2]);

export const depthAt = ({ data }: Picture, pixel: number): number => data[4 * pixel + 3];

export function countPixels(
  { width, height }: Picture<ArrayLike<number>>,
  holds: (pixel: number) => boolean,
): number {
  let count = 0;
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (holds(pixel)) count++;
  }
  return count;
}

export const shareOf = (
  picture: Picture<ArrayLike<number>>,
  holds: (pixel: number) => boolean,
): number => countPixels(picture, holds) / (picture.width * picture.height);

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1];

/** A picture at another size. Each new pixel is the mean of those that it covers. */
export function shrink(
  picture: Picture<ArrayLike<number>>,
  width: number,
  height: number,
): Picture {
  const data = new Float32Array(4 * width * height);
  const cover = (index: number, count: number, of: number): [number, number] => {
    const first = Math.floor((index * of) / count);
    return [first, Math.max(first + 1, Math.floor(((index + 1) * of) / count))];
  };
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [left, right] = cover(pixel % width, width, picture.width);
    const [bottom, top] = cover(Math.floor(pixel / width), height, picture.height);
    for (let c = 0; c < 4; c++) {
      let sum = 0;
      for (let y = bottom; y < top; y++) {
        for (let x = left; x < right; x++) sum += picture.data[4 * (y * picture.width + x) + c];
      }
      data[4 * pixel + c] = sum / ((right - left) * (top - bottom));
    }
  }
  return { width, height, data };
}
