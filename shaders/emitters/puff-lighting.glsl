// Lights a puff at its corners. The fragment shader then tilts that light by the billows.

struct PuffLight {
  vec3 fill;
  vec3 fillRight;
  vec3 fillUp;
  vec3 key;
  vec4 toKey;
};

// One puff stands for a part of a cloud, which shades it the more, the more `solid` that is.
// `axes` are the quad's in sky space. The two transmittances are to its corner and to its middle.
PuffLight lightPuff(
  SkyFrame frame,
  sampler2D viewLut,
  sampler2D shadowMap,
  FireLight fires[FIRE_LIGHTS],
  Particle puff,
  vec3 corner,
  mat3 axes,
  float solid,
  mat2x3 transmittances
) {
  // How open to the sky it is: in the middle of its cloud, with its height in it, and at least.
  const vec3 OPENNESS = vec3(0.7, 0.48, 0.2);
  const vec2 TERMINATOR = vec2(-1.0, 0.7);
  const float SELF_SHADOW = 0.75;
  // A solid puff seen from the side takes this much of the sky's light, and more from above.
  const vec2 SKY_SHARE = vec2(0.55, 0.2);
  const float SKY_GAIN = 1.25;
  // With no key, the slope of the skylight is all that shows its form. So that slope has a floor,
  // and is set a little to one side.
  const float SLOPE_GAIN = 0.95;
  const float MIN_SLOPE = 0.4;
  const vec3 SLOPE_DIRECTION = vec3(0.32, 1.0, 0.24);
  // Of fires and lightning: evenly, and when they are in front of it.
  const vec2 LOCAL_SHARE = vec2(0.4, 0.15);
  // Light from behind: through a thin puff, and through a solid one inside its cloud and at the
  // rim.
  const float TRANSLUCENCY = 0.25;
  const vec2 SOLID_TRANSLUCENCY = vec2(0.1, 0.6);
  const vec2 TURNS_SOLID = vec2(0.2, 0.7);

  SkyLights lights = frame.lights;
  vec3 cornerGain = puff.color / SKY_PI * transmittances[0];
  vec3 middleGain = puff.color / SKY_PI * transmittances[1];
  float openness = mix(1.0, max(OPENNESS.x + OPENNESS.y * puff.cloudNormal.y, OPENNESS.z), solid);

  // The quad faces the eye, so its normal's y is above 0 when it is seen from above.
  vec3 onSolid = mix(
    lights.ambientBelow,
    SKY_GAIN * lights.ambientAbove,
    SKY_SHARE.x + SKY_SHARE.y * axes[2].y
  );
  vec3 skylight = openness * mix(skylightOnThin(frame, viewLut, puff.position), onSolid, solid);
  vec3 skySlope =
    SLOPE_GAIN *
    openness *
    max(lights.ambientAbove - lights.ambientBelow, MIN_SLOPE * lights.ambientAbove);
  vec3 toSky = SLOPE_DIRECTION * axes;

  LocalLight local = localLightAt(fires, lights, puff.position);
  vec3 toLocal = local.direction * axes;
  vec3 localOnCorner =
    localLightAt(fires, lights, corner).irradiance * (LOCAL_SHARE.x + LOCAL_SHARE.y * toLocal.z);
  vec3 localSlope = LOCAL_SHARE.x * local.irradiance;

  float keySide = smoothstep(
    TERMINATOR.x,
    TERMINATOR.y,
    dot(puff.cloudNormal, lights.keyDirection)
  );
  float keyShare = mix(1.0, keySide, SELF_SHADOW * solid);
  float throughSolid = mix(SOLID_TRANSLUCENCY.x, SOLID_TRANSLUCENCY.y, puff.rim);
  float translucency =
    TRANSLUCENCY * mix(1.0, throughSolid, smoothstep(TURNS_SOLID.x, TURNS_SOLID.y, solid));

  return PuffLight(
    cornerGain * (skylight + localOnCorner),
    middleGain * (skySlope * toSky.x + localSlope * toLocal.x),
    middleGain * (skySlope * toSky.y + localSlope * toLocal.y),
    cornerGain * keyShare * keyIrradianceAt(frame, shadowMap, puff.position),
    vec4(lights.keyDirection * axes, translucency * forwardScattering(frame, puff.position))
  );
}
