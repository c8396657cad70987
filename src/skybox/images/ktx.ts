export const KTX_HEADER_BYTES = 64;
const IDENTIFIER_BYTES = 12;
/** The first word after the identifier reads as this in the file's own byte order. */
const ENDIANNESS = 0x04030201;
const ETC1 = 0x8d64;
const BLOCK_SIDE = 4;
const BLOCK_BYTES = 8;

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

/** The two halves' base values from one channel's byte: 4 bits each, or 5 and a difference of 3. */
function basesOf(byte: number, isDifferential: boolean): [number, number] {
  if (!isDifferential) {
    return [17 * (byte >> 4), 17 * (byte & 15)];
  }
  const first = byte >> 3;
  const signedDifference = (byte << 29) >> 29;
  const second = (first + signedDifference) & 31;
  return [(first << 3) | (first >> 2), (second << 3) | (second >> 2)];
}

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
    const bases = basesOf(byte, isDifferential);
    for (let texel = 0; texel < 16; texel++) {
      const x = texel >> 2;
      const y = texel & 3;
      const half = (isFlipped ? y : x) >> 1;
      const table = STEPS[(high >>> (5 - 3 * half)) & 7];
      const step = table[(low >>> texel) & 1];
      const isDarker = (low >>> (16 + texel)) & 1;
      put(x, y, channel, bases[half] + (isDarker ? -step : step));
    }
  }
}

export function readKtxHeader(view: DataView) {
  const isLittleEndian = view.getUint32(IDENTIFIER_BYTES, true) === ENDIANNESS;
  const word = (index: number): number =>
    view.getUint32(IDENTIFIER_BYTES + 4 * index, isLittleEndian);
  return {
    format: word(4),
    width: word(6),
    height: word(7),
    faces: word(10),
    keyValueBytes: word(12),
  };
}

/**
 * The largest level of a KTX 1 file as RGBA, top row first. Desktop WebGL often lacks ETC1, so it
 * is decoded here.
 */
export function decodeKtx(bytes: Uint8Array, width: number, height: number): Uint8Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const { format, faces, keyValueBytes } = readKtxHeader(view);
  if (format !== ETC1 || faces !== 1) {
    throw new Error(
      "only a KTX of one ETC1 picture is read, " +
        `and this has format 0x${format.toString(16)} and ${faces} faces`,
    );
  }
  // A word that gives the level's size stands before its blocks.
  let at = KTX_HEADER_BYTES + keyValueBytes + 4;
  const blocks = Math.ceil(width / BLOCK_SIDE) * Math.ceil(height / BLOCK_SIDE);
  if (at + BLOCK_BYTES * blocks > bytes.length) {
    throw new Error("it is cut short");
  }
  const pixels = new Uint8ClampedArray(width * height * 4).fill(255);
  let left = 0;
  let top = 0;
  const put = (x: number, y: number, channel: number, value: number): void => {
    if (left + x < width && top + y < height) {
      pixels[4 * ((top + y) * width + left + x) + channel] = value;
    }
  };
  for (top = 0; top < height; top += BLOCK_SIDE) {
    for (left = 0; left < width; left += BLOCK_SIDE) {
      decodeBlock(view.getUint32(at), view.getUint32(at + 4), put);
      at += BLOCK_BYTES;
    }
  }
  return new Uint8Array(pixels.buffer);
}
