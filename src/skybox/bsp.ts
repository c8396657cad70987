import { readRange, type Entry } from "./files/volume.js";
import { checkBytes, SKYBOX_LIMITS } from "./limits.js";

/** The bytes of one face, by a map's magic and version. Quake Live's 47 has Quake 3's layout. */
const FACE_BYTES = new Map(Object.entries({ "IBSP 46": 104, "IBSP 47": 104, "FBSP 1": 148 }));
const LUMPS = 17;
/** The header is the magic and the version, and then an offset and a length for each lump. */
const DIRECTORY_AT = 8;
const DIRECTORY_ENTRY_BYTES = 8;
const HEADER_BYTES = DIRECTORY_AT + DIRECTORY_ENTRY_BYTES * LUMPS;
const SHADER_LUMP = 1;
const FACE_LUMP = 13;
const SHADER_BYTES = 72;
const NAME_BYTES = 64;
const SKY_FLAG = 0x4;

const latin = new TextDecoder("latin1");

/**
 * The name of the shader that a map uses as its sky, or `undefined` if it has none. A shader is sky
 * by its flag or by its script, and of several the one with most faces is taken.
 */
export async function skyOfMap(
  map: Entry,
  hasSkyScript: (name: string) => boolean,
): Promise<string | undefined> {
  const { size } = await map.open();
  if (size < HEADER_BYTES) {
    throw new Error(`${map.label} is cut short: ${size} bytes do not hold a map's header.`);
  }
  const header = new DataView((await readRange(map, 0, HEADER_BYTES)).buffer);
  const format = `${latin.decode(header.buffer.slice(0, 4))} ${header.getInt32(4, true)}`;
  const faceBytes = FACE_BYTES.get(format);
  if (!faceBytes) {
    throw new Error(
      `${map.label} is not a Quake 3 (IBSP 46) or Warfork (FBSP 1) map: ` +
        `it begins ${JSON.stringify(format)}.`,
    );
  }
  const lumps = Array.from({ length: LUMPS }, (_, i) => {
    const at = DIRECTORY_AT + DIRECTORY_ENTRY_BYTES * i;
    return { offset: header.getUint32(at, true), length: header.getUint32(at + 4, true) };
  });
  const end = Math.max(...lumps.map(({ offset, length }) => (length > 0 ? offset + length : 0)));
  if (end > size) {
    throw new Error(
      `${map.label} is cut short: its header promises ${end} bytes, and it has ${size}.`,
    );
  }

  async function readLump(lump: number, recordBytes: number): Promise<DataView> {
    const { offset, length } = lumps[lump];
    checkBytes(`Part ${lump} of ${map.label}`, length, SKYBOX_LIMITS.lumpBytes);
    if (length % recordBytes !== 0) {
      throw new Error(`${map.label} is damaged: part ${lump} is not a whole number of records.`);
    }
    const bytes = await readRange(map, length > 0 ? offset : 0, length);
    return new DataView(bytes.buffer);
  }

  const shaders = await readLump(SHADER_LUMP, SHADER_BYTES);
  const skies = new Map<number, string>();
  for (let at = 0; at < shaders.byteLength; at += SHADER_BYTES) {
    const [name] = latin.decode(new Uint8Array(shaders.buffer, at, NAME_BYTES)).split("\0");
    const flags = shaders.getInt32(at + NAME_BYTES, true);
    if (flags & SKY_FLAG || hasSkyScript(name)) {
      skies.set(at / SHADER_BYTES, name);
    }
  }
  const counts = new Map([...skies.values()].map((name) => [name, 0]));
  if (counts.size > 1) {
    const faces = await readLump(FACE_LUMP, faceBytes);
    for (let at = 0; at < faces.byteLength; at += faceBytes) {
      const name = skies.get(faces.getInt32(at, true));
      if (name !== undefined) {
        counts.set(name, counts.get(name)! + 1);
      }
    }
  }
  const mostFacesFirst = [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!);
  return mostFacesFirst[0];
}
