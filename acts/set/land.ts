import { noise } from "sky-director";
import { MathUtils, Mesh, MeshLambertMaterial, PlaneGeometry } from "three";

/** How far east and west the land reaches before it sinks into the sea. */
export const HALF_WIDTH_M = 330;
const FULL_HEIGHT_HALF_WIDTH_M = 170;
const DEPTH_M = 320;
const EDGE_Z_M = -62;
/** The land's edges lie under the shore. */
const SUNK_M = 0.3;

/** Metres into the forest, whose edge curves round the bay. shaders/common.glsl has it too. */
function metresInland(x: number, z: number): number {
  const curve = 0.0021 * x * x;
  const meander = 7 * Math.sin(0.045 * x + 0.6);
  return EDGE_Z_M - z + curve + meander;
}

/** The z that lies `depthM` into the forest. */
export const zInland = (x: number, depthM: number): number => metresInland(x, 0) - depthM;

export function heightAt(x: number, z: number): number {
  const depthM = metresInland(x, z);
  const bankM = 7 * MathUtils.smoothstep(depthM, 14, 70);
  const unevenness = 1 + 0.9 * noise(1, x / 170 + z / 400) + 0.5 * noise(2, x / 61 - z / 90);
  const hillsM = 26 * MathUtils.smoothstep(depthM, 70, 300) * unevenness;
  const taper = 1 - MathUtils.smoothstep(Math.abs(x), FULL_HEIGHT_HALF_WIDTH_M, HALF_WIDTH_M);
  return (bankM + hillsM) * taper - SUNK_M;
}

/** The forest's floor and the hills behind it. */
export function createLand(): Mesh {
  const geometry = new PlaneGeometry(2, 1, 60, 24).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    // From 0 at the forest's edge to 1 at the back. The square crowds the rows towards the edge.
    const back = (0.5 - position.getZ(i)) ** 2;
    const x = position.getX(i) * (HALF_WIDTH_M + 40 * back);
    const z = zInland(x, DEPTH_M * back);
    position.setXYZ(i, x, heightAt(x, z), z);
  }
  geometry.computeVertexNormals();
  const land = new Mesh(geometry, new MeshLambertMaterial({ color: "#1a1b14" }));
  land.name = "forest ground";
  return land;
}
