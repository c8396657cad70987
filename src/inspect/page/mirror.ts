import {
  Mesh,
  MeshStandardMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  Vector3,
  type Light,
  type Scene,
} from "three";
import { poseCamera } from "../../director/pose.js";
import { clamp } from "../../model/math.js";
import type { Bearing } from "../../model/report.js";
import { createPose } from "../../model/shot.js";
import { FAR_M, NEAR_M } from "../../server/page/loaded-project.js";
import type { GateProblem, Picture } from "../gates/gate.js";
import {
  checkMirror,
  measureDisagreement,
  measureMirroredDisc,
  type MirrorView,
} from "../gates/mirror.js";
import type { FrameReader } from "./frame-reader.js";
import { withField } from "./overrides.js";

const SIZE_PX = 48;
const FOV_DEG = 60;
/**
 * Above the horizon all round. Below it, the dome and the environment show different ground on
 * purpose.
 */
const BEARINGS: Bearing[] = [0, 90, 180, 270].map((azimuth) => ({ azimuth, elevation: 36 }));
/** The view of the sun is so many of its radii high, within these limits. */
const SUN_VIEW = { radii: 4, minDeg: 6, maxDeg: 120 };

const camera = new PerspectiveCamera(FOV_DEG, 1, NEAR_M, FAR_M);
/** It fills the widest view. */
const mirror = new Mesh(
  new PlaneGeometry(20, 20),
  new MeshStandardMaterial({ metalness: 1, roughness: 0, fog: false }),
);
mirror.position.z = -1;
mirror.layers.enableAll();

function flip({ width, height, data }: Picture, axis: "x" | "y"): Picture {
  const flipped = new Float32Array(data.length);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const from = axis === "x" ? y * width + (width - 1 - x) : (height - 1 - y) * width + x;
      flipped.set(data.subarray(4 * from, 4 * from + 4), 4 * (y * width + x));
    }
  }
  return { width, height, data: flipped };
}

function findLights(scene: Scene): Light[] {
  return scene.getObjectsByProperty("isLight", true) as Light[];
}

/**
 * Compares the sky with its reflection in a flat mirror. All that is not sky must be out of the
 * way.
 */
export function inspectMirror(
  reader: FrameReader,
  t: number,
): { disagreement: number; problems: GateProblem[] } {
  const { scene, Sky, camera: mainCamera } = reader.project;
  const position = mainCamera.getWorldPosition(new Vector3()).toArray();
  const lights = findLights(scene);
  camera.layers.mask = mainCamera.layers.mask;

  function drawSky({ azimuth, elevation }: Bearing, fov: number): Picture {
    poseCamera(camera, { ...createPose(), position, azimuth, elevation, fov }, Sky.root);
    return reader.fromCamera(camera, SIZE_PX);
  }

  /**
   * The camera turns its back on the bearing. The lights are out, so that they leave no highlight.
   */
  function drawReflection({ azimuth, elevation }: Bearing, fov: number): Picture {
    const opposite = { azimuth: azimuth + 180, elevation: -elevation };
    scene.add(camera.add(mirror));
    const picture = withField(lights, "intensity", 0, () => drawSky(opposite, fov));
    camera.remove(mirror).removeFromParent();
    return flip(picture, "x");
  }

  function drawBoth(bearing: Bearing, fov: number): MirrorView {
    return { sky: drawSky(bearing, fov), mirror: drawReflection(bearing, fov) };
  }

  function measureDisc(): number {
    const { sunProxy } = Sky.report(t).sky;
    const radiusDeg = Sky.channel("sky.disc.radius", t) as number;
    const fov = clamp(SUN_VIEW.radii * radiusDeg, SUN_VIEW.minDeg, SUN_VIEW.maxDeg);
    // With the horizon in view, the two grounds would be compared.
    if (sunProxy.elevation <= fov / 2) {
      return 0;
    }
    return measureMirroredDisc(drawBoth(sunProxy, fov), (SIZE_PX * radiusDeg) / fov);
  }

  const views = BEARINGS.map((bearing) => drawBoth(bearing, FOV_DEG));

  function disagreementUpsideDown(): number {
    const upsideDown = BEARINGS.map(({ azimuth, elevation }, i) => ({
      sky: views[i].sky,
      mirror: flip(drawReflection({ azimuth, elevation: -elevation }, FOV_DEG), "y"),
    }));
    return measureDisagreement(upsideDown);
  }

  const disagreement = measureDisagreement(views);
  return {
    disagreement,
    problems: checkMirror({ views, disagreement, disagreementUpsideDown, disc: measureDisc() }),
  };
}
