// The corner from -1 to 1 each way, and its height above the ground: in metres, and over that at which it is whole.
varying vec4 vAt;
// What the air adds.
varying vec3 vHaze;
// Its opacity, how far it has faded, its depth in scene units and the depth over which it meets a surface.
flat varying vec4 vState;
// Where its detail lies in the tile, and the cosine and sine of that detail's turn, times its zoom.
flat varying vec4 vDetail;
// How far its detail has churned, how much of its life is spent, and the eye's height.
flat varying vec3 vAge;
varying vec3 vGlow;
#ifdef LOOK_PUFF
  // The light that it gives back from all but the key, and how that changes as a billow faces right or up.
  varying vec3 vFill;
  flat varying vec3 vFillRight;
  flat varying vec3 vFillUp;
  varying vec3 vKey;
  // Towards the key in the quad's own frame, and how much of it shines through a thin edge.
  flat varying vec4 vKeyFrom;
#endif
