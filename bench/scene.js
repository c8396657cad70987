import { CircleGeometry, MathUtils, Mesh, MeshStandardMaterial, SphereGeometry } from "three";
import { DURATION_S, FPS } from "./timelines.js";

const GROUND_RADIUS_M = 20_000;
const BALL_RADIUS_M = 0.8;

const SUN_AZIMUTH_DEG = 290;
const SUN_START_DEG = 20;
const SUN_CLIMB_DEG_PER_S = 0.5;

function createBall(x, surface) {
  const geometry = new SphereGeometry(BALL_RADIUS_M, 64, 32).translate(x, BALL_RADIUS_M, 0);
  return new Mesh(geometry, new MeshStandardMaterial(surface));
}

/** Ground to the horizon, a mirror ball and a rough one: the same on both sides of a comparison. */
export function addGroundAndBalls(scene) {
  const disc = new CircleGeometry(GROUND_RADIUS_M, 48).rotateX(-Math.PI / 2);
  scene.add(
    new Mesh(disc, new MeshStandardMaterial({ color: "#595959" })),
    createBall(-1.6, { metalness: 1, roughness: 0 }),
    createBall(1.6, { color: "#767676" }),
  );
}

const sunElevationDeg = (t) => SUN_START_DEG + SUN_CLIMB_DEG_PER_S * t;

/** An act's `key`. The sun climbs, so that no side can keep its last sky. No side casts shadows. */
export const MOVING_SUN = {
  azimuth: SUN_AZIMUTH_DEG,
  elevation: [0, DURATION_S].map((t) => ({ t, value: sunElevationDeg(t) })),
  shadows: false,
};

/** The same sun for a peer: writes its direction at `frame` into `out`. */
export function sunDirectionAt(frame, out) {
  const polar = MathUtils.degToRad(90 - sunElevationDeg(frame / FPS));
  const fromSouth = MathUtils.degToRad(180 - SUN_AZIMUTH_DEG);
  return out.setFromSphericalCoords(1, polar, fromSouth);
}
