import {
  AerialPerspectiveEffect,
  PrecomputedTexturesLoader,
  SkyLightProbe,
  SkyMaterial,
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
  Mesh,
  NearestFilter,
  PlaneGeometry,
  RedFormat,
  RepeatWrapping,
  TextureLoader,
} from "three";
import { hash01 } from "sky-director";
import { sunDirectionAt } from "../scene.js";

const ATMOSPHERE_ASSETS = "/bench/node_modules/@takram/three-atmosphere/assets";
const CLOUD_ASSETS = "/bench/node_modules/@takram/three-clouds/assets";
const EXPOSURE = 10;

/** takram works in Earth-centred coordinates. The scene stands 10 m up, at 40 degrees north. */
const ORIGIN_ECEF = new Geodetic(0, 0.7, 10).toECEF();
const ECEF_FROM_WORLD = Ellipsoid.WGS84.getNorthUpEastFrame(ORIGIN_ECEF, new Matrix4());

function tile(texture) {
  texture.wrapS = RepeatWrapping;
  texture.wrapT = RepeatWrapping;
  texture.wrapR = RepeatWrapping;
  texture.needsUpdate = true;
  return texture;
}

function createVolume(bytes, sides, filter) {
  const texture = new Data3DTexture(bytes, ...sides);
  texture.format = RedFormat;
  texture.minFilter = filter;
  texture.magFilter = filter;
  return tile(texture);
}

async function loadPicture(name) {
  return tile(await new TextureLoader().loadAsync(`${CLOUD_ASSETS}/${name}.png`));
}

async function loadVolume(name, side) {
  const response = await fetch(`${CLOUD_ASSETS}/${name}.bin`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  return createVolume(bytes, [side, side, side], LinearFilter);
}

/** Stands in for takram's blue noise, which is not in its package. It makes a grainier picture. */
function createWhiteNoise() {
  const bytes = Uint8Array.from({ length: 128 * 128 * 64 }, (_, i) => 256 * hash01(i));
  return createVolume(bytes, [128, 128, 64], NearestFilter);
}

/** Loading its tables is several times faster than computing them, which it also offers. */
const loadLuts = () => new PrecomputedTexturesLoader().loadAsync(ATMOSPHERE_ASSETS);

/** Adds takram's lights and composer, and returns the function that draws a frame. */
function compose({ renderer, scene, camera }, luts, { effects, materials = [] }) {
  const sunLight = new SunDirectionalLight();
  sunLight.transmittanceTexture = luts.transmittanceTexture;
  const skyLight = new SkyLightProbe();
  skyLight.irradianceTexture = luts.irradianceTexture;
  scene.add(sunLight, sunLight.target, skyLight);

  for (const each of [...effects, ...materials]) {
    Object.assign(each, luts);
  }
  const sunlit = [sunLight, skyLight, ...effects, ...materials];
  for (const each of sunlit) {
    each.worldToECEFMatrix.copy(ECEF_FROM_WORLD);
  }

  renderer.toneMappingExposure = EXPOSURE;
  const toneMapping = new ToneMappingEffect({ mode: ToneMappingMode.AGX });
  const composer = new EffectComposer(renderer, { frameBufferType: HalfFloatType });
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(new EffectPass(camera, ...effects, toneMapping));

  return (frame) => {
    for (const each of sunlit) {
      sunDirectionAt(frame, each.sunDirection).transformDirection(ECEF_FROM_WORLD);
    }
    sunLight.update();
    skyLight.update();
    composer.render();
  };
}

/** The atmosphere as the "Vanilla Three.js" section of its README sets it up. */
export async function takramAtmosphere(context) {
  const material = new SkyMaterial();
  const sky = new Mesh(new PlaneGeometry(2, 2), material);
  sky.frustumCulled = false;
  context.scene.add(sky);
  const effects = [new AerialPerspectiveEffect(context.camera)];
  return compose(context, await loadLuts(), { effects, materials: [material] });
}

/** The clouds as their README sets them up. `settings` are assigned to its effect, in order. */
export function takramWithClouds(settings) {
  return async (context) => {
    const clouds = Object.assign(new CloudsEffect(context.camera), settings);
    clouds.localWeatherTexture = await loadPicture("local_weather");
    clouds.turbulenceTexture = await loadPicture("turbulence");
    clouds.shapeTexture = await loadVolume("shape", 128);
    clouds.shapeDetailTexture = await loadVolume("shape_detail", 32);
    clouds.stbnTexture = createWhiteNoise();

    const aerialPerspective = new AerialPerspectiveEffect(context.camera, { sky: true });
    aerialPerspective.stbnTexture = clouds.stbnTexture;
    clouds.events.addEventListener("change", () => {
      aerialPerspective.overlay = clouds.atmosphereOverlay;
      aerialPerspective.shadow = clouds.atmosphereShadow;
      aerialPerspective.shadowLength = clouds.atmosphereShadowLength;
    });
    return compose(context, await loadLuts(), { effects: [clouds, aerialPerspective] });
  };
}
