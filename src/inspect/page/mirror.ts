import {
  Mesh,
  MeshStandardMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  Vector3,
  type Light,
  type Object3D,
} from "three";
import { poseCamera } from "../../director/pose.js";
import { clamp } from "../../model/math.js";
import type { Bearing } from "../../model/report.js";
import { createPose } from "../../model/shot.js";
import type { Picture, Verdict } from "../gates/gate.js";
import {
  judgeMirror,
  measureDisagreement,
  measureMirroredDisc,
  type MirrorView,
} from "../gates/mirror.js";
import { withField } from "./drawables.js";
import type { Darkroom } from "./darkroom.js";

const SIDE = 48;
const FOV = 60;
/**
 * Above the horizon all round. Below it, the dome and the environment show different ground on
 * purpose.
 */
const BEARINGS: Bearing[] = [0, 90, 180, 270].map((azimuth) => ({ azimuth, elevation: 36 }));

const camera = new PerspectiveCamera(FOV, 1, 0.1, 50_000);
const pane = new Mesh(
  new PlaneGeometry(20, 20),
  new MeshStandardMaterial({ metalness: 1, roughness: 0, fog: false }),
);
pane.position.z = -1;
pane.layers.enableAll();

function flipped({ width, height, data }: Picture, axis: "x" | "y"): Picture {
  const from = (x: number, y: number): number =>
    axis === "x" ? y * width + width - 1 - x : (height - 1 - y) * width + x;
  return {
    width,
    height,
    data: data.map(
      (_, i) => data[4 * from((i >> 2) % width, Math.floor((i >> 2) / width)) + (i & 3)],
    ),
  };
}

/**
 * Compares the sky with its reflection in a flat mirror. All that is not sky must be out of the
 * way.
 */
export function inspectMirror(
  darkroom: Darkroom,
  t: number,
): { disagreement: number; verdicts: Verdict[] } {
  const { scene, Sky, camera: main } = darkroom.project;
  const position = main.getWorldPosition(new Vector3()).toArray();
  const lights: Light[] = [];
  scene.traverse(
    (object: Object3D) => (object as Partial<Light>).isLight && lights.push(object as Light),
  );
  camera.layers.mask = main.layers.mask;

  function look({ azimuth, elevation }: Bearing, fov: number): Picture {
    poseCamera(camera, { ...createPose(), position, azimuth, elevation, fov }, Sky.root);
    return darkroom.probe(camera, SIDE);
  }

  /**
   * The camera turns its back on the bearing and faces the pane, with the lights out so that they
   * leave no highlight.
   */
  function reflect({ azimuth, elevation }: Bearing, fov: number): Picture {
    scene.add(camera.add(pane));
    const seen = withField(lights, "intensity", 0, () =>
      look({ azimuth: azimuth + 180, elevation: -elevation }, fov),
    );
    camera.remove(pane).removeFromParent();
    return flipped(seen, "x");
  }

  const viewOf = (bearing: Bearing, fov: number): MirrorView => ({
    sky: look(bearing, fov),
    mirror: reflect(bearing, fov),
  });
  const views = BEARINGS.map((bearing) => viewOf(bearing, FOV));
  const disagreement = measureDisagreement(views);
  const disagreementUpsideDown = (): number =>
    measureDisagreement(
      BEARINGS.map(({ azimuth, elevation }, i) => ({
        sky: views[i].sky,
        mirror: flipped(reflect({ azimuth, elevation: -elevation }, FOV), "y"),
      })),
    );

  const { sunProxy } = Sky.report(t).sky;
  const radius = Sky.channel("sky.disc.radius", t) as number;
  const fov = clamp(4 * radius, 6, 120);
  // Where the horizon is in view, the two grounds would be compared.
  const isSunUp = sunProxy.elevation > fov / 2;
  const disc = isSunUp ? measureMirroredDisc(viewOf(sunProxy, fov), (SIDE * radius) / fov) : 0;
  return {
    disagreement,
    verdicts: judgeMirror({ views, disagreement, disagreementUpsideDown, disc }),
  };
}
