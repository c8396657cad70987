import { Vector3 } from "three";
import { MOON_DISTANCE_M } from "../../model/cell.js";
import { smoothstep } from "../../model/math.js";
import { DERIVED } from "../../model/state.js";
import type { Act } from "../../timeline/acts.js";
import { CH } from "../../timeline/layout.js";
import { disposeMesh } from "../drawables.js";
import type { Part, RigContext } from "../part.js";
import { setBearing } from "../uniforms.js";
import type { CellAnchor } from "./anchor.js";
import { Globe } from "./globe.js";

const { moon, sunProxy } = CH.sky;
/** About the largest half float. */
const MAX_BRIGHTNESS = 60_000;
/** A moon that is dimmer than this also lets the stars through. */
const OPAQUE_FROM_BRIGHTNESS = 0.05;
/** The cosine beyond which the moon stands too near the pole to lean towards it. */
const AT_POLE = 0.9999;

const direction = new Vector3();
const north = new Vector3();
const toSun = new Vector3();

function mayShowMoon({ labels, tracks }: Act): boolean {
  const isKey = ["moon", "almanac"].includes(labels["key.source"]!);
  return (
    isKey || ["azimuth", "elevation", "brightness"].some((name) => tracks.has(`sky.moon.${name}`))
  );
}

export function createMoon({ backend, evaluator, shown }: RigContext, anchor: CellAnchor): Part {
  const { acts, place } = evaluator.timeline;
  const skyCellObject = {
    value: { takesFog: true, isCutByHorizon: true, maxBrightness: MAX_BRIGHTNESS },
  };
  const globe = new Globe(backend, {
    craterSeed: 0,
    uniforms: { ...anchor.uniforms, skyCellObject },
  });
  const { mesh } = globe;
  mesh.name = "Sky_moon";
  mesh.material.name = mesh.name;
  anchor.group.add(mesh);
  // A moon that comes later in the film is drawn once unseen, so that its act compiles no shader.
  let needsCompiling = acts.some(mayShowMoon);
  mesh.onAfterRender = () => {
    needsCompiling = false;
  };

  return {
    tick({ state: { values } }) {
      const azimuth = values[moon.azimuth];
      const elevation = values[moon.elevation];
      setBearing(direction, azimuth, elevation);
      // At a real place its north leans towards the pole, so it rolls as it crosses the sky.
      if (place) {
        setBearing(north, 0, place.latitude);
      }
      if (!place || Math.abs(north.dot(direction)) > AT_POLE) {
        setBearing(north, azimuth, elevation + 90);
      }
      globe.place(direction, north, MOON_DISTANCE_M, values[moon.radius]);
      globe.setPhase(
        values[moon.phase],
        setBearing(toSun, values[sunProxy.azimuth], values[sunProxy.elevation]),
      );

      mesh.material.emissive.fromArray(values, DERIVED.moonFace);
      mesh.material.opacity = shown.cell
        ? smoothstep(0, OPAQUE_FROM_BRIGHTNESS, values[moon.brightness])
        : 0;
      mesh.visible = needsCompiling || mesh.material.opacity > 0;
    },
    dispose: () => disposeMesh(mesh),
  };
}
