import { Matrix4, UnsignedByteType, Vector2, Vector3, type Camera, type Object3D } from "three";
import fragmentShader from "../../../shaders/cell/cloud-probe.frag.glsl";
import { FullscreenPass } from "../../backend/fullscreen-pass.js";
import { dot } from "../../model/math.js";
import {
  probeMoon,
  probeObject,
  type CellProbe,
  type ProbeContext,
  type View,
} from "../../model/probe.js";
import type { Vec3 } from "../../timeline/color.js";
import { skyProjectionScale } from "../camera.js";
import type { Rig } from "../rig.js";
import { PlacedObject } from "./placed-object.js";

/** `camera` in the sky space of `root`. */
export function viewOf(camera: Camera, root?: Object3D): View {
  camera.updateWorldMatrix(true, false);
  const skyFromWorld = root?.matrixWorld.clone().invert() ?? new Matrix4();
  const skyFromView = skyFromWorld.multiply(camera.matrixWorld);
  const [right, up, back] = [0, 1, 2].map((column) =>
    new Vector3().setFromMatrixColumn(skyFromView, column).normalize(),
  );
  return {
    eye: new Vector3().setFromMatrixPosition(skyFromView).toArray(),
    right: right.toArray(),
    up: up.toArray(),
    forward: back.negate().toArray(),
    tangents: [
      1 / Math.abs(skyProjectionScale(camera, "x")),
      1 / Math.abs(skyProjectionScale(camera, "y")),
    ],
  };
}

/** Where a direction falls in a view, from -1 to 1 each way. Undefined if it is outside. */
function clipOf(view: View, direction: Vec3): Vector2 | undefined {
  const ahead = dot(direction, view.forward);
  const x = dot(direction, view.right) / view.tangents[0] / ahead;
  const y = dot(direction, view.up) / view.tangents[1] / ahead;
  return ahead > 0 && Math.max(Math.abs(x), Math.abs(y)) <= 1 ? new Vector2(x, y) : undefined;
}

/**
 * The moon, the objects that are drawn, and then the timeline's entries that still wait for a mesh.
 */
function probeAll(rig: Rig, context: ProbeContext): CellProbe[] {
  const placed = [...rig.parts, ...rig.hostParts.parts].filter(
    (part) => part instanceof PlacedObject,
  );
  const placedNames = new Set(placed.map(({ object }) => object.name));
  const waiting = rig.context.evaluator.timeline.cell.filter(({ name }) => !placedNames.has(name));
  return [
    probeMoon(context),
    ...placed.map(({ object, bounds }) => probeObject(object, bounds, context)),
    ...waiting.map((object) => probeObject(object, undefined, context)),
  ];
}

/**
 * The probe of a live sky. It reads the clouds that the camera sees, and gives centres in the
 * scene's own space.
 */
export function probeRig(rig: Rig): CellProbe[] {
  const { backend, camera, root, evaluator, shown } = rig.context;
  const uniforms = { clip: { value: new Vector2() } };
  const pass = new FullscreenPass(backend, { name: "Sky_cloudProbe", fragmentShader, uniforms });
  const target = backend.createTarget(1, 1, { type: UnsignedByteType });

  function cloudTransmittance(view: View, direction: Vec3): number | undefined {
    const clip = clipOf(view, direction);
    if (!clip) {
      return undefined;
    }
    const pixel = new Uint8Array(4);
    uniforms.clip.value = clip;
    pass.draw(target);
    backend.readPixels(target, pixel);
    return pixel[0] / 255;
  }

  try {
    const probes = rig.withFrame(() => {
      const view = viewOf(camera, root);
      return probeAll(rig, {
        state: evaluator.states.at(rig.t),
        view,
        shown,
        clouds: (direction) => cloudTransmittance(view, direction),
      });
    });
    return probes.map((probe) => ({
      ...probe,
      centre: root.localToWorld(new Vector3(...probe.centre)).toArray(),
    }));
  } finally {
    pass.dispose();
    target.dispose();
  }
}
