import { Matrix4, Vector2, Vector3, WebGLRenderTarget, type Camera, type Object3D } from "three";
import fragmentShader from "../../../shaders/cell/cloud-gauge.frag.glsl";
import { dot } from "../../model/math.js";
import { probeMoon, probeObject, type CellProbe, type View } from "../../model/probe.js";
import type { Vec3 } from "../../timeline/color.js";
import { screenMaterial } from "../painter.js";
import type { Rig } from "../rig.js";
import { lensOf } from "../view.js";
import { Placed } from "./placed.js";

/** `camera` in the sky space of `root`. */
export function viewOf(camera: Camera, root?: Object3D): View {
  camera.updateWorldMatrix(true, false);
  const skyFromView = (root?.matrixWorld.clone().invert() ?? new Matrix4()).multiply(
    camera.matrixWorld,
  );
  const [right, up, back] = [0, 1, 2].map((column) =>
    new Vector3().setFromMatrixColumn(skyFromView, column).normalize(),
  );
  const eye = new Vector3().setFromMatrixPosition(skyFromView).toArray();
  return {
    eye,
    right: right.toArray(),
    up: up.toArray(),
    forward: back.negate().toArray(),
    tangents: [1 / Math.abs(lensOf(camera, 0)), 1 / Math.abs(lensOf(camera, 1))],
  };
}

/**
 * The probe of a live sky. It reads the clouds that the camera sees, and gives centres in the
 * scene's own space.
 */
export function probeRig(rig: Rig): CellProbe[] {
  const { renderer, camera, root, evaluator, painter, guests } = rig.craft;
  const spot = new Vector2();
  const material = screenMaterial("Sky_cloudGauge", fragmentShader, {
    uniforms: { spot: { value: spot } },
  });
  const target = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  const pixel = new Uint8Array(4);

  function probe(): CellProbe[] {
    const view = viewOf(camera, root);
    function clouds(direction: Vec3): number | undefined {
      const ahead = dot(direction, view.forward);
      spot
        .set(
          dot(direction, view.right) / view.tangents[0],
          dot(direction, view.up) / view.tangents[1],
        )
        .divideScalar(ahead);
      if (ahead <= 0 || Math.max(Math.abs(spot.x), Math.abs(spot.y)) > 1) {
        return undefined;
      }
      painter.paint(material, target);
      renderer.readRenderTargetPixels(target, 0, 0, 1, 1, pixel);
      return pixel[0] / 255;
    }
    const context = { state: evaluator.states.at(rig.t), view, clouds };
    const placed = [...rig.parts, ...guests.parts].filter((part) => part instanceof Placed);
    const unplaced = evaluator.timeline.cell.filter(
      ({ name }) => !placed.some(({ object }) => object.name === name),
    );
    return [
      probeMoon(context),
      ...placed.map(({ object, bounds }) => probeObject(object, bounds, context)),
      ...unplaced.map((object) => probeObject(object, undefined, context)),
    ];
  }

  try {
    return rig.withFrame(probe).map((found) => ({
      ...found,
      centre: root.localToWorld(new Vector3(...found.centre)).toArray(),
    }));
  } finally {
    material.dispose();
    target.dispose();
  }
}
