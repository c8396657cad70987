import {
  BufferAttribute,
  BufferGeometry,
  CustomBlending,
  DoubleSide,
  Mesh,
  OneFactor,
} from "three";
import { VIEW_MODES } from "../../../shaders/lib/frame-layout.js";
import fragmentShader from "../../../shaders/sky/stars.frag.glsl";
import vertexShader from "../../../shaders/sky/stars.vert.glsl";
import { BACKDROP_ORDER, placedByShader } from "../drawables.js";
import type { Part, RigContext } from "../part.js";
import type { NightSky } from "./night-sky.js";
import { starField, type StarField } from "./star-field.js";

const CORNERS = 4;
const QUAD_INDICES = [0, 1, 2, 2, 1, 3];
const ONE_DARK_STAR: StarField = { directions: [1, 0, 0], lights: [0, 0, 0, 0] };

/** The first `count` items of `values`, each repeated for the corners of its quad. */
function perCorner(values: number[], itemSize: number, count: number): BufferAttribute {
  const floatsPerQuad = CORNERS * itemSize;
  const array = new Float32Array(count * floatsPerQuad);
  for (let i = 0; i < array.length; i++) {
    array[i] = values[Math.floor(i / floatsPerQuad) * itemSize + (i % itemSize)];
  }
  return new BufferAttribute(array, itemSize);
}

function createQuads({ directions, lights }: StarField, maxStars: number): BufferGeometry {
  const count = Math.min(maxStars, directions.length / 3);
  const indices = new Uint32Array(count * QUAD_INDICES.length);
  for (let i = 0; i < indices.length; i++) {
    indices[i] =
      CORNERS * Math.floor(i / QUAD_INDICES.length) + QUAD_INDICES[i % QUAD_INDICES.length];
  }
  return new BufferGeometry()
    .setAttribute("position", perCorner(directions, 3, count))
    .setAttribute("light", perCorner(lights, 4, count))
    .setIndex(new BufferAttribute(indices, 1));
}

/** The stars, each a small blur. */
export function createStars({ backend, root, frame, quality }: RigContext, night: NightSky): Part {
  const material = backend.createMaterial({
    name: "Sky_stars",
    vertexShader,
    fragmentShader,
    uniforms: night.uniforms,
    side: DoubleSide,
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: OneFactor,
    depthTest: false,
    depthWrite: false,
    allowOverride: false,
  });
  // This is drawn until night falls, so that the shader is ready.
  const placeholder = createQuads(ONE_DARK_STAR, 1);
  const stars = placedByShader(new Mesh(placeholder, material), "Sky_stars", BACKDROP_ORDER.stars);
  let allStars: BufferGeometry | undefined;
  root.add(stars);

  return {
    tick() {
      if (night.isVisible) {
        allStars ??= createQuads(starField(), quality.maxStars);
      }
      stars.geometry = night.isVisible ? allStars! : placeholder;
    },
    drawPanorama(panorama) {
      if (frame.camera.mode !== VIEW_MODES.environment) {
        backend.draw(stars, panorama);
      }
    },
    dispose() {
      stars.removeFromParent();
      for (const resource of [placeholder, allStars, material]) {
        resource?.dispose();
      }
    },
  };
}
