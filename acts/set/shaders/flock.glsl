#include "./story.glsl"

#ifdef IN_VERTEX
// The beat runs out along the wing, so the tip follows the wrist.
void flap(inout vec3 point) {
  float reach = abs(point.z);
  float own = float(gl_InstanceID);
  float beat = sin(time * (6.2 + 0.09 * own) + 2.4 * own - 0.55 * reach);
  float angle = 0.1 + beat * (0.3 + 0.11 * reach);
  point.y += reach * sin(angle) - 0.07 * beat;
  point.z *= cos(angle);
}
#endif
