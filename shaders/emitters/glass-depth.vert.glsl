varying float vSkyDepth;

void main() {
  skyHostMain();
  vSkyDepth = -(inverse(projectionMatrix) * gl_Position).z;
}
