// Firefox decodes a PNG or a JPEG that is cut short, and leaves the rest of the picture blank.

const PNG_SIGNATURE_BYTES = 8;
/** A chunk's length, type and checksum. */
const PNG_CHUNK_OVERHEAD = 12;
/** "IEND". */
const PNG_LAST_CHUNK = 0x49454e44;

const JPEG_FILL = 0xffff;
const JPEG_START_OF_SCAN = 0xffda;
const JPEG_END_OF_IMAGE = 0xffd9;
/** A segment's marker and length. */
const JPEG_SEGMENT_HEAD = 4;

export function hasPngEnding(view: DataView): boolean {
  let at = PNG_SIGNATURE_BYTES;
  while (at + PNG_CHUNK_OVERHEAD <= view.byteLength) {
    if (view.getUint32(at + 4) === PNG_LAST_CHUNK) {
      return true;
    }
    at += PNG_CHUNK_OVERHEAD + view.getUint32(at);
  }
  return false;
}

export function hasJpegEnding(view: DataView): boolean {
  // The segments before the scan are stepped over, since one may hold a whole thumbnail.
  let at = 2;
  while (at + JPEG_SEGMENT_HEAD <= view.byteLength && view.getUint16(at) !== JPEG_START_OF_SCAN) {
    const isMarker = view.getUint8(at) === 0xff && view.getUint16(at) !== JPEG_FILL;
    at += isMarker ? 2 + view.getUint16(at + 2) : 1;
  }
  for (; at + 2 <= view.byteLength; at++) {
    if (view.getUint16(at) === JPEG_END_OF_IMAGE) {
      return true;
    }
  }
  return false;
}
