import { CanvasTexture, type Texture } from "three";
import { axisName, FACES, QUAKE_FACES, threeFromQuake, type FaceName } from "./faces.js";
import { filtered } from "./images/decode.js";
import { emptyPlan } from "./plan.js";
import type { Scenery } from "./scenery.js";

const SIZE = 512;
const LOOKS = {
  rt: ["#c8372d", "east"],
  bk: ["#2f8f46", "north"],
  lf: ["#1f8f9c", "west"],
  ft: ["#a23ba8", "south"],
  up: ["#3560cf", "zenith"],
  dn: ["#a8841a", "nadir"],
} as const;

function drawFace(face: FaceName): Texture {
  const [color, bearing] = LOOKS[face as keyof typeof LOOKS];
  const { normal } = FACES[face];
  const canvas = new OffscreenCanvas(SIZE, SIZE);
  const pen = canvas.getContext("2d", { willReadFrequently: true })!;
  pen.fillStyle = color;
  pen.fillRect(0, 0, SIZE, SIZE);
  pen.strokeStyle = "#ffffff50";
  for (let at = 0; at < SIZE; at += SIZE / 8) {
    pen.strokeRect(at, 0, SIZE / 8, SIZE);
    pen.strokeRect(0, at, SIZE, SIZE / 8);
  }
  Object.assign(pen, { fillStyle: "#fff", textAlign: "center", textBaseline: "middle" });
  const lines = [
    ["top", 28, 26],
    [`_${face}`, 130, 170],
    [bearing, 44, 290],
    [`Quake ${axisName(normal)}`, 36, 350],
    [`three.js ${axisName(threeFromQuake(normal))}`, 36, 398],
  ] as const;
  for (const [text, height, y] of lines) {
    pen.font = `bold ${height}px sans-serif`;
    pen.fillText(text, SIZE / 2, y);
  }
  return filtered(Object.assign(new CanvasTexture(canvas), { flipY: false }));
}

/** A box whose faces say what they are. */
export function debugScenery(): Scenery {
  const faces = QUAKE_FACES.map((face) => ({ face, texture: drawFace(face) }));
  const info = {
    ...emptyPlan("debug").info,
    height: 0,
    faces: Object.fromEntries(QUAKE_FACES.map((face) => [face, "built in"])),
  };
  return { info, faces, layers: [], textures: faces.map(({ texture }) => texture) };
}
