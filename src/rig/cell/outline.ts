import { readBytes } from "../../timeline/files.js";

/** What a glTF file says of itself without its binary data. */
export interface Outline {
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
const GLB_JSON_START = 20;

/** The JSON of a glTF or GLB file. An error's message completes "cannot be read: ". */
export async function readOutline(location: string): Promise<Outline> {
  const bytes = await readBytes(location);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isBinary = bytes.length >= GLB_JSON_START && view.getUint32(0, true) === GLB_MAGIC;
  if (isBinary && view.getUint32(8, true) > bytes.length) {
    throw new Error("it is cut short");
  }
  try {
    return {
      ...(JSON.parse(
        new TextDecoder().decode(
          isBinary
            ? bytes.subarray(GLB_JSON_START, GLB_JSON_START + view.getUint32(12, true))
            : bytes,
        ),
      ) as Outline),
    };
  } catch {
    throw new Error("it is not a glTF or GLB file");
  }
}
