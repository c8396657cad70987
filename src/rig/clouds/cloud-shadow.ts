import { UnsignedByteType } from "three";
import fragmentShader from "../../../shaders/clouds/shadow.frag.glsl";
import type { Target } from "../../backend/backend.js";
import { FullscreenPass } from "../../backend/fullscreen-pass.js";
import { deckClosure, deckCover } from "../../model/deck.js";
import { CH } from "../../timeline/layout.js";
import type { RigContext } from "../part.js";
import type { Noise } from "./noise.js";
import type { CloudUniforms } from "./uniforms.js";

/** The map's width on the ground, at a cloud scale of 1. */
const MAP_WIDTH_M = 16_384;
/** A lower key is taken to rise by this, since its rays would cross the deck beyond the horizon. */
const MIN_KEY_RISE = 0.05;

/** The map of how much of the key the deck lets through to the ground round the eye. */
export class CloudShadow {
  readonly #context: RigContext;
  readonly #deck: CloudUniforms["deck"];
  readonly #map: Target;
  readonly #pass: FullscreenPass;

  constructor(context: RigContext, clouds: CloudUniforms, noise: Noise) {
    const { backend, quality } = context;
    const size = quality.cloudShadowMapSize;
    this.#context = context;
    this.#deck = clouds.deck;
    this.#map = backend.createTarget(size, size, { type: UnsignedByteType });
    this.#pass = new FullscreenPass(backend, {
      name: "Sky_cloudShadow",
      fragmentShader,
      uniforms: { ...noise.uniforms, ...clouds.uniforms },
    });
  }

  tick(values: Float64Array): void {
    const { frame, shown } = this.#context;
    const shadow = frame.cloudShadow;
    const { keyDirection } = frame.lights;
    const isCast = shown.clouds && values[CH.key.intensity] > 0 && values[CH.clouds.coverage] > 0;
    const rise = Math.max(MIN_KEY_RISE, keyDirection[1]);
    shadow.strength = isCast ? values[CH.clouds.shadow] : 0;
    shadow.uvPerM = 1 / (MAP_WIDTH_M * values[CH.clouds.scale]);
    shadow.slant[0] = keyDirection[0] / rise;
    shadow.slant[1] = keyDirection[2] / rise;
    shadow.meanTransmittance = (1 - deckCover(values)) * (1 - deckClosure(values));
    shadow.cloudTopM = values[CH.clouds.height] + values[CH.clouds.thickness];
  }

  /** With `evenIfUnused`, it is drawn so that its shader is compiled. */
  bake(evenIfUnused: boolean): void {
    const { frame } = this.#context;
    if (frame.cloudShadow.strength === 0 && !evenIfUnused) {
      return;
    }
    frame.cloudShadow.centre[0] = this.#texelUnderEye(0);
    frame.cloudShadow.centre[1] = this.#texelUnderEye(2);
    this.#pass.draw(this.#map);
    frame.setMap("skyCloudShadowMap", this.#map.texture);
  }

  dispose(): void {
    this.#map.dispose();
    this.#pass.dispose();
  }

  /** Along X or Z. The texels drift with the clouds, so that a shadow's edge does not crawl. */
  #texelUnderEye(axis: 0 | 2): number {
    const { camera, cloudShadow } = this.#context.frame;
    const texelM = 1 / (cloudShadow.uvPerM * this.#map.width);
    const driftM = this.#deck.driftM[axis] * this.#deck.scale;
    return Math.round((camera.eye[axis] + driftM) / texelM) * texelM - driftM;
  }
}
