import {
  BufferAttribute,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  MeshBasicMaterial,
  RepeatWrapping,
  SphereGeometry,
  type Texture,
} from "three";
import { hash01 } from "../../model/hash.js";
import { clamp, lerp, RAD_PER_DEG, smoothstep } from "../../model/math.js";
import type { CellObject } from "../../timeline/cell.js";

const WIDTH = 512;
const HEIGHT = 128;
const ROWS = 24;

/** Value noise in [0, 1] that tiles, with `across` by `up` cells. */
function tiled(seed: number, u: number, v: number, across: number, up: number): number {
  const [x, y] = [Math.floor(u * across), Math.floor(v * up)];
  const row = (at: number): number =>
    lerp(
      hash01(seed, x % across, at % up),
      hash01(seed, (x + 1) % across, at % up),
      smoothstep(x, x + 1, u * across),
    );
  return lerp(row(y), row(y + 1), smoothstep(y, y + 1, v * up));
}

/** Long streaks of thin white cloud. */
function wisps(seed: number): DataTexture {
  const data = new Uint8Array(WIDTH * HEIGHT * 4).fill(255);
  for (let i = 0; i < WIDTH * HEIGHT; i++) {
    const u = (i % WIDTH) / WIDTH;
    const v =
      Math.floor(i / WIDTH) / HEIGHT + 0.22 * tiled(seed, u, Math.floor(i / WIDTH) / HEIGHT, 7, 2);
    let density = 0;
    for (let octave = 0; octave < 5; octave++) {
      density += 0.56 ** octave * tiled(seed + 1 + octave, u, v, 5 << octave, 4 << octave);
    }
    data[4 * i + 3] = 255 * smoothstep(0.95, 1.75, density);
  }
  return Object.assign(new DataTexture(data, WIDTH, HEIGHT), {
    generateMipmaps: true,
    minFilter: LinearMipmapLinearFilter,
    magFilter: LinearFilter,
    needsUpdate: true,
  });
}

/**
 * A zone of a sphere round the eye. A picture keeps its own edges; the built-in cloud fades out at
 * the foot and the top.
 */
export function createBand(
  { elevation, height, distance, repeat, azimuth }: CellObject,
  seed: number,
  picture?: Texture,
): Mesh<SphereGeometry, MeshBasicMaterial> {
  const [top, foot] = [1, -1].map(
    (side) => (90 - clamp(elevation + (side * height) / 2, -90, 90)) * RAD_PER_DEG,
  );
  // It runs clockwise from `azimuth`, so that a picture reads the right way round from inside.
  const geometry = new SphereGeometry(
    distance,
    128,
    ROWS,
    (-90 - azimuth) * RAD_PER_DEG,
    -2 * Math.PI,
    top,
    foot - top,
  );
  const colors = new Float32Array(4 * geometry.attributes.position.count).fill(1);
  if (!picture) {
    for (let i = 3; i < colors.length; i += 4) {
      colors[i] = Math.sin(Math.PI * geometry.attributes.uv.getY(i >> 2)) ** 2;
    }
  }
  geometry.setAttribute("color", new BufferAttribute(colors, 4));
  const map = Object.assign(picture ?? wisps(seed), { wrapS: RepeatWrapping });
  map.repeat.x = repeat;
  return new Mesh(geometry, new MeshBasicMaterial({ map, vertexColors: true, transparent: true }));
}
