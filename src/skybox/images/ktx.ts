export const KTX_HEADER_BYTES = 64;
const ETC1 = 0x8d64;

/** The two steps of brightness that each of ETC1's eight tables gives. */
const STEPS = [
  [2, 8],
  [5, 17],
  [9, 29],
  [13, 42],
  [18, 60],
  [24, 80],
  [33, 106],
  [47, 183],
];

/**
 * Decodes the 4 by 4 block whose two big-endian words are `high` and `low`
 * (OES_compressed_ETC1_RGB8_texture).
 */
function decodeBlock(
  high: number,
  low: number,
  put: (x: number, y: number, channel: number, value: number) => void,
): void {
  const isDifferential = (high & 2) !== 0;
  const isFlipped = (high & 1) !== 0;
  for (let channel = 0; channel < 3; channel++) {
    const byte = (high >>> (24 - 8 * channel)) & 255;
    const first = byte >> 3;
    const second = (first + ((byte << 29) >> 29)) & 31;
    const bases = isDifferential
      ? [(first << 3) | (first >> 2), (second << 3) | (second >> 2)]
      : [17 * (byte >> 4), 17 * (byte & 15)];
    for (let texel = 0; texel < 16; texel++) {
      const x = texel >> 2;
      const y = texel & 3;
      const half = (isFlipped ? y : x) >> 1;
      const step = STEPS[(high >>> (5 - 3 * half)) & 7][(low >>> texel) & 1];
      put(x, y, channel, bases[half] + ((low >>> (16 + texel)) & 1 ? -step : step));
    }
  }
}

/**
 * A field of a KTX 1 header, counted in words after the identifier. Word 0 gives the byte order.
 */
export const ktxWord = (view: DataView, index: number): number =>
  view.getUint32(12 + 4 * index, view.getUint32(12, true) === 0x04030201);

/**
 * The largest level of a KTX 1 file as RGBA, top row first. Desktop WebGL often lacks ETC1, so it
 * is decoded here.
 */
export function decodeKtx(bytes: Uint8Array, width: number, height: number): Uint8Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const format = ktxWord(view, 4);
  if (format !== ETC1 || ktxWord(view, 10) !== 1) {
    throw new Error(
      `only a KTX of one ETC1 picture is read, and this has format 0x${format.toString(16)} and ${ktxWord(view, 10)} faces`,
    );
  }
  let at = KTX_HEADER_BYTES + ktxWord(view, 12) + 4;
  if (at + 8 * Math.ceil(width / 4) * Math.ceil(height / 4) > bytes.length) {
    throw new Error("it is cut short");
  }
  const pixels = new Uint8ClampedArray(width * height * 4).fill(255);
  let [left, top] = [0, 0];
  const put = (x: number, y: number, channel: number, value: number): void => {
    if (left + x < width && top + y < height) {
      pixels[4 * ((top + y) * width + left + x) + channel] = value;
    }
  };
  for (top = 0; top < height; top += 4) {
    for (left = 0; left < width; left += 4, at += 8) {
      decodeBlock(view.getUint32(at), view.getUint32(at + 4), put);
    }
  }
  return new Uint8Array(pixels.buffer);
}
