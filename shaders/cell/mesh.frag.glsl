// Follows a material's own fragment shader, whose main is renamed and leaves its unlit, linear
// colour.
#include "./behind.glsl"

uniform vec3 cellTint;
uniform float cellOpacity;
uniform float cellLuminosity;
uniform float cellMaxBrightness;
varying vec3 vCellOffset;
varying vec3 vCellClip;

// What the key and the sky give to a white, matt surface. One with no normal takes the mean over
// all of them.
vec3 cellFallingLight(vec3 viewNormal) {
  if (viewNormal == vec3(0.0)) return (skyAmbient + 0.25 * skyKeyLight) / 3.14159265;
  vec3 facing = normalize(skyOffsetOf(viewNormal));
  return (mix(skyAmbientBelow, skyAmbient, 0.5 + 0.5 * facing.y) +
    skyKeyLight * max(dot(facing, skyKeyDirection), 0.0)) /
  3.14159265;
}

void main() {
  cellHostMain();
  float metres = length(vCellOffset);
  vec3 direction = vCellOffset / metres;
  vec3 light =
    gl_FragColor.rgb *
      cellTint *
      (cellLuminosity + max(1.0 - cellLuminosity, 0.0) * cellFallingLight(cellNormal)) +
    cellGlow;
  SkyAir veil = cellVeilAt(direction, vCellClip.xy / vCellClip.z, cellAirOver(metres));
  light = cellCapped(light, cellMaxBrightness) * veil.kept;
  #ifndef CELL_ADDS
  light += veil.added;
  #endif
  #ifdef CELL_SOLID
  gl_FragColor.a = 1.0;
  #endif
  gl_FragColor = vec4(light, gl_FragColor.a * cellOpacity * cellAboveHorizon(direction));
  if (gl_FragColor.a <= 0.0) discard;
  // The cell has the whole depth buffer to itself, out to 2^40 metres, and clears it before the
  // world is drawn.
  gl_FragDepth = log2(1.0 + metres) / 40.0;
  #ifdef USE_REVERSED_DEPTH_BUFFER
  gl_FragDepth = 1.0 - gl_FragDepth;
  #endif
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}
