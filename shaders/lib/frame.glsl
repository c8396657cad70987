// What every shader knows of the frame. src/rig/frame.ts reads this layout from the lines below.
//
// Sky space is the timeline's: metres, Y up from the ground, north at -Z, however the host's scene
// is built. An "offset" is a point in sky space less the eye. Light is linear and in three.js
// units.
uniform vec4 skyFrame[20];
uniform sampler2D skyViewMap;
uniform sampler2D skyShadeMap;

// These belong to whichever camera is drawing.
#define skyEye skyFrame[0].xyz
// Radians across the middle pixel.
#define skyPixelAngle skyFrame[0].w
#define skyFromViewX skyFrame[1].xyz
#define skyFromViewY skyFrame[2].xyz
#define skyFromViewZ skyFrame[3].xyz
// Pixels.
#define skyViewWidth skyFrame[1].w
#define skyViewHeight skyFrame[2].w
// 1 while the environment's panorama is being drawn, and 2 for a panorama with discs and stars.
#define skyInPanorama skyFrame[3].w
// A direction's clip position is its tangents times xy, plus zw.
#define skyLens skyFrame[4].xyzw

// Towards the key, and its colour times its intensity.
#define skyKeyDirection skyFrame[5].xyz
#define skyKeyLight skyFrame[6].xyz
// Irradiance on a surface that faces up, and on one that faces down.
#define skyAmbient skyFrame[7].xyz
#define skyAmbientBelow skyFrame[8].xyz
// 1 while `scene.environment` is the sky's own.
#define skyOwnsEnvironment skyFrame[7].w
// The share of the ambient gained by facing the proxy's azimuth.
#define skyAmbientLean skyFrame[9].xyz
#define skySunDirection skyFrame[10].xyz
// Lightning: where it is in sky space, and its irradiance on the ground.
#define skyFlashPlace skyFrame[11].xyz
#define skyFlashLight skyFrame[12].xyz

#define skyAirColor skyFrame[13].xyz
#define skyAirColorWritten skyFrame[13].w
#define skyExtinction skyFrame[14].x
#define skyHeightFalloff skyFrame[14].y
#define skyAirStart skyFrame[14].z
#define skyDistance skyFrame[14].w
// The key's light that the air throws towards the eye, before its phase.
#define skyAirGlow skyFrame[15].xyz
// The physical atmosphere's extinction per metre.
#define skyGasExtinction skyFrame[16].xyz
#define skyHazeExtinction skyFrame[17].xyz

// The map of cloud shade: the eye's place in it, its widths a metre, and how the beam slants across
// it.
#define skyShadeOrigin skyFrame[18].xy
#define skyShadeScale skyFrame[18].z
#define skyShadeStrength skyFrame[18].w
#define skyShadeSlant skyFrame[19].xy
#define skyShadeBeyond skyFrame[19].z
#define skyCloudTop skyFrame[19].w

// A point in three's view space, as an offset.
vec3 skyOffsetOf(vec3 viewPosition) {
  return mat3(skyFromViewX, skyFromViewY, skyFromViewZ) * viewPosition;
}

// An offset, as a point in three's view space.
vec3 skyViewPositionOf(vec3 offset) {
  return offset * mat3(skyFromViewX, skyFromViewY, skyFromViewZ) / dot(skyFromViewX, skyFromViewX);
}
