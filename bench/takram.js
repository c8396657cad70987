import {
  AerialPerspectiveEffect,
  PrecomputedTexturesLoader,
  SunDirectionalLight,
} from "@takram/three-atmosphere";
import { CloudsEffect } from "@takram/three-clouds";
import { Ellipsoid, Geodetic } from "@takram/three-geospatial";
import {
  EffectComposer,
  EffectPass,
  RenderPass,
  ToneMappingEffect,
  ToneMappingMode,
} from "postprocessing";
import {
  Data3DTexture,
  HalfFloatType,
  LinearFilter,
  Matrix4,
  NearestFilter,
  RedFormat,
  RepeatWrapping,
  TextureLoader,
} from "three";
import { hash01 } from "sky-director";
import { sunAt } from "./props.js";

const ASSETS = "/bench/node_modules/@takram";
const TILING = {
  wrapS: RepeatWrapping,
  wrapT: RepeatWrapping,
  wrapR: RepeatWrapping,
  needsUpdate: true,
};

const volume = (bytes, sides, filter) =>
  Object.assign(new Data3DTexture(bytes, ...sides), TILING, {
    format: RedFormat,
    minFilter: filter,
    magFilter: filter,
  });

async function cloudTextures() {
  const picture = async (name) =>
    Object.assign(
      await new TextureLoader().loadAsync(`${ASSETS}/three-clouds/assets/${name}.png`),
      TILING,
    );
  const cube = async (name, side) =>
    volume(
      new Uint8Array(
        await (await fetch(`${ASSETS}/three-clouds/assets/${name}.bin`)).arrayBuffer(),
      ),
      [side, side, side],
      LinearFilter,
    );
  return {
    localWeatherTexture: await picture("local_weather"),
    turbulenceTexture: await picture("turbulence"),
    shapeTexture: await cube("shape", 128),
    shapeDetailTexture: await cube("shape_detail", 32),
  };
}

/**
 * takram's sky and aerial perspective as its README sets them up, from its own assets, with clouds
 * at a quality preset if one is given.
 */
export async function openTakram({ renderer, scene, camera }, preset) {
  const textures = await new PrecomputedTexturesLoader().loadAsync(
    `${ASSETS}/three-atmosphere/assets`,
  );
  const ecefFromWorld = Ellipsoid.WGS84.getNorthUpEastFrame(
    new Geodetic(0, 0.7, 10).toECEF(),
    new Matrix4(),
  );
  const sun = Object.assign(new SunDirectionalLight(), {
    transmittanceTexture: textures.transmittanceTexture,
  });
  const air = Object.assign(new AerialPerspectiveEffect(camera), textures, { sky: true });
  const effects = [air];
  if (preset) {
    // Its blue noise is not in the package, so white noise stands in.
    const stbnTexture = volume(
      Uint8Array.from({ length: 128 * 128 * 64 }, (_, i) => 256 * hash01(i)),
      [128, 128, 64],
      NearestFilter,
    );
    const clouds = Object.assign(
      new CloudsEffect(camera),
      { qualityPreset: preset },
      textures,
      await cloudTextures(),
      { stbnTexture, temporalUpscale: false },
    );
    clouds.events.addEventListener("change", () =>
      Object.assign(air, {
        overlay: clouds.atmosphereOverlay,
        shadow: clouds.atmosphereShadow,
        shadowLength: clouds.atmosphereShadowLength,
        stbnTexture,
      }),
    );
    effects.unshift(clouds);
  }
  const lit = [sun, ...effects];
  for (const each of lit) {
    each.worldToECEFMatrix.copy(ecefFromWorld);
  }
  scene.add(sun, sun.target);
  renderer.toneMappingExposure = 10;
  const composer = new EffectComposer(renderer, { frameBufferType: HalfFloatType });
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(
    new EffectPass(camera, ...effects, new ToneMappingEffect({ mode: ToneMappingMode.AGX })),
  );
  return (frame) => {
    for (const each of lit) {
      sunAt(frame, each.sunDirection).transformDirection(ecefFromWorld);
    }
    sun.update();
    composer.render();
  };
}
