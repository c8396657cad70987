// The corner from -1 to 1 each way, and its height above the ground: in metres, and over that at
// which it is whole.
varying vec4 vAt;
// What the air adds.
varying vec3 vHaze;
// Its opacity, how far it has faded, and one over the depth in which it meets a surface.
flat varying vec3 vState;
// Where its broad and its fine detail lie in the tile.
varying vec4 vTile;
// Its depth in scene units, and the metres by which it is below the eye.
varying vec2 vDepth;
varying vec3 vGlow;
#ifdef LOOK_PUFF
// The cosine and sine of its detail's turn, one over the softness of its edge, and how solid it is.
flat varying vec4 vDetail;
// The light that it gives back from all but the key, and how that changes as a billow faces right
// or up.
varying vec3 vFill;
flat varying vec3 vFillRight;
flat varying vec3 vFillUp;
varying vec3 vKey;
// Towards the key in the quad's own frame, and how much of it shines through a thin edge.
flat varying vec4 vKeyFrom;
#endif
