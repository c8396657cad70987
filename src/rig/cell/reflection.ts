import {
  Color,
  CubeCamera,
  HalfFloatType,
  OneFactor,
  WebGLCubeRenderTarget,
  type Camera,
  type Object3D,
  type WebGLRenderTarget,
} from "three";
import fragmentShader from "../../../shaders/cell/reflection.frag.glsl";
import { clamp } from "../../model/math.js";
import { slotOf } from "../frame.js";
import { screenMaterial } from "../painter.js";
import type { Part, Stagecraft } from "../part.js";
import { keepView, VIEW_LENGTH, writeView } from "../view.js";
import { OVER, type Anchor } from "./anchor.js";

const IN_PANORAMA = slotOf("skyInPanorama");

const isReflected = (object: Object3D): boolean =>
  object.visible && object.userData.reflected === true;

/**
 * Puts the cell in panoramas. Triangles cannot be drawn on one, so they are drawn on a cube first.
 */
export function createReflection(
  { renderer, root, frame, painter }: Stagecraft,
  anchor: Anchor,
): Part {
  const { group, uniforms } = anchor;
  const material = screenMaterial("Sky_cellPanorama", fragmentShader, {
    ...OVER,
    blendSrc: OneFactor,
    uniforms: { cell: { value: null } },
  });
  const view = new Float32Array(VIEW_LENGTH);
  const hostClear = new Color();
  const wasVisible: boolean[] = [];
  let eye: CubeCamera | undefined;

  function eyeFor(size: number): CubeCamera {
    if (eye?.renderTarget.width === size) {
      return eye;
    }
    eye?.renderTarget.dispose();
    eye = new CubeCamera(
      1,
      10,
      new WebGLCubeRenderTarget(size, { type: HalfFloatType, generateMipmaps: false }),
    );
    eye.coordinateSystem = renderer.coordinateSystem;
    eye.updateCoordinateSystem();
    eye.matrixAutoUpdate = false;
    return eye;
  }

  function drawCube(cube: CubeCamera): void {
    cube.matrix.copy(group.matrixWorld);
    cube.updateMatrixWorld(true);
    for (let face = 0; face < 6; face++) {
      const camera = cube.children[face] as Camera;
      renderer.setRenderTarget(cube.renderTarget, face);
      renderer.state.buffers.color.setMask(true);
      renderer.state.buffers.depth.setMask(true);
      renderer.clear();
      writeView(frame, root, camera, renderer);
      renderer.render(group, camera);
    }
  }

  return {
    paintPanorama(panorama: WebGLRenderTarget) {
      const { children } = group;
      // The moon and the discs are the key's own highlight, and belong only in a picture.
      const isPicture = frame.data[IN_PANORAMA] === 2;
      if (!(isPicture ? children.some((child) => child.visible) : children.some(isReflected))) {
        return;
      }
      const cube = eyeFor(clamp(Math.ceil(panorama.width / 4), isPicture ? 256 : 1, 2048));
      const hostAlpha = renderer.getClearAlpha();
      renderer.getClearColor(hostClear);
      keepView(frame, view);
      for (let i = 0; i < children.length; i++) {
        wasVisible[i] = children[i].visible;
        if (!isPicture) {
          children[i].visible = isReflected(children[i]);
        }
      }
      try {
        uniforms.cellInCube.value = 1;
        renderer.setClearColor(0, 0);
        painter.borrow(drawCube, cube);
      } finally {
        uniforms.cellInCube.value = 0;
        renderer.setClearColor(hostClear, hostAlpha);
        frame.data.set(view);
        for (let i = 0; i < children.length; i++) {
          children[i].visible = wasVisible[i];
        }
      }
      material.uniforms.cell.value = cube.renderTarget.texture;
      painter.paint(material, panorama);
    },
    dispose() {
      eye?.renderTarget.dispose();
      material.dispose();
    },
  };
}
