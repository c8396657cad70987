// Damage that a browser or one of three's loaders would pass over in silence, or hang on.

/** The scripts that three's Draco and KTX2 loaders run in a worker. */
const DECODER_SCRIPT = /(draco_\w+|basis_transcoder)\.js$/;
const GLB_MAGIC = "glTF";
const GLB_LENGTH_OFFSET = 8;
const GLB_HEADER_BYTES = 12;
const HDR_LONGEST_HEADER = 4096;
/** A count above this is a run of one byte, and any other is of as many bytes as it says. */
const HDR_RUN = 128;
const HDR_CHANNELS = 4;
const HDR_ROW_HEADER_BYTES = 4;

const textOf = (bytes: Uint8Array, length: number): string =>
  new TextDecoder("latin1").decode(bytes.subarray(0, length));

function isGlbCutShort(bytes: Uint8Array): boolean {
  return (
    textOf(bytes, GLB_MAGIC.length) === GLB_MAGIC &&
    (bytes.length < GLB_HEADER_BYTES ||
      bytes.length < new DataView(bytes.buffer).getUint32(GLB_LENGTH_OFFSET, true))
  );
}

/** three leaves the missing rows of a Radiance picture black. */
function isHdrCutShort(bytes: Uint8Array): boolean {
  const header = /^#\?[^]*?\n-Y (\d+) \+X (\d+)\n/.exec(textOf(bytes, HDR_LONGEST_HEADER));
  if (!header) {
    return false;
  }
  const rows = Number(header[1]);
  const rowBytes = HDR_CHANNELS * Number(header[2]);
  let at = header[0].length;
  const isRunLengthEncoded = bytes[at] === 2 && bytes[at + 1] === 2 && bytes[at + 2] < HDR_RUN;
  if (!isRunLengthEncoded) {
    return bytes.length < at + rows * rowBytes;
  }
  for (let row = 0; row < rows; row++) {
    at += HDR_ROW_HEADER_BYTES;
    for (let filled = 0; filled < rowBytes;) {
      if (at >= bytes.length) {
        return true;
      }
      const count = bytes[at];
      filled += count > HDR_RUN ? count - HDR_RUN : count;
      at += count > HDR_RUN ? 2 : 1 + count;
    }
  }
  return at > bytes.length;
}

function isBrokenScript(text: string): boolean {
  try {
    // oxlint-disable-next-line typescript/no-implied-eval -- it is parsed, and never run
    new Function(text);
    return text === "";
  } catch {
    return true;
  }
}

/** Whether what a `FileLoader` has fetched is less than a whole file. */
export function isDamagedFile(url: string, data: unknown): boolean {
  if (typeof data === "string") {
    return DECODER_SCRIPT.test(url) && isBrokenScript(data);
  }
  if (!(data instanceof ArrayBuffer)) {
    return false;
  }
  if (url.endsWith(".wasm")) {
    return !WebAssembly.validate(data);
  }
  const bytes = new Uint8Array(data);
  return isGlbCutShort(bytes) || isHdrCutShort(bytes);
}

/** An `<img>` loads as much of a picture as there is. A bitmap is made only of a whole one. */
export async function isDamagedImage(image: HTMLImageElement): Promise<boolean> {
  // A drawing with no size of its own has no bitmap either.
  if (image.naturalWidth === 0) {
    return false;
  }
  return createImageBitmap(image, { resizeWidth: 1, resizeHeight: 1 }).then(
    (bitmap) => {
      bitmap.close();
      return false;
    },
    () => true,
  );
}
