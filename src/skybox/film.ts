import type { Anchor } from "../rig/cell/anchor.js";
import { BACKDROP_ORDER, type Part, type Stagecraft } from "../rig/part.js";
import { CH } from "../timeline/layout.js";
import { Backdrop, type Showing } from "./backdrop.js";
import { withSkybox } from "./named.js";
import { freeScenery, loadScenery } from "./scenery.js";

const LABEL = "sky.skybox.name";

/**
 * The skyboxes that a timeline's acts show. All are loaded before the first frame, so that any
 * second can be drawn at once.
 */
export async function createSkyboxes(craft: Stagecraft, anchor: Anchor): Promise<Part[]> {
  const { timeline } = craft.evaluator;
  const used = timeline.skyboxes.filter(({ name }) =>
    timeline.acts.some(({ labels }) => labels[LABEL] === name),
  );
  const sceneries = await Promise.all(
    used.map((skybox) =>
      withSkybox(timeline, skybox, (plan) =>
        loadScenery(plan, craft.renderer.capabilities.maxTextureSize),
      ),
    ),
  );
  for (const { info } of sceneries) {
    if (info.missing.length > 0) {
      console.warn(
        `sky-director: the sky "${info.name}" is drawn without ${info.missing.join(", ")}.`,
      );
    }
  }
  const backdrops = sceneries.map(
    (scenery, i) => new Backdrop(craft, anchor, scenery, used[i].layer),
  );
  const showing: Showing = { opacity: 0, intensity: 1, rotation: 0 };
  /** The one that an act is fading to. It is drawn over the rest. */
  let top: Backdrop | undefined;

  const part: Part = {
    tick({ state: { t, values, act, before, blend } }) {
      const opacity = values[CH.sky.skybox.opacity];
      const isSwapping = act.labels[LABEL] !== before.labels[LABEL];
      const coming = act.labels[LABEL] === "none" ? 0 : opacity * (isSwapping ? blend : 1);
      top = undefined;
      for (let i = 0; i < used.length; i++) {
        const { name, intensity, rotation } = used[i];
        if (name === act.labels[LABEL]) {
          top = backdrops[i];
        }
        // The one that is going must make up for being partly covered.
        showing.opacity =
          top === backdrops[i]
            ? coming
            : name === before.labels[LABEL]
              ? Math.min(1, (opacity * (1 - blend)) / (1 - coming))
              : 0;
        showing.intensity = intensity.at(t);
        showing.rotation = rotation.at(t);
        backdrops[i].mesh.renderOrder = BACKDROP_ORDER.skybox - (top === backdrops[i] ? 1 : 2);
        backdrops[i].show(t, showing);
      }
    },
    beforeDraw(camera) {
      for (let i = 0; i < backdrops.length; i++) {
        backdrops[i].beforeDraw(camera);
      }
    },
    paintPanorama(panorama) {
      for (let i = 0; i < backdrops.length; i++) {
        if (backdrops[i] !== top) backdrops[i].paintPanorama(panorama);
      }
      top?.paintPanorama(panorama);
    },
    dispose() {
      for (const backdrop of backdrops) {
        backdrop.dispose();
      }
      sceneries.forEach(freeScenery);
    },
  };
  return [part];
}
