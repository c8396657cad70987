import { readBytes } from "../../timeline/files.js";

/** What a glTF file says of itself without its binary data. */
export interface GltfJson {
  scene?: number;
  scenes?: { nodes?: number[] }[];
  nodes?: {
    mesh?: number;
    children?: number[];
    matrix?: number[];
    translation?: number[];
    rotation?: number[];
    scale?: number[];
  }[];
  meshes?: { primitives: { attributes: { POSITION?: number } }[] }[];
  accessors?: { min?: number[]; max?: number[]; normalized?: boolean; componentType: number }[];
  buffers?: { uri?: string }[];
  images?: { uri?: string }[];
}

const GLB_MAGIC = 0x46546c67;
/** Byte offsets in a GLB file. */
const GLB = { magic: 0, fileLength: 8, jsonLength: 12, json: 20 };

/** The whole of a glTF file, or the first chunk of a GLB. */
function jsonBytes(bytes: Uint8Array): Uint8Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const wordAt = (offset: number): number => view.getUint32(offset, true);
  const isGlb = bytes.length >= GLB.json && wordAt(GLB.magic) === GLB_MAGIC;
  if (!isGlb) {
    return bytes;
  }
  if (wordAt(GLB.fileLength) > bytes.length) {
    throw new Error("it is cut short");
  }
  return bytes.subarray(GLB.json, GLB.json + wordAt(GLB.jsonLength));
}

/** An error's message completes "cannot be read: ". */
export async function readGltfJson(location: string): Promise<GltfJson> {
  const text = new TextDecoder().decode(jsonBytes(await readBytes(location)));
  try {
    // The spread turns JSON that is not an object into an empty one.
    return { ...(JSON.parse(text) as GltfJson) };
  } catch {
    throw new Error("it is not a glTF or GLB file");
  }
}
