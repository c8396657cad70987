import {
  BufferAttribute,
  BufferGeometry,
  CustomBlending,
  DoubleSide,
  Mesh,
  OneFactor,
} from "three";
import fragmentShader from "../../../shaders/stars.frag.glsl";
import vertexShader from "../../../shaders/stars.vert.glsl";
import { slotOf } from "../frame.js";
import { screenMaterial } from "../painter.js";
import { BACKDROP_ORDER, type Part, type Stagecraft } from "../part.js";
import { starField } from "./catalogue.js";
import type { Heavens } from "./heavens.js";

const IN_PANORAMA = slotOf("skyInPanorama");
const QUAD = [0, 1, 2, 2, 1, 3];

/** A draft draws the real stars and only a few grains of the Milky Way. */
const DRAFT_COUNT = 7000;

/** Gives the first `count` stars four corners each. */
function quadsOf(
  { directions, lights }: { directions: number[]; lights: number[] },
  count = directions.length / 3,
): BufferGeometry {
  const corners = (values: number[], width: number): BufferAttribute =>
    new BufferAttribute(
      new Float32Array(count * 4 * width).map(
        (_, i) => values[Math.floor(i / (4 * width)) * width + (i % width)],
      ),
      width,
    );
  const geometry = new BufferGeometry()
    .setAttribute("position", corners(directions, 3))
    .setAttribute("light", corners(lights, 4));
  return geometry.setIndex(
    new BufferAttribute(
      new Uint32Array(count * 6).map((_, i) => 4 * Math.floor(i / 6) + QUAD[i % 6]),
      1,
    ),
  );
}

/** The stars, each a small blur. */
export function createStars({ root, frame, painter, quality }: Stagecraft, heavens: Heavens): Part {
  const material = screenMaterial("Sky_stars", fragmentShader, {
    vertexShader,
    uniforms: heavens.uniforms,
    side: DoubleSide,
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: OneFactor,
  });
  // Until night falls one dark star is drawn, so that the shader is ready.
  const placeholder = quadsOf({ directions: [1, 0, 0], lights: [0, 0, 0, 0] });
  const stars = Object.assign(new Mesh(placeholder, material), {
    name: "Sky_stars",
    frustumCulled: false,
    renderOrder: BACKDROP_ORDER.stars,
    raycast() {},
  });
  let field: BufferGeometry | undefined;
  material.allowOverride = false;
  root.add(stars);

  return {
    tick() {
      stars.geometry = heavens.areOut
        ? (field ??= quadsOf(starField(), quality === "draft" ? DRAFT_COUNT : undefined))
        : placeholder;
    },
    paintPanorama(panorama) {
      if (frame.data[IN_PANORAMA] === 2) {
        painter.paint(material, panorama, stars.geometry);
      }
    },
    dispose() {
      stars.removeFromParent();
      for (const each of [placeholder, field, material]) {
        each?.dispose();
      }
    },
  };
}
