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
import { disposeTree } from "../rig/drawables.js";
import type { Vec3 } from "../timeline/color.js";
import { CH } from "../timeline/layout.js";
import type { SceneContext, Stage } from "./stage.js";

const GROUND_RADIUS_M = 20_000;
const BALL_RADIUS_M = 0.8;
const BALL_SPACING_M = 3.2;
const POST_RADIUS_M = 0.07;
const POST_HEIGHT_M = 2.4;
/** A photographer's 18% grey. */
const MIDDLE_GREY = "#767676";

function createProp(
  name: string,
  geometry: BufferGeometry,
  surface: MeshStandardMaterialParameters,
  position: Vec3,
): Mesh {
  const prop = new Mesh(geometry, new MeshStandardMaterial({ ...surface, shadowSide: FrontSide }));
  prop.position.fromArray(position);
  return Object.assign(prop, { name, castShadow: true, receiveShadow: true });
}

/** The set of a timeline with no `scene`: ground, a mirror ball, a grey ball and a post. */
export function defaultStage({ scene, Sky }: Pick<SceneContext, "scene" | "Sky">): Stage {
  const disc = new CircleGeometry(GROUND_RADIUS_M, 48).rotateX(-Math.PI / 2);
  const ball = new SphereGeometry(BALL_RADIUS_M, 64, 32);
  const post = new CylinderGeometry(POST_RADIUS_M, POST_RADIUS_M, POST_HEIGHT_M, 24);
  const ground = new Mesh(disc, new MeshStandardMaterial({ roughness: 1 }));
  ground.name = "ground";
  ground.receiveShadow = true;

  const set = new Group().add(
    ground,
    createProp("mirror ball", ball, { metalness: 1, roughness: 0 }, [
      -BALL_SPACING_M / 2,
      BALL_RADIUS_M,
      0,
    ]),
    createProp("grey ball", ball, { color: MIDDLE_GREY, roughness: 1 }, [
      BALL_SPACING_M / 2,
      BALL_RADIUS_M,
      0,
    ]),
    createProp("post", post, { color: "#b0b0b0", roughness: 0.8 }, [0, POST_HEIGHT_M / 2, -1]),
  );
  set.name = "default stage";
  scene.add(set);
  return {
    name: set.name,
    tick(t) {
      ground.material.color.fromArray(Sky.evaluator.states.at(t).values, CH.sky.groundAlbedo);
    },
    dispose() {
      set.removeFromParent();
      disposeTree(set);
    },
  };
}
