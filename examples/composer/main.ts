import { ChromaticAberrationEffect, EffectComposer, EffectPass, RenderPass } from "postprocessing";
import { HalfFloatType, NoToneMapping } from "three";
import { createSky, parseTimeline } from "sky-director";
import { createEffects } from "sky-director/lens";
import { camera, caption, renderer, scene } from "../host.js";

const Sky = createSky(
  parseTimeline({
    version: 1,
    fps: 24,
    duration: 60,
    acts: [
      { name: "heat", start: 0, look: "wildfire", lens: { heat: { strength: 2 }, vignette: 0.6 } },
    ],
  }),
);
await Sky.attach({ renderer, scene, camera });

// The effects do the tone mapping, and need the light unclipped.
renderer.toneMapping = NoToneMapping;
const composer = new EffectComposer(renderer, { frameBufferType: HalfFloatType, multisampling: 4 });
const effects = createEffects(Sky, camera);
composer.addPass(new RenderPass(scene, camera));
composer.addPass(new EffectPass(camera, new ChromaticAberrationEffect()));
composer.addPass(new EffectPass(camera, ...effects));
addEventListener("resize", () => composer.setSize(innerWidth, innerHeight, false));

renderer.setAnimationLoop((ms) => {
  const t = (ms / 1000) % Sky.timeline.duration;
  Sky.tick(t);
  for (const effect of effects) {
    effect.tick(t);
  }
  composer.render();
  caption.value = Sky.report(t).timecode;
});
