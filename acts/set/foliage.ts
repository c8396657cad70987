// Draws the texture of atlas.ts. Red is brightness, and green tells wood from needles.
import { CanvasTexture } from "three";
import { ATLAS_TEXELS, BARK, BOUGH, TREE_TEXELS } from "./atlas.js";
import { limbsOf, SPECIES } from "./conifer.js";
import { createRandom, type Random } from "./random.js";

const WOOD = "rgb(150 255 0)";
const BOUGH_SEED = 10;
const NEEDLE_WIDTH = 2.4;
const NEEDLE_SPREAD_RAD = 0.6;

/**
 * The bough, its twigs and their shoots, in texels. Each bears the next kind, and a shoot bears
 * needles. They start at the share `first` of its length, and its wood shows up to `woodShare`.
 */
const ORDERS = [
  { spacing: 27, first: 0.14, woodWidth: 6, woodShare: 0.9 },
  { spacing: 12, first: 0.1, woodWidth: 2.2, woodShare: 0.7 },
  { spacing: 5, first: 0.1, woodWidth: 0, woodShare: 0 },
];
const BOUGH_ORDER = 0;
const SHOOT_ORDER = 2;

type Context = OffscreenCanvasRenderingContext2D;
type Point = [x: number, y: number];

interface Branch {
  /** Its place in ORDERS. */
  order: number;
  from: Point;
  angle: number;
  length: number;
}

/** `willReadFrequently` keeps the drawing off the GPU, so that it is the same on every machine. */
const createContext = (width: number, height: number): Context =>
  new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;

function stroke(context: Context, style: string, width: number, ...points: Point[]): void {
  Object.assign(context, { strokeStyle: style, lineWidth: width, lineCap: "round" });
  context.beginPath();
  for (const [x, y] of points) {
    context.lineTo(x, y);
  }
  context.stroke();
}

const moved = ([x, y]: Point, angle: number, distance: number): Point => [
  x + Math.cos(angle) * distance,
  y + Math.sin(angle) * distance,
];

/** The length of what grows at `share` along a branch, over the branch's own. */
function childLength(order: number, share: number): number {
  if (order === BOUGH_ORDER) {
    // A bough is widest near its middle.
    return 0.3 * Math.sin(Math.PI * Math.min(1, share) ** 0.8) + 0.05;
  }
  return 0.3 * (1.15 - share);
}

function drawNeedlePair(context: Context, random: Random, base: Point, angle: number): void {
  const brightness = random(110, 255);
  const oneTip = moved(base, angle + NEEDLE_SPREAD_RAD, random(6, 10));
  const otherTip = moved(base, angle - NEEDLE_SPREAD_RAD, random(6, 10));
  stroke(context, `rgb(${brightness} 0 0)`, NEEDLE_WIDTH, oneTip, base, otherTip);
}

function drawBranch(context: Context, random: Random, branch: Branch): void {
  const { order, from, angle, length } = branch;
  const { spacing, first, woodWidth, woodShare } = ORDERS[order];
  const pointAt = (share: number): Point => [
    from[0] + Math.cos(angle) * length * share,
    from[1] + Math.sin(angle) * length * share,
  ];
  const count = Math.ceil(length / spacing);
  for (let i = 0; i < count; i++) {
    const share = first + (0.88 * (i + random())) / count;
    if (order === SHOOT_ORDER) {
      drawNeedlePair(context, random, pointAt(share), angle);
      continue;
    }
    const side = i % 2 ? 1 : -1;
    drawBranch(context, random, {
      order: order + 1,
      from: pointAt(Math.min(share, 0.95)),
      angle: angle + side * random(0.55, 0.95),
      length: length * childLength(order, share) * random(0.4, 1.15),
    });
  }
  if (woodWidth > 0) {
    stroke(context, WOOD, woodWidth, from, pointAt(woodShare));
  }
}

/** Draws a whole tree from the side, out of copies of the bough, from back to front. */
function drawTree(context: Context, species: number, lit: Context, shaded: Context): void {
  context.save();
  context.translate((species + 0.5) * (ATLAS_TEXELS / SPECIES.length), ATLAS_TEXELS);
  context.scale(TREE_TEXELS, -TREE_TEXELS);
  const trunk = new Path2D("M-0.013 0L0 1L0.013 0Z");
  context.fillStyle = WOOD;
  context.fill(trunk);
  const limbs = limbsOf(species).sort((a, b) => Math.sin(a.bearing) - Math.sin(b.bearing));
  for (const { height, bearing, length, droop } of limbs) {
    const foreshortening = 0.35 + 0.65 * Math.abs(Math.cos(bearing));
    // Limbs at the back are in the shade of those in front.
    const bough = Math.sin(bearing) > 0.2 ? lit : shaded;
    context.save();
    context.translate(0, height);
    context.scale(Math.sign(Math.cos(bearing)) * foreshortening, 1);
    context.rotate(-droop);
    // Two copies, a little apart, make it dense.
    for (const sag of [0.2, 0.25]) {
      context.drawImage(bough.canvas, 0, -sag * length, length, 0.4 * length);
    }
    context.restore();
  }
  context.restore();
}

export function createFoliage(): CanvasTexture<OffscreenCanvas> {
  const lit = createContext(BOUGH.width, BOUGH.height);
  const bough: Branch = { order: BOUGH_ORDER, from: [4, BOUGH.height / 2], angle: 0, length: 580 };
  drawBranch(lit, createRandom(BOUGH_SEED), bough);
  const shaded = createContext(BOUGH.width, BOUGH.height);
  shaded.filter = "brightness(0.2)";
  shaded.drawImage(lit.canvas, 0, 0);

  const atlas = createContext(ATLAS_TEXELS, ATLAS_TEXELS);
  atlas.drawImage(lit.canvas, 0, 0);
  atlas.fillStyle = WOOD;
  atlas.fillRect(BARK.left, 0, BARK.side, BARK.side);
  SPECIES.forEach((_, species) => drawTree(atlas, species, lit, shaded));
  return Object.assign(new CanvasTexture(atlas.canvas), { premultiplyAlpha: true, flipY: false });
}
