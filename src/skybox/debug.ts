import { CanvasTexture, type Texture } from "three";
import { axisName, FACES, QUAKE_FACES, threeFromQuake, type FaceName } from "./faces.js";
import { withMipmaps } from "./images/decode.js";
import { emptyPlan } from "./plan.js";
import type { SkyboxTextures } from "./skybox-textures.js";

const SIZE = 512;
const GRID_CELL = SIZE / 8;
const FACE_STYLES = {
  rt: { color: "#c8372d", bearing: "east" },
  bk: { color: "#2f8f46", bearing: "north" },
  lf: { color: "#1f8f9c", bearing: "west" },
  ft: { color: "#a23ba8", bearing: "south" },
  up: { color: "#3560cf", bearing: "zenith" },
  dn: { color: "#a8841a", bearing: "nadir" },
};

function drawFace(face: FaceName): Texture {
  const { color, bearing } = FACE_STYLES[face as keyof typeof FACE_STYLES];
  const { normal } = FACES[face];
  const canvas = new OffscreenCanvas(SIZE, SIZE);
  const pen = canvas.getContext("2d", { willReadFrequently: true })!;
  pen.fillStyle = color;
  pen.fillRect(0, 0, SIZE, SIZE);
  pen.strokeStyle = "#ffffff50";
  for (let edge = 0; edge < SIZE; edge += GRID_CELL) {
    pen.strokeRect(edge, 0, GRID_CELL, SIZE);
    pen.strokeRect(0, edge, SIZE, GRID_CELL);
  }

  const lines = [
    { text: "top", size: 28, y: 26 },
    { text: `_${face}`, size: 130, y: 170 },
    { text: bearing, size: 44, y: 290 },
    { text: `Quake ${axisName(normal)}`, size: 36, y: 350 },
    { text: `three.js ${axisName(threeFromQuake(normal))}`, size: 36, y: 398 },
  ];
  Object.assign(pen, { fillStyle: "#fff", textAlign: "center", textBaseline: "middle" });
  for (const { text, size, y } of lines) {
    pen.font = `bold ${size}px sans-serif`;
    pen.fillText(text, SIZE / 2, y);
  }
  return withMipmaps(Object.assign(new CanvasTexture(canvas), { flipY: false }));
}

/** A box whose faces say what they are. */
export function createDebugTextures(): SkyboxTextures {
  const faces = QUAKE_FACES.map((face) => ({ face, texture: drawFace(face) }));
  const faceFiles = Object.fromEntries(QUAKE_FACES.map((face) => [face, "built in"]));
  const info = { ...emptyPlan("debug").info, height: 0, faces: faceFiles };
  return { info, faces, layers: [], all: faces.map(({ texture }) => texture) };
}
