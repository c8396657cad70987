// WebGL gives RGBA with the bottom row first, and files want the top row first with only their own
// channels. Each result is new memory, which the courier gives away.

/** `channels` of each pixel, from its channel `first`. */
export function floatRows(
  read: Float32Array,
  width: number,
  channels: number,
  first = 0,
): Float32Array<ArrayBuffer> {
  const rows = new Float32Array((read.length / 4) * channels);
  for (let row = read.length - 4 * width, to = 0; row >= 0; row -= 4 * width) {
    for (let from = row + first; from < row + 4 * width; from += 4) {
      for (let c = 0; c < channels; c++) rows[to++] = read[from + c];
    }
  }
  return rows;
}

/** Values from 0 to 1 as 16 bits. */
export function toShorts(values: Float32Array): Uint16Array<ArrayBuffer> {
  const shorts = new Uint16Array(values.length);
  for (let i = 0; i < values.length; i++) {
    shorts[i] = 65535 * Math.min(1, Math.max(0, values[i])) + 0.5;
  }
  return shorts;
}

/**
 * RGB or RGBA. A pixel is moved as one word, and the next pixel covers an alpha that is not wanted.
 */
export function byteRows(
  read: Uint8Array,
  width: number,
  channels: number,
): Uint8Array<ArrayBuffer> {
  const pixels = new Int32Array(read.buffer);
  const rows = new DataView(new ArrayBuffer(pixels.length * channels + 1));
  for (let row = pixels.length - width, to = 0; row >= 0; row -= width) {
    for (let from = row; from < row + width; from++, to += channels) {
      rows.setInt32(to, pixels[from], true);
    }
  }
  return new Uint8Array(rows.buffer, 0, pixels.length * channels);
}

export function joined(parts: readonly Float32Array[]): Float32Array<ArrayBuffer> {
  const whole = new Float32Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((end, part) => (whole.set(part, end), end + part.length), 0);
  return whole;
}
