// The lens alone: the scene is empty, and time stands still so that the sky redraws nothing.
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
import { attachSky, openContext } from "../context.js";
import { timeFrames } from "../measure.js";

const EFFECTS = { heat: { strength: 1 }, whiteout: 0.1, vignette: 0.3, grain: 0.2 };
const CASES = [
  ["bloom, grade and dither, not multisampled", "draft", {}],
  ["with shimmer, whiteout, vignette and grain", "draft", EFFECTS],
  ["the same at standard, with 4 samples", "standard", EFFECTS],
  ["the same with depth of field", "standard", { ...EFFECTS, focus: { aperture: 100 } }],
];

function createStockComposer({ renderer, scene, camera }) {
  const bloom = new BloomEffect({ mipmapBlur: true });
  const toneMapping = new ToneMappingEffect({ mode: ToneMappingMode.AGX });
  const composer = new EffectComposer(renderer, { frameBufferType: HalfFloatType });
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(new EffectPass(camera, bloom, toneMapping));
  return composer;
}

export default async function lensSuite({ report, quick, width, height }) {
  const time = ({ renderer }, draw) => timeFrames(renderer, draw, { runs: quick ? 3 : 100 });

  const stock = openContext({ width, height });
  await report({ work: "clearing the canvas", ours: time(stock, () => stock.renderer.clear()) });
  const composer = createStockComposer(stock);
  const peer = time(stock, () => composer.render());
  stock.close();

  for (const [work, quality, channels] of CASES) {
    const context = openContext({ width, height });
    const Sky = await attachSky(context, { act: { lens: channels }, only: [], quality });
    const lens = createLens({ ...context, Sky });
    const ours = time(context, () => lens.tick(1));
    await report({ work, ours, peer, against: "postprocessing's bloom and AgX" });
    context.close();
  }
}
