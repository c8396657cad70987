import { Vector3 } from "three";
import { MOON_DISTANCE_M } from "../../model/cell.js";
import { directionOf, smoothstep } from "../../model/math.js";
import { DERIVED } from "../../model/state.js";
import type { Act } from "../../timeline/acts.js";
import type { Vec3 } from "../../timeline/color.js";
import { CH } from "../../timeline/layout.js";
import type { Part, Stagecraft } from "../part.js";
import type { Anchor } from "./anchor.js";
import { Globe } from "./globe.js";

const { moon, sunProxy } = CH.sky;
const bearing: Vec3 = [0, 0, 0];
const [direction, north, sun] = [new Vector3(), new Vector3(), new Vector3()];

const mayShowMoon = ({ labels, tracks }: Act): boolean =>
  ["moon", "almanac"].includes(labels["key.source"]!) ||
  ["azimuth", "elevation", "brightness"].some((name) => tracks.has(`sky.moon.${name}`));

export function createMoon({ evaluator, shown }: Stagecraft, anchor: Anchor): Part {
  const { acts, place } = evaluator.timeline;
  const globe = new Globe({
    seed: 0,
    uniforms: {
      ...anchor.uniforms,
      cellTakesAir: { value: 1 },
      cellIsCut: { value: 1 },
      cellMaxBrightness: { value: 60_000 },
    },
  });
  const { mesh } = globe;
  mesh.name = mesh.material.name = "Sky_moon";
  anchor.group.add(mesh);
  // A moon that comes later in the film is drawn once unseen, so that its act compiles no shader.
  let needsCompiling = acts.some(mayShowMoon);
  mesh.onAfterRender = () => void (needsCompiling = false);

  return {
    tick({ state: { values } }) {
      direction.fromArray(directionOf(values[moon.azimuth], values[moon.elevation], bearing));
      // At a real place its north leans towards the pole, so it rolls as it crosses the sky.
      north.fromArray(directionOf(0, place?.latitude ?? 0, bearing));
      if (!place || Math.abs(north.dot(direction)) > 0.9999) {
        north.fromArray(directionOf(values[moon.azimuth], values[moon.elevation] + 90, bearing));
      }
      globe.place(direction, north, MOON_DISTANCE_M, values[moon.radius]);
      globe.shine(
        values[moon.phase],
        sun.fromArray(directionOf(values[sunProxy.azimuth], values[sunProxy.elevation], bearing)),
      );
      mesh.material.emissive.fromArray(values, DERIVED.moonFace);
      mesh.material.opacity = shown.cell ? smoothstep(0, 0.05, values[moon.brightness]) : 0;
      mesh.visible = needsCompiling || mesh.material.opacity > 0;
    },
    dispose: () => globe.dispose(),
  };
}
