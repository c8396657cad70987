import {
  BloomEffect,
  EffectComposer,
  EffectPass,
  RenderPass,
  ToneMappingEffect,
  ToneMappingMode,
} from "postprocessing";
import { HalfFloatType } from "three";
import { createLens } from "sky-director/lens";
import { timeFrames } from "../measure.js";
import { attachSky, openStudio } from "../studio.js";

const FILM = { heat: { strength: 1 }, whiteout: 0.1, vignette: 0.3, grain: 0.2 };
const CASES = [
  ["bloom, grade and dither, not multisampled", "draft", {}],
  ["with shimmer, whiteout, vignette and grain", "draft", FILM],
  ["the same at standard, with 4 samples", "standard", FILM],
  ["the same with depth of field", "standard", { ...FILM, focus: { aperture: 100 } }],
];

/**
 * Each side draws an empty scene, and ours holds one second so that the sky bakes nothing: the
 * frame is the lens alone.
 */
export default async function lens({ report, quick, ...size }) {
  const options = { runs: quick ? 3 : 100 };
  const stock = openStudio(size);
  await report({
    work: "clearing the canvas",
    ours: timeFrames(stock.renderer, () => stock.renderer.clear(), options),
  });
  const composer = new EffectComposer(stock.renderer, { frameBufferType: HalfFloatType });
  composer.addPass(new RenderPass(stock.scene, stock.camera));
  composer.addPass(
    new EffectPass(
      stock.camera,
      new BloomEffect({ mipmapBlur: true }),
      new ToneMappingEffect({ mode: ToneMappingMode.AGX }),
    ),
  );
  const peer = timeFrames(stock.renderer, () => composer.render(), options);
  stock.close();

  for (const [work, quality, channels] of CASES) {
    const studio = openStudio(size);
    const { tick } = createLens({
      ...studio,
      Sky: await attachSky(studio, { act: { lens: channels }, only: [], quality }),
    });
    await report({
      work,
      ours: timeFrames(studio.renderer, () => tick(1), options),
      peer,
      against: "postprocessing's bloom and AgX",
    });
    studio.close();
  }
}
