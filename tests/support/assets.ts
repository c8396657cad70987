import sharp from "sharp";

/** A picture of one colour. */
export const pictureOf = (background, format = "png") =>
  sharp({ create: { width: 256, height: 256, channels: 3, background } })
    .toFormat(format, { compressionLevel: 0 })
    .toBuffer();

export const cutShort = (bytes, share = 0.8) => bytes.subarray(0, Math.floor(bytes.length * share));

/** A square 2 m wide, with texture coordinates, from Draco's encoder. */
const DRACO_SQUARE = Buffer.from(
  "RFJBQ08CAgEBAAAABAIBAgAAAR//ARH/AREC/wAAAAAAAQAJAwAAAAEDCQIAAQAAAIC/AACAvwAAAAAAAIA/AACA" +
    "PwAAAAAAAIC/AACAPwAAAAAAAIA/AACAvwAAAAAAAAAAAAAAAAAAgD8AAIA/AAAAAAAAgD8AAIA/AAAAAA==",
  "base64",
);

/** Eight by eight green pixels, in ETC1S from Basis Universal's encoder. */
export const GREEN_KTX2 = Buffer.from(
  "q0tUWCAyMLsNChoKAAAAAAEAAAAIAAAACAAAAAAAAAAAAAAAAQAAAAEAAAABAAAAaAAAACwAAACUAAAAJAAAALgA" +
    "AAAAAAAAgQAAAAAAAAA5AQAAAAAAAAEAAAAAAAAAAAAAAAAAAAAsAAAAAAAAAAIAKACjAQIAAwMAAAgAAAAAAAAA" +
    "AAA/AAAAAAAAAAAA/////x8AAABLVFh3cml0ZXIAQmFzaXMgVW5pdmVyc2FsIDIuNTAAAAEAAQApAAAABQAAACsA" +
    "AAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAABwAQAAAAAAAAiApgBAAAAAABA2gkAJgAAAAAAABACwASAAAAAAAAi" +
    "BayqqqoCFMBEAAAAAAAAEiEAmAAAAAAAAEAIARMBAAAAAABIGwFgAkAAAAAAABEIAAA=",
  "base64",
);

/** A Radiance picture of eight by eight pixels, with each channel of a row as one run. */
export const GREY_HDR = Buffer.concat([
  Buffer.from("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8 +X 8\n"),
  ...Array(8).fill(
    Buffer.from([
      2,
      2,
      0,
      8,
      ...Array(4)
        .fill([128 + 8, 128])
        .flat(),
    ]),
  ),
]);

/** A glTF file of the Draco square, unlit, with a KTX2 texture. */
export const compressedModel = (textureUri) => ({
  asset: { version: "2.0" },
  extensionsUsed: ["KHR_draco_mesh_compression", "KHR_texture_basisu", "KHR_materials_unlit"],
  scenes: [{ nodes: [0] }],
  scene: 0,
  nodes: [{ mesh: 0, translation: [0, 2, 0] }],
  meshes: [
    {
      primitives: [
        {
          attributes: { POSITION: 0, TEXCOORD_0: 1 },
          indices: 2,
          material: 0,
          extensions: {
            KHR_draco_mesh_compression: {
              bufferView: 0,
              attributes: { POSITION: 0, TEXCOORD_0: 1 },
            },
          },
        },
      ],
    },
  ],
  accessors: [
    { componentType: 5126, type: "VEC3", count: 4, min: [-1, -1, 0], max: [1, 1, 0] },
    { componentType: 5126, type: "VEC2", count: 4 },
    { componentType: 5123, type: "SCALAR", count: 6 },
  ],
  materials: [
    {
      pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
      extensions: { KHR_materials_unlit: {} },
    },
  ],
  textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
  images: [{ uri: textureUri }],
  bufferViews: [{ buffer: 0, byteLength: DRACO_SQUARE.length }],
  buffers: [
    {
      byteLength: DRACO_SQUARE.length,
      uri: `data:application/octet-stream;base64,${DRACO_SQUARE.toString("base64")}`,
    },
  ],
});

/**
 * A scene module whose third line is `body`. There, `box(map)` puts a textured box in the middle of
 * the frame, and `gltf` is a loader with both decoders.
 */
export const sceneDoing = (body, topLevel = "") => `import * as THREE from "three"; ${topLevel}
export default async ({ scene, renderer }) => { ${HELPERS}
${body}
};
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { HDRLoader } from "three/addons/loaders/HDRLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";`;

const HELPERS = [
  "const add = (material) => void scene.add(new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), material).translateY(2));",
  "const box = (map) => add(new THREE.MeshBasicMaterial({ map }));",
  "const textures = new THREE.TextureLoader();",
  "const ktx2 = new KTX2Loader().detectSupport(renderer);",
  "const draco = new DRACOLoader();",
  "const gltf = new GLTFLoader().setDRACOLoader(draco).setKTX2Loader(ktx2);",
].join(" ");

/** A timeline for those scenes, with a sky that is quick to draw. */
export const SMALL_TIMELINE = {
  version: 1,
  fps: 24,
  duration: 1,
  scene: "scene.js",
  acts: [{ name: "only", start: 0, lens: { toneMapping: "none", bloom: { intensity: 0 } } }],
  shots: [{ name: "only", start: 0, position: [0, 2, 8], elevation: 0 }],
};
