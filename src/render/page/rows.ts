// The GPU gives RGBA with the bottom row first, and files want the top row first with only their
// own channels. Each result is new memory, which an upload gives away.

const MAX_SHORT = 65535;

/** `channels` of each pixel, from its `firstChannel`. */
export function floatRows(
  rgba: Float32Array,
  width: number,
  channels: number,
  firstChannel = 0,
): Float32Array<ArrayBuffer> {
  const rowLength = 4 * width;
  const rows = new Float32Array((rgba.length / 4) * channels);
  let to = 0;
  for (let row = rgba.length - rowLength; row >= 0; row -= rowLength) {
    for (let from = row + firstChannel; from < row + rowLength; from += 4) {
      for (let c = 0; c < channels; c++) {
        rows[to++] = rgba[from + c];
      }
    }
  }
  return rows;
}

/** Values from 0 to 1 as 16 bits. */
export function toShorts(values: Float32Array): Uint16Array<ArrayBuffer> {
  const shorts = new Uint16Array(values.length);
  for (let i = 0; i < values.length; i++) {
    shorts[i] = MAX_SHORT * Math.min(1, Math.max(0, values[i])) + 0.5;
  }
  return shorts;
}

/**
 * RGB or RGBA. A pixel is moved as one word, and the next pixel covers an alpha that is not wanted.
 */
export function byteRows(
  rgba: Uint8Array,
  width: number,
  channels: number,
): Uint8Array<ArrayBuffer> {
  const pixels = new Int32Array(rgba.buffer);
  const length = pixels.length * channels;
  // The last pixel's alpha needs somewhere to go.
  const rows = new DataView(new ArrayBuffer(length + 1));
  let to = 0;
  for (let row = pixels.length - width; row >= 0; row -= width) {
    for (let from = row; from < row + width; from++) {
      rows.setInt32(to, pixels[from], true);
      to += channels;
    }
  }
  return new Uint8Array(rows.buffer, 0, length);
}

export function concatenate(parts: readonly Float32Array[]): Float32Array<ArrayBuffer> {
  const whole = new Float32Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
