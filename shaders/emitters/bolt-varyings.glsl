// A bolt's quads reach this far to each side, to hold its halo.
const float REACH_SIGMAS = 12.0;

// In sigmas from the middle of the channel.
varying float vAcross;
varying vec3 vGlow;
