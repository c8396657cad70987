import { Color, Group, type IUniform } from "three";
import { clockOf, readCellObject, type CellObjectReport } from "../../model/cell.js";
import type { Bounds } from "../../model/probe.js";
import type { SkyState } from "../../model/state.js";
import type { CellObject } from "../../timeline/cell.js";
import type { Vec3 } from "../../timeline/color.js";
import type { Moment, Part, RigContext } from "../part.js";
import type { CellAnchor } from "./anchor.js";

const rgb: Vec3 = [0, 0, 0];

/** One of the cell's objects, on the anchor. */
export abstract class PlacedObject implements Part {
  readonly object: CellObject;
  /**
   * A mesh's box, as authored but with Y up. A body has none, nor has a mesh with nothing to draw.
   */
  bounds: Bounds | undefined;
  protected readonly group = new Group();
  protected readonly tint = new Color();
  /** Those of shaders/cell/occlusion.glsl. */
  protected readonly uniforms: Record<string, IUniform>;
  readonly #settings: { takesFog: boolean; isCutByHorizon: boolean; maxBrightness: number };
  readonly #shown: RigContext["shown"];
  #report: CellObjectReport | undefined;
  /** It is drawn once, unseen if need be, so that the opening of its window compiles no shader. */
  #needsCompiling = true;

  constructor(context: RigContext, anchor: CellAnchor, object: CellObject) {
    this.object = object;
    this.#shown = context.shown;
    this.#settings = { takesFog: object.fog, isCutByHorizon: object.horizon, maxBrightness: 1 };
    this.uniforms = { ...anchor.uniforms, skyCellObject: { value: this.#settings } };
    this.group.name = `Sky_${object.name}`;
    this.group.userData.reflected = object.reflected;
    anchor.group.add(this.group);
  }

  tick({ state }: Moment): void {
    const report = readCellObject(this.object, state, this.#report);
    const { color } = this.object.tracks;
    const opacity = report.visible && this.#shown.cell ? report.opacity : 0;
    color.writeAt(clockOf(color, state), rgb);
    this.tint.fromArray(rgb);
    this.#report = report;
    this.#settings.maxBrightness = report.maxBrightness;
    this.group.visible = this.#needsCompiling || opacity > 0;
    this.update(report, opacity, state);
  }

  beforeDraw(): void {
    this.#needsCompiling = false;
  }

  dispose(): void {
    this.group.removeFromParent();
  }

  protected abstract update(report: CellObjectReport, opacity: number, state: SkyState): void;
}
