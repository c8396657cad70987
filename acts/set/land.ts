import { noise } from "sky-director";
import { MathUtils, Mesh, MeshLambertMaterial, PlaneGeometry } from "three";

/** Metres into the forest, whose edge curves round the bay. shaders/story.glsl has its twin. */
export const inland = (x: number, z: number): number =>
  -62 - z + 0.0021 * x * x + 7 * Math.sin(0.045 * x + 0.6);

/** The z that lies `depth` metres into the forest. */
export const zInland = (x: number, depth: number): number => inland(x, 0) - depth;

/** How far east and west the land reaches before it sinks into the sea. */
export const HALF_WIDTH_M = 330;

export function heightAt(x: number, z: number): number {
  const depth = inland(x, z);
  const hills = 1 + 0.9 * noise(1, x / 170 + z / 400) + 0.5 * noise(2, x / 61 - z / 90);
  const rise =
    7 * MathUtils.smoothstep(depth, 14, 70) + 26 * MathUtils.smoothstep(depth, 70, 300) * hills;
  return rise * (1 - MathUtils.smoothstep(Math.abs(x), 170, HALF_WIDTH_M)) - 0.3;
}

/** The forest's floor and the hills behind it. */
export function createLand(): Mesh {
  const geometry = new PlaneGeometry(2, 1, 60, 24).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    const back = (0.5 - position.getZ(i)) ** 2;
    const x = position.getX(i) * (HALF_WIDTH_M + 40 * back);
    const z = zInland(x, 320 * back);
    position.setXYZ(i, x, heightAt(x, z), z);
  }
  geometry.computeVertexNormals();
  return Object.assign(new Mesh(geometry, new MeshLambertMaterial({ color: "#1a1b14" })), {
    name: "forest ground",
  });
}
