import {
  CircleGeometry,
  CylinderGeometry,
  FrontSide,
  Group,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
  type BufferGeometry,
  type MeshStandardMaterialParameters,
} from "three";
import { CH } from "../timeline/layout.js";
import type { SceneContext, Stage } from "./stage.js";

/** The set of a timeline with no `scene`: ground, a mirror ball, a grey ball and a post. */
export function defaultStage({ scene, Sky }: Pick<SceneContext, "scene" | "Sky">): Stage {
  const set = new Group();
  const add = (
    name: string,
    geometry: BufferGeometry,
    surface: MeshStandardMaterialParameters,
    x: number,
    y: number,
    z: number,
  ): Mesh<BufferGeometry, MeshStandardMaterial> => {
    const mesh = new Mesh(
      geometry,
      new MeshStandardMaterial({ ...surface, shadowSide: name === "ground" ? null : FrontSide }),
    );
    mesh.name = name;
    mesh.position.set(x, y, z);
    mesh.castShadow = name !== "ground";
    mesh.receiveShadow = true;
    set.add(mesh);
    return mesh;
  };
  const meshes = [
    add("ground", new CircleGeometry(20_000, 48).rotateX(-Math.PI / 2), { roughness: 1 }, 0, 0, 0),
    add(
      "mirror ball",
      new SphereGeometry(0.8, 64, 32),
      { metalness: 1, roughness: 0 },
      -1.6,
      0.8,
      0,
    ),
    add(
      "grey ball",
      new SphereGeometry(0.8, 64, 32),
      { color: "#767676", roughness: 1 },
      1.6,
      0.8,
      0,
    ),
    add(
      "post",
      new CylinderGeometry(0.07, 0.07, 2.4, 24),
      { color: "#b0b0b0", roughness: 0.8 },
      0,
      1.2,
      -1,
    ),
  ];
  set.name = "default stage";
  scene.add(set);
  return {
    name: "default stage",
    tick(t) {
      const { values } = Sky.evaluator.states.at(t);
      meshes[0].material.color.fromArray(values, CH.sky.groundAlbedo);
    },
    dispose() {
      set.removeFromParent();
      for (const { geometry, material } of meshes) {
        geometry.dispose();
        material.dispose();
      }
    },
  };
}
