import { CircleGeometry, Mesh, MeshStandardMaterial, SphereGeometry, Vector3 } from "three";

/** Ground to the horizon, a mirror ball and a rough one: the same on both sides of a comparison. */
export function addProps(scene) {
  scene.add(
    new Mesh(
      new CircleGeometry(20_000, 48).rotateX(-Math.PI / 2),
      new MeshStandardMaterial({ color: "#595959" }),
    ),
  );
  for (const [x, surface] of [
    [-1.6, { metalness: 1, roughness: 0 }],
    [1.6, { color: "#767676" }],
  ]) {
    scene.add(
      new Mesh(
        new SphereGeometry(0.8, 64, 32).translate(x, 0.8, 0),
        new MeshStandardMaterial(surface),
      ),
    );
  }
}

/** The sun climbs as the frames go by, so that no side can keep its last sky. */
export const MOVING_SUN = {
  azimuth: 290,
  elevation: [
    { t: 0, value: 20 },
    { t: 92, value: 66 },
  ],
  shadows: false,
};

export const sunAt = (frame, out = new Vector3()) =>
  out.setFromSphericalCoords(
    1,
    ((70 - frame / 48) * Math.PI) / 180,
    ((180 - MOVING_SUN.azimuth) * Math.PI) / 180,
  );
