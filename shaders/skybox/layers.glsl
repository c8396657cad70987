// The scrolling cloud layers of a Quake-family sky. Directions are in Quake's axes, with Z up.
// The BLEND_ and TEST_ constants come from src/skybox/script/stage.ts.

struct Layer {
  // s and t are each a weighted sum of the dome's coordinates and of the ripple's waves: see
  // src/skybox/motion.ts.
  mat4 motion;
  vec4 color;
  bool isVisible;
  int blend;
  int alphaTest;
};

// Where a unit direction meets the clouds, as texture coordinates.
vec2 domeCoordinates(vec3 direction, float cloudHeight) {
  #ifdef IS_WARFORK
  // The clouds are a ball, and the eye is near its top.
  const float RADIUS = 10.0;
  const float EYE = 9.0;
  const float HALF_WIDTH = 8.0;
  float reach =
    sqrt(EYE * EYE * direction.z * direction.z + (RADIUS * RADIUS - EYE * EYE)) - EYE * direction.z;
  return 0.5 + 0.5 * clamp(-reach * direction.xy / HALF_WIDTH, -1.0, 1.0);
  #else
  // The eye stands on a ball, and the clouds lie above it.
  const float WORLD_RADIUS = 4096.0;
  float height = cloudHeight / WORLD_RADIUS;
  float reach = sqrt(direction.z * direction.z + height * (2.0 + height)) - direction.z;
  vec2 cosines = clamp(reach * direction.xy / (1.0 + height), -1.0, 1.0);
  // GLSL promises no precision for acos, and a layer's scale multiplies its error, so one step of
  // Newton's method follows.
  vec2 angles = acos(cosines);
  return angles + (cos(angles) - cosines) / max(sin(angles), 0.01);
  #endif
}

// The engines ripple by a vertex's place, which moves with the camera. Here the sky stands 1024
// units away, which is one wave.
vec4 rippleWaves(vec3 direction) {
  vec2 angles = SKY_TWO_PI * vec2(direction.x + direction.z, direction.y);
  return vec4(sin(angles.x), cos(angles.x), sin(angles.y), cos(angles.y));
}

bool passesAlphaTest(int test, float alpha) {
  if (test == TEST_GT0) return alpha > 0.0;
  if (test == TEST_LT128) return alpha < 0.5;
  if (test == TEST_GE128) return alpha >= 0.5;
  return true;
}

vec3 blendLayer(int blend, vec3 under, vec4 color) {
  if (blend == BLEND_REPLACE) return color.rgb;
  if (blend == BLEND_ADD) return under + color.rgb;
  if (blend == BLEND_FILTER) return under * color.rgb;
  return mix(under, color.rgb, color.a);
}

vec3 drawLayer(Layer layer, sampler2D map, vec3 under, vec2 onDome, vec4 ripple) {
  mat4 motion = layer.motion;
  vec4 point = vec4(onDome, 1.0, 0.0);
  float s = dot(motion[0], point) + dot(motion[1], ripple);
  float t = dot(motion[2], point) + dot(motion[3], ripple);
  vec4 color = texture(map, vec2(s, t)) * layer.color;
  if (!layer.isVisible || !passesAlphaTest(layer.alphaTest, color.a)) return under;
  return min(blendLayer(layer.blend, under, color), 1.0);
}
