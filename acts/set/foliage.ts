import { CanvasTexture } from "three";
import { chanceOf, type Chance } from "./chance.js";
import { limbsOf, SPECIES } from "./conifer.js";

// One picture holds every tree: a bough, a patch of bark, and each species whole for the distance.
// Red is brightness, and green tells wood from needles.
const SIDE = 1024;
const WOOD = "rgb(150 255 0)";

type Pen = OffscreenCanvasRenderingContext2D;

/** `willReadFrequently` keeps the drawing off the GPU, so that it is the same on every machine. */
const penOf = (width: number, height: number): Pen =>
  new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;

function stroke(pen: Pen, style: string, width: number, ...points: [number, number][]): void {
  Object.assign(pen, { strokeStyle: style, lineWidth: width, lineCap: "round" });
  pen.beginPath();
  for (const [x, y] of points) {
    pen.lineTo(x, y);
  }
  pen.stroke();
}

/** A twig that forks `forks` more times, with needles on all of it. */
function drawTwig(
  pen: Pen,
  chance: Chance,
  x: number,
  y: number,
  angle: number,
  length: number,
  forks: number,
): void {
  const along = (share: number, turn = 0, reach = 0): [number, number] => [
    x + Math.cos(angle) * length * share + Math.cos(angle + turn) * reach,
    y + Math.sin(angle) * length * share + Math.sin(angle + turn) * reach,
  ];
  const count = Math.ceil(length / (forks === 2 ? 27 : forks === 1 ? 12 : 5));
  for (let i = 0; i < count; i++) {
    const share = (forks === 2 ? 0.14 : 0.1) + (0.88 * (i + chance())) / count;
    const side = i % 2 ? 1 : -1;
    const taper =
      forks === 2
        ? 0.3 * Math.sin(Math.PI * Math.min(1, share) ** 0.8) + 0.05
        : 0.3 * (1.15 - share);
    if (forks > 0) {
      drawTwig(
        pen,
        chance,
        ...along(Math.min(share, 0.95)),
        angle + side * chance(0.55, 0.95),
        length * taper * chance(0.4, 1.15),
        forks - 1,
      );
    } else {
      stroke(
        pen,
        `rgb(${chance(110, 255)} 0 0)`,
        2.4,
        along(share, 0.6, chance(6, 10)),
        along(share),
        along(share, -0.6, chance(6, 10)),
      );
    }
  }
  if (forks > 0) {
    stroke(pen, WOOD, forks === 2 ? 6 : 2.2, along(0), along(forks === 2 ? 0.9 : 0.7));
  }
}

function drawTree(pen: Pen, boughs: OffscreenCanvas[], species: number): void {
  pen.save();
  pen.translate((species + 0.5) * (SIDE / SPECIES.length), SIDE);
  pen.scale(660, -660);
  pen.fillStyle = WOOD;
  pen.fill(new Path2D("M-0.013 0L0 1L0.013 0Z"));
  for (const { height, bearing, length, droop } of limbsOf(species).sort(
    (a, b) => Math.sin(a.bearing) - Math.sin(b.bearing),
  )) {
    pen.save();
    pen.translate(0, height);
    pen.scale(Math.sign(Math.cos(bearing)) * (0.35 + 0.65 * Math.abs(Math.cos(bearing))), 1);
    pen.rotate(-droop);
    // Limbs at the back are in the shade of those in front.
    for (const sag of [0.2, 0.25]) {
      pen.drawImage(
        boughs[Math.sin(bearing) > 0.2 ? 0 : 1],
        0,
        -sag * length,
        length,
        0.4 * length,
      );
    }
    pen.restore();
  }
  pen.restore();
}

export function createFoliage(): CanvasTexture<OffscreenCanvas> {
  const bough = penOf(640, 320);
  drawTwig(bough, chanceOf(10), 4, 160, 0, 580, 2);
  const shaded = penOf(640, 320);
  shaded.filter = "brightness(0.2)";
  shaded.drawImage(bough.canvas, 0, 0);
  const pen = penOf(SIDE, SIDE);
  pen.drawImage(bough.canvas, 0, 0);
  pen.fillStyle = WOOD;
  pen.fillRect(768, 0, 256, 256);
  SPECIES.forEach((_, species) => drawTree(pen, [bough.canvas, shaded.canvas], species));
  return Object.assign(new CanvasTexture(pen.canvas), { premultiplyAlpha: true, flipY: false });
}
