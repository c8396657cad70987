import { OneFactor, type Camera, type CubeCamera, type Object3D, type Texture } from "three";
import fragmentShader from "../../../shaders/cell/panorama.frag.glsl";
import { VIEW_MODES } from "../../../shaders/lib/frame-layout.js";
import type { Target } from "../../backend/backend.js";
import { FullscreenPass } from "../../backend/fullscreen-pass.js";
import { clamp } from "../../model/math.js";
import { writeCamera } from "../camera.js";
import { BLEND_OVER } from "../drawables.js";
import type { Part, RigContext } from "../part.js";
import type { CellAnchor } from "./anchor.js";

/** The width of the cube's faces. The least is for a panorama that will be looked at. */
const MIN_PICTURE_SIZE = 256;
const MAX_SIZE = 2048;

/**
 * Puts the cell in panoramas. Triangles cannot be drawn on one, so they are drawn on a cube first.
 */
export function createCellPanorama(context: RigContext, { group, uniforms }: CellAnchor): Part {
  const { backend, frame } = context;
  const cellCube = { value: null as Texture | null };
  const pass = new FullscreenPass(backend, {
    name: "Sky_cellPanorama",
    fragmentShader,
    uniforms: { cellCube },
    ...BLEND_OVER,
    blendSrc: OneFactor,
  });
  let cubeCamera: CubeCamera | undefined;

  function cubeCameraOfSize(size: number): CubeCamera {
    if (cubeCamera?.renderTarget.width === size) {
      return cubeCamera;
    }
    cubeCamera?.renderTarget.dispose();
    cubeCamera = backend.createCubeCamera(size);
    cubeCamera.matrixAutoUpdate = false;
    return cubeCamera;
  }

  function drawCube(cube: CubeCamera, leftOut: Object3D[]): void {
    const target = cube.renderTarget;
    cube.matrix.copy(group.matrixWorld);
    cube.updateMatrixWorld(true);
    frame.push();
    uniforms.skyCellIsInCube.value = true;
    for (const object of leftOut) {
      object.visible = false;
    }
    try {
      for (const [face, camera] of (cube.children as Camera[]).entries()) {
        writeCamera(context, camera, target);
        backend.clear(target, face);
        backend.draw(group, target, camera, face);
      }
    } finally {
      for (const object of leftOut) {
        object.visible = true;
      }
      uniforms.skyCellIsInCube.value = false;
      frame.pop();
    }
  }

  return {
    drawPanorama(panorama: Target) {
      const isPicture = frame.camera.mode !== VIEW_MODES.environment;
      const visible = group.children.filter((object) => object.visible);
      // The moon and the discs are the key's own highlight, and so are kept out of the environment.
      const leftOut = isPicture
        ? []
        : visible.filter((object) => object.userData.reflected !== true);
      if (leftOut.length === visible.length) {
        return;
      }

      const size = clamp(Math.ceil(panorama.width / 4), isPicture ? MIN_PICTURE_SIZE : 1, MAX_SIZE);
      const cube = cubeCameraOfSize(size);
      drawCube(cube, leftOut);
      cellCube.value = cube.renderTarget.texture;
      pass.draw(panorama);
    },
    dispose() {
      cubeCamera?.renderTarget.dispose();
      pass.dispose();
    },
  };
}
