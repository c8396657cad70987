// The corner, from -1 to 1 each way. Then its height above the ground: in metres, and as a share
// of the height at which it no longer fades.
varying vec4 vCorner;
varying vec3 vInscatter;
// Its opacity, its fade, and one over the depth in which it meets a surface.
varying vec3 vOpacity;
// Where its broad and its fine detail lie in the billow map.
varying vec4 vDetailUv;
// Its depth in scene units, and the metres by which it is below the eye.
varying vec2 vDepth;
varying vec3 vGlow;
#ifdef TYPE_PUFF
// The cosine and sine of its detail's turn, the hardness of its edge, and how solid it is.
varying vec4 vPuff;
// What it gives back of all but the key, and how that changes as a billow faces right or up.
varying vec3 vFill;
varying vec3 vFillRight;
varying vec3 vFillUp;
varying vec3 vKey;
// Towards the key in the quad's own frame, and how much of it shines through a thin edge.
varying vec4 vToKey;
#endif
