import { zipSync } from "three/addons/libs/fflate.module.js";

export const QUAKE = ["rt", "bk", "lf", "ft", "up", "dn"];
export const CUBE = ["px", "py", "nx", "ny", "pz", "nz"];

export const bytesOf = (content) =>
  typeof content === "string" ? new TextEncoder().encode(content) : content;

/** A PK3 of `files`, by path. */
export const pk3 = (files) =>
  zipSync(
    Object.fromEntries(Object.entries(files).map(([path, content]) => [path, bytesOf(content)])),
  );

/**
 * A 32-bit TGA, stored bottom row first as Quake's are. `paint(u, v)` gives bytes, with v = 0 at
 * the top.
 */
export function tga(size, paint, { rle = false, height = size } = {}) {
  const pixels = [];
  for (let y = height - 1; y >= 0; y--) {
    for (let x = 0; x < size; x++) {
      const [r, g, b, a = 255] = paint((x + 0.5) / size, (y + 0.5) / height).map(Math.round);
      pixels.push(...(rle ? [128] : []), b, g, r, a);
    }
  }
  return Uint8Array.from(
    [
      0,
      0,
      rle ? 10 : 2,
      ...Array(9).fill(0),
      size & 255,
      size >> 8,
      height & 255,
      height >> 8,
      32,
      8,
    ].concat(pixels),
  );
}

export const flat = (...color) => tga(2, () => color);

/** Six flat faces, by path. */
export const box = (stem, color = [200, 100, 50], faces = QUAKE) =>
  Object.fromEntries(faces.map((face) => [`${stem}${face}.tga`, flat(...color)]));

/** A KTX 1 file of ETC1 blocks, each two big-endian words. */
export function ktx(width, height, blocks) {
  const view = new DataView(new ArrayBuffer(68 + 8 * blocks.length));
  [0xab, 0x4b, 0x54, 0x58, 0x20, 0x31, 0x31, 0xbb, 13, 10, 26, 10].forEach((byte, i) =>
    view.setUint8(i, byte),
  );
  [0x04030201, 0, 1, 0, 0x8d64, 0x1907, width, height, 0, 0, 1, 1, 0, 8 * blocks.length].forEach(
    (word, i) => view.setUint32(12 + 4 * i, word, true),
  );
  blocks.flat().forEach((word, i) => view.setUint32(68 + 4 * i, word));
  return new Uint8Array(view.buffer);
}

/** A map. Each shader is `{ name, flags, faces }`. */
export function bsp(shaders, magic = "IBSP") {
  const faceBytes = magic === "FBSP" ? 148 : 104;
  const faces = shaders.flatMap(({ faces = 1 }, i) => Array(faces).fill(i));
  const facesAt = 152 + 72 * shaders.length;
  const bytes = new Uint8Array(facesAt + faceBytes * faces.length);
  const view = new DataView(bytes.buffer);
  bytes.set(bytesOf(magic));
  for (const [at, value] of [
    [4, magic === "FBSP" ? 1 : 46],
    [16, 152],
    [20, 72 * shaders.length],
    [112, facesAt],
    [116, faceBytes * faces.length],
  ]) {
    view.setInt32(at, value, true);
  }
  shaders.forEach(({ name, flags = 0 }, i) => {
    bytes.set(bytesOf(name), 152 + 72 * i);
    view.setInt32(152 + 72 * i + 64, flags, true);
  });
  faces.forEach((shader, i) => view.setInt32(facesAt + faceBytes * i, shader, true));
  return bytes;
}

/** Files as a user would drop them on a page. */
export const dropped = (files) =>
  Object.entries(files).map(([name, content]) => new File([bytesOf(content)], name));

/** A glTF file of one box between two corners, or with no corners an empty node. */
export function gltfBox(min, max) {
  const asset = { asset: { version: "2.0" }, scene: 0, scenes: [{ nodes: [0] }] };
  if (!min) {
    return JSON.stringify({ ...asset, nodes: [{ name: "anchor" }] });
  }
  const corners = [
    0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5,
    7, 1, 7, 3,
  ];
  const data = new Uint8Array(
    Float32Array.from(
      corners.flatMap((corner) => [4, 2, 1].map((bit, axis) => (corner & bit ? max : min)[axis])),
    ).buffer,
  );
  return JSON.stringify({
    ...asset,
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ doubleSided: true, pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] } }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 36, type: "VEC3", min, max }],
    bufferViews: [{ buffer: 0, byteLength: data.length }],
    buffers: [
      {
        byteLength: data.length,
        uri: `data:application/octet-stream;base64,${btoa(String.fromCharCode(...data))}`,
      },
    ],
  });
}
