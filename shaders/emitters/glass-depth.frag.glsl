// In scene units. It is negated for glass that also writes the depth buffer.
varying float vSkyDepth;
uniform float depthSign;

void main() {
  gl_FragColor = vec4(depthSign * vSkyDepth);
}
