// What every shader knows of the frame. This is its one declaration: the GLSL is written from it
// below, and src/backend/frame-uniforms.ts gives TypeScript the same fields.
//
// Sky space is the timeline's: metres, Y up from the ground and north at -Z, however the host's
// scene is built. Light is linear, and in three.js units.
import { declareFloats, declareStruct, packStruct, unpackStruct } from "../declare.js";

/** What is being drawn. */
export const VIEW_MODES = {
  /** What a camera sees. */
  camera: 0,
  /** A panorama to light the scene with. It has no discs and no stars. */
  environment: 1,
  /** A panorama to look at. */
  panorama: 2,
  /** The same with the key in it at its whole strength, so that it can light a scene alone. */
  hdri: 3,
} as const;

export const SKY_VIEW_LUT_ROWS = 64;

/** Whichever camera is drawing. */
const camera = packStruct("SkyCamera", {
  /** In sky space. */
  eye: "vec3",
  /** Radians across the middle pixel. */
  pixelAngle: "float",
  /** Turns a point in three's view space into an offset from the eye, in sky space. */
  skyFromView: "mat3",
  /** One of `VIEW_MODES`. */
  mode: "float",
  /** Pixels. */
  viewportSize: "vec2",
  /** A direction's clip position is its tangents times the scale, plus the shift. */
  projectionScale: "vec2",
  projectionShift: "vec2",
  /** An orthographic camera's axis, in sky space. Any other's is zero. */
  parallelAxis: "vec3",
  /** For a mirror's camera, an offset lies in the mirror if its dot with this is 1. Else zero. */
  mirrorPlane: "vec3",
  /** Which of the directional lights that it sees is the key, from 1. Likewise for the ambient. */
  keyNumber: "float",
  ambientNumber: "float",
});

const lights = packStruct(
  "SkyLights",
  {
    /** Towards the key. */
    keyDirection: "vec3",
    keyIrradiance: "vec3",
    /** Towards the sun proxy. */
    sunDirection: "vec3",
    /** Irradiance on a surface that faces up, and on one that faces down. */
    ambientAbove: "vec3",
    ambientBelow: "vec3",
    /** The share of the ambient that a surface gains by facing the sun proxy's azimuth. */
    ambientSunwardGain: "vec3",
    /** Lightning: where it is in sky space, and its irradiance on the ground. */
    flashPosition: "vec3",
    flashIrradiance: "vec3",
    /** 1 while `scene.environment` is the sky's own, and otherwise 0. */
    ownsEnvironment: "float",
  },
  camera.end,
);

/** The timeline's `air`: height fog. */
const air = packStruct(
  "SkyAir",
  {
    color: "vec3",
    /** 1 where the timeline writes the colour, and 0 where the fog takes the horizon's. */
    colorWeight: "float",
    /** At ground level. */
    extinctionPerM: "float",
    falloffPerM: "float",
    /** How far from the eye the fog begins. */
    startM: "float",
    /** The most of it that lies in front of the dome. */
    skyDistanceM: "float",
    /** The key's light that the fog scatters, before the phase function. */
    keyScatter: "vec3",
  },
  lights.end,
);

/** The physical atmosphere at ground level, for aerial perspective. */
const atmosphere = packStruct(
  "SkyAtmosphere",
  {
    rayleighExtinctionPerM: "vec3",
    mieExtinctionPerM: "vec3",
  },
  air.end,
);

/** How to read the map of the clouds' shadow on the ground. */
const cloudShadow = packStruct(
  "SkyCloudShadow",
  {
    /** The map's middle: X and Z in sky space. */
    centre: "vec2",
    uvPerM: "float",
    /** From 0, for no shadow, to 1. */
    strength: "float",
    /** Metres in X and Z that a ray to the key covers for each metre that it rises. */
    slant: "vec2",
    /** The transmittance to assume outside the map. */
    meanTransmittance: "float",
    cloudTopM: "float",
  },
  atmosphere.end,
);

export const FRAME_LAYOUT = { camera, lights, air, atmosphere, cloudShadow };
export const FRAME_VECTORS = Math.ceil(cloudShadow.end / 4);

const constants = declareFloats({
  SKY_MODE_CAMERA: VIEW_MODES.camera,
  SKY_MODE_ENVIRONMENT: VIEW_MODES.environment,
  SKY_VIEW_LUT_ROWS,
});
const groups = Object.entries(FRAME_LAYOUT);

export default `
${constants}
${groups.map(([, struct]) => declareStruct(struct)).join("")}
struct SkyFrame { ${groups.map(([group, { name }]) => `${name} ${group};`).join(" ")} };
uniform vec4 skyFrameData[${FRAME_VECTORS}];
SkyFrame skyReadFrame() {
  return SkyFrame(${groups.map(([, struct]) => unpackStruct(struct, "skyFrameData")).join()});
}
`;
