// Enough of the TGA format to know one and to check its length. three decodes it.

const HEADER_BYTES = 18;
/** Mapped, true-colour and grey pictures, plain and then run-length coded. */
const IMAGE_TYPES = [1, 2, 3, 9, 10, 11];
const RUN_LENGTH_FLAG = 8;
const PIXEL_BITS = [8, 16, 24, 32];
/** A packet's first byte says whether one pixel is repeated, and how many pixels, less one. */
const REPEAT_FLAG = 0x80;
const COUNT_MASK = 0x7f;

export const readTgaHeader = (view: DataView) => ({
  idBytes: view.getUint8(0),
  colorMapType: view.getUint8(1),
  imageType: view.getUint8(2),
  colorMapLength: view.getUint16(5, true),
  colorMapEntryBits: view.getUint8(7),
  width: view.getUint16(12, true),
  height: view.getUint16(14, true),
  pixelBits: view.getUint8(16),
});

/** A TGA has no magic number, but no other format has a byte of 0 or 1 in second place. */
export function isTga(view: DataView): boolean {
  if (view.byteLength < HEADER_BYTES) {
    return false;
  }
  const { colorMapType, imageType, pixelBits } = readTgaHeader(view);
  return colorMapType <= 1 && IMAGE_TYPES.includes(imageType) && PIXEL_BITS.includes(pixelBits);
}

/** three's decoder fills out a short TGA with black, so its length is checked here. */
export function checkTgaLength(view: DataView): void {
  const header = readTgaHeader(view);
  const pixelBytes = header.pixelBits >> 3;
  const colorMapBytes =
    header.colorMapType === 1 ? header.colorMapLength * (header.colorMapEntryBits >> 3) : 0;
  let at = HEADER_BYTES + header.idBytes + colorMapBytes;
  let pixelsLeft = header.width * header.height;
  if (header.imageType & RUN_LENGTH_FLAG) {
    while (pixelsLeft > 0 && at < view.byteLength) {
      const packet = view.getUint8(at);
      const count = (packet & COUNT_MASK) + 1;
      const storedPixels = packet & REPEAT_FLAG ? 1 : count;
      pixelsLeft -= count;
      at += 1 + pixelBytes * storedPixels;
    }
  } else {
    at += pixelsLeft * pixelBytes;
    pixelsLeft = 0;
  }
  if (pixelsLeft > 0 || at > view.byteLength) {
    throw new Error("it is cut short");
  }
}
