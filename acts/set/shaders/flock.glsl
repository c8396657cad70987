#include "./common.glsl"

#ifdef IN_VERTEX
// The beat runs out along the wing, so the tip follows the wrist. The wings lie along Z.
vec3 flapped(vec3 point, float index, float time) {
  const float LAG_RAD_PER_M = 0.55;
  const float DIHEDRAL_RAD = 0.1;
  const float BODY_BOB_M = 0.07;
  float spanM = abs(point.z);
  float radPerS = 6.2 + 0.09 * index;
  float phase = 2.4 * index;
  float beat = sin(time * radPerS + phase - LAG_RAD_PER_M * spanM);
  float amplitudeRad = 0.3 + 0.11 * spanM;
  float angle = DIHEDRAL_RAD + beat * amplitudeRad;
  point.y += spanM * sin(angle) - BODY_BOB_M * beat;
  point.z *= cos(angle);
  return point;
}

// The entry point.
void flapWings(inout vec3 point) {
  point = flapped(point, float(gl_InstanceID), filmTime);
}
#endif
