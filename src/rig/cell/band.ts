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

const TEXTURE_WIDTH = 512;
const TEXTURE_HEIGHT = 128;
const MESH_COLUMNS = 128;
const MESH_ROWS = 24;

/** Value noise in [0, 1] that tiles, with `columns` by `rows` cells. */
function valueNoise(seed: number, u: number, v: number, columns: number, rows: number): number {
  const x = Math.floor(u * columns);
  const y = Math.floor(v * rows);
  const across = smoothstep(x, x + 1, u * columns);
  const alongRow = (row: number): number =>
    lerp(
      hash01(seed, x % columns, row % rows),
      hash01(seed, (x + 1) % columns, row % rows),
      across,
    );
  return lerp(alongRow(y), alongRow(y + 1), smoothstep(y, y + 1, v * rows));
}

/** From 0 to 1: long streaks, which a broad noise bends up and down. */
function wispOpacity(seed: number, u: number, v: number): number {
  const BEND = { depth: 0.22, columns: 7, rows: 2 };
  const FIRST_OCTAVE = { columns: 5, rows: 4 };
  const OCTAVES = 5;
  const PERSISTENCE = 0.56;
  const CLEAR_BELOW = 0.95;
  const OPAQUE_ABOVE = 1.75;
  const bentV = v + BEND.depth * valueNoise(seed, u, v, BEND.columns, BEND.rows);
  let density = 0;
  for (let octave = 0; octave < OCTAVES; octave++) {
    const noise = valueNoise(
      seed + 1 + octave,
      u,
      bentV,
      FIRST_OCTAVE.columns << octave,
      FIRST_OCTAVE.rows << octave,
    );
    density += PERSISTENCE ** octave * noise;
  }
  return smoothstep(CLEAR_BELOW, OPAQUE_ABOVE, density);
}

/** Thin white cloud. */
function createWisps(seed: number): DataTexture {
  const data = new Uint8Array(TEXTURE_WIDTH * TEXTURE_HEIGHT * 4).fill(255);
  for (let i = 0; i < TEXTURE_WIDTH * TEXTURE_HEIGHT; i++) {
    const u = (i % TEXTURE_WIDTH) / TEXTURE_WIDTH;
    const v = Math.floor(i / TEXTURE_WIDTH) / TEXTURE_HEIGHT;
    data[4 * i + 3] = 255 * wispOpacity(seed, u, v);
  }
  return Object.assign(new DataTexture(data, TEXTURE_WIDTH, TEXTURE_HEIGHT), {
    generateMipmaps: true,
    minFilter: LinearMipmapLinearFilter,
    magFilter: LinearFilter,
    needsUpdate: true,
  });
}

/**
 * A zone of a sphere round the eye. A picture keeps its own edges, and the built-in cloud fades out
 * at the foot and the top.
 */
export function createBand(
  { elevation, height, distance, repeat, azimuth }: CellObject,
  seed: number,
  picture?: Texture,
): Mesh<SphereGeometry, MeshBasicMaterial> {
  const fromZenithRad = (elevationDeg: number): number =>
    (90 - clamp(elevationDeg, -90, 90)) * RAD_PER_DEG;
  const top = fromZenithRad(elevation + height / 2);
  const foot = fromZenithRad(elevation - height / 2);
  // It runs clockwise from `azimuth`, so that a picture reads the right way round from inside.
  const start = (-90 - azimuth) * RAD_PER_DEG;
  const geometry = new SphereGeometry(
    distance,
    MESH_COLUMNS,
    MESH_ROWS,
    start,
    -2 * Math.PI,
    top,
    foot - top,
  );

  const { uv } = geometry.attributes;
  const colors = new BufferAttribute(new Float32Array(4 * uv.count).fill(1), 4);
  if (!picture) {
    for (let i = 0; i < uv.count; i++) {
      colors.setW(i, Math.sin(Math.PI * uv.getY(i)) ** 2);
    }
  }
  geometry.setAttribute("color", colors);

  const map = picture ?? createWisps(seed);
  map.wrapS = RepeatWrapping;
  map.repeat.x = repeat;
  return new Mesh(geometry, new MeshBasicMaterial({ map, vertexColors: true, transparent: true }));
}
