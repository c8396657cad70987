import { Euler, Matrix4, Vector3 } from "three";
import type { SceneContext } from "../../director/stage.js";
import { RAD_PER_DEG, wrap } from "../../model/math.js";
import type { CameraPose } from "../../model/shot.js";

/** Where the camera was for the last frame: as the shot says, unless something then moved it. */
export function cameraPoseOf({ camera, Sky }: SceneContext): CameraPose {
  const skyFromWorld = Sky.root?.matrixWorld.clone().invert() ?? new Matrix4();
  const skyFromView = skyFromWorld.multiply(camera.matrixWorld);
  const rotation = new Matrix4().extractRotation(skyFromView);
  const angles = new Euler().setFromRotationMatrix(rotation, "YXZ");
  return {
    name: "",
    position: new Vector3().setFromMatrixPosition(skyFromView).toArray(),
    azimuth: wrap(-angles.y / RAD_PER_DEG, 360),
    elevation: angles.x / RAD_PER_DEG,
    roll: -angles.z / RAD_PER_DEG,
    fov: camera.fov,
  };
}
