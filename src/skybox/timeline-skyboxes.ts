import type { SkyState } from "../model/state.js";
import type { CellAnchor } from "../rig/cell/anchor.js";
import { BACKDROP_ORDER } from "../rig/drawables.js";
import type { Part, RigContext } from "../rig/part.js";
import { CH } from "../timeline/layout.js";
import { labelsOf } from "../timeline/usage.js";
import { withSkybox } from "./find-skybox.js";
import { SkyboxMesh, type Appearance } from "./skybox-mesh.js";
import { freeSkyboxTextures, loadSkyboxTextures } from "./skybox-textures.js";

const LABEL = "sky.skybox.name";

/** In a blend, the act's own skybox fades in over that of the act before. */
function opacityOf(name: string, { values, act, before, blend }: SkyState): number {
  const opacity = values[CH.sky.skybox.opacity];
  const coming = act.labels[LABEL];
  const going = before.labels[LABEL];
  if (name === coming) {
    return coming === going ? opacity : opacity * blend;
  }
  if (name !== going) {
    return 0;
  }
  // The one that is going must make up for being partly covered.
  const covered = coming === "none" ? 0 : opacity * blend;
  return Math.min(1, (opacity * (1 - blend)) / (1 - covered));
}

/**
 * The skyboxes that a timeline's acts show. All are loaded before the first frame, so that any
 * second can be drawn at once.
 */
export async function createTimelineSkyboxes(
  context: RigContext,
  anchor: CellAnchor,
): Promise<Part> {
  const { timeline } = context.evaluator;
  const shownNames = labelsOf(timeline, LABEL);
  const skyboxes = timeline.skyboxes.filter(({ name }) => shownNames.includes(name));
  const loading = skyboxes.map((skybox) =>
    withSkybox(timeline, skybox, (plan) =>
      loadSkyboxTextures(plan, context.backend.maxTextureSize),
    ),
  );
  const loaded = await Promise.all(loading);
  for (const { info } of loaded) {
    if (info.missing.length > 0) {
      console.warn(
        `sky-director: the sky "${info.name}" is drawn without ${info.missing.join(", ")}.`,
      );
    }
  }
  const meshes = loaded.map(
    (textures, i) => new SkyboxMesh(context, anchor, textures, skyboxes[i].layer),
  );
  const appearance: Appearance = { opacity: 0, intensity: 1, rotation: 0 };
  /** The act's own. It is drawn over the rest, and under one that a host has loaded. */
  let top: SkyboxMesh | undefined;

  return {
    tick({ state }) {
      top = undefined;
      for (let i = 0; i < skyboxes.length; i++) {
        const { name, intensity, rotation } = skyboxes[i];
        const isTop = name === state.act.labels[LABEL];
        if (isTop) {
          top = meshes[i];
        }
        appearance.opacity = opacityOf(name, state);
        appearance.intensity = intensity.at(state.t);
        appearance.rotation = rotation.at(state.t);
        meshes[i].mesh.renderOrder = BACKDROP_ORDER.skybox - (isTop ? 1 : 2);
        meshes[i].update(state.t, appearance);
      }
    },
    beforeDraw(camera) {
      for (const mesh of meshes) {
        mesh.beforeDraw(camera);
      }
    },
    drawPanorama(panorama) {
      for (const mesh of meshes) {
        if (mesh !== top) {
          mesh.drawPanorama(panorama);
        }
      }
      top?.drawPanorama(panorama);
    },
    dispose() {
      for (const mesh of meshes) {
        mesh.dispose();
      }
      for (const textures of loaded) {
        freeSkyboxTextures(textures);
      }
    },
  };
}
