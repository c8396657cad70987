import { Vector2, Vector3, type Texture } from "three";
import { alongArc, valueOf, type CellObjectReport } from "../../model/cell.js";
import { directionOf, wrap } from "../../model/math.js";
import type { SkyState } from "../../model/state.js";
import type { CellObject } from "../../timeline/cell.js";
import type { Vec3 } from "../../timeline/color.js";
import { CH } from "../../timeline/layout.js";
import { disposeMesh } from "../drawables.js";
import type { RigContext } from "../part.js";
import { setBearing } from "../uniforms.js";
import type { CellAnchor } from "./anchor.js";
import { Globe } from "./globe.js";
import { PlacedObject } from "./placed-object.js";

const { sunProxy } = CH.sky;

const point: Vec3 = [0, 0, 0];
const direction = new Vector3();
const north = new Vector3();
const toSun = new Vector3();

/** A disc or a sphere. */
export class PlacedGlobe extends PlacedObject {
  readonly #globe: Globe;
  readonly #picture: Texture | undefined;
  readonly #scroll = new Vector2();

  constructor(
    context: RigContext,
    anchor: CellAnchor,
    object: CellObject,
    seed: number,
    picture?: Texture,
  ) {
    super(context, anchor, object);
    const isFlat = object.body === "disc";
    this.#picture = picture;
    this.#globe = new Globe(context.backend, {
      isFlat,
      picture,
      craterSeed: isFlat || picture ? undefined : seed,
      uniforms: { ...this.uniforms, scroll: { value: this.#scroll } },
    });
    this.group.add(this.#globe.mesh);
  }

  protected update(report: CellObjectReport, opacity: number, state: SkyState): void {
    const { object } = this;
    const { azimuth, elevation, tracks } = object;
    const globe = this.#globe;
    direction.fromArray(alongArc(directionOf(azimuth, elevation, point), object, report, azimuth));
    north.fromArray(alongArc(directionOf(azimuth, elevation + 90, point), object, report, azimuth));
    setBearing(toSun, state.values[sunProxy.azimuth], state.values[sunProxy.elevation]);
    const phase = tracks.phase
      ? valueOf(tracks.phase, state)
      : direction.angleTo(toSun) / (2 * Math.PI);
    globe.place(direction, north, object.distance, valueOf(tracks.radius, state));
    globe.setPhase(phase, toSun);
    globe.mesh.material.emissive.copy(this.tint).multiplyScalar(report.luminosity);
    globe.mesh.material.opacity = opacity;
    this.#scroll.set(wrap(report.textureOffset[0], 1), wrap(report.textureOffset[1], 1));
  }

  override dispose(): void {
    super.dispose();
    disposeMesh(this.#globe.mesh);
    this.#picture?.dispose();
  }
}
