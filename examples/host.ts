import {
  AgXToneMapping,
  CircleGeometry,
  Mesh,
  MeshStandardMaterial,
  PerspectiveCamera,
  Scene,
  TorusKnotGeometry,
  WebGLRenderer,
} from "three";

// Stands for the project that you already have. Nothing here knows about the sky.

export const renderer = new WebGLRenderer({
  canvas: document.querySelector("canvas")!,
  antialias: true,
});
renderer.toneMapping = AgXToneMapping;

export const camera = new PerspectiveCamera(45, 1, 0.1, 30_000);
camera.position.set(0, 1.6, 8);
camera.lookAt(0, 2.4, 0);

export const knot = new Mesh(
  new TorusKnotGeometry(0.8, 0.28, 160, 32),
  new MeshStandardMaterial({ metalness: 1, roughness: 0.15 }),
);
knot.position.y = 1.6;
knot.castShadow = true;

const ground = new Mesh(
  new CircleGeometry(20_000, 48).rotateX(-Math.PI / 2),
  new MeshStandardMaterial({ color: "#6b6557" }),
);
ground.receiveShadow = true;

export const scene = new Scene().add(knot, ground);

export const caption = document.querySelector("output")!;

function fit(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", fit);
fit();
