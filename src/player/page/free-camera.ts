import { poseCamera } from "../../director/pose.js";
import { clamp, directionOf, wrap } from "../../model/math.js";
import type { CameraPose } from "../../model/shot.js";
import type { LoadedProject } from "../../server/page/loaded-project.js";
import { cameraPoseOf } from "./camera-pose.js";
import { onDrag, takesText } from "./dom.js";

const WALK_M_PER_S = 6;
const RUN_M_PER_S = 60;
const WIDEST_FOV_DEG = 130;
const NARROWEST_FOV_DEG = 1;
/** This much scrolling scales the field of view by e. */
const WHEEL_PIXELS = 1000;
/** By key position: the way to the right, up and ahead. */
const MOVES: Record<string, [number, number, number]> = {
  KeyW: [0, 0, 1],
  KeyS: [0, 0, -1],
  KeyD: [1, 0, 0],
  KeyA: [-1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
};

/**
 * A camera that the viewer steers in place of the shot's: drag to look, keys to fly, wheel to zoom.
 */
export class FreeCamera {
  /** Absent while the shot has the camera. */
  pose: CameraPose | undefined;
  readonly #held = new Set<string>();
  readonly #onChange: () => void;
  #isRunning = false;

  constructor(surface: HTMLElement, onChange: () => void) {
    this.#onChange = onChange;
    onDrag(surface, (press) => {
      const { pose } = this;
      if (!pose) {
        return undefined;
      }
      const { azimuth, elevation } = pose;
      return (move) => {
        const degreesPerPixel = pose.fov / surface.clientHeight;
        const rightDeg = (move.clientX - press.clientX) * degreesPerPixel;
        const downDeg = (move.clientY - press.clientY) * degreesPerPixel;
        pose.azimuth = wrap(azimuth - rightDeg, 360);
        pose.elevation = clamp(elevation + downDeg, -90, 90);
        onChange();
      };
    });
    surface.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => this.#press(event));
    addEventListener("blur", () => this.#held.clear());
  }

  /** Takes the camera over where it stands, or hands it back. */
  toggle(project: LoadedProject): void {
    this.pose = this.pose ? undefined : { ...cameraPoseOf(project), roll: 0 };
    this.#onChange();
  }

  /** Draws second `t` through this camera, or through the film's while this one is off. */
  draw({ Sky, camera, director, lens }: LoadedProject, t: number): void {
    const { pose } = this;
    director.shots = !pose;
    if (!pose) {
      director.draw(t);
      return;
    }
    // The scene's stages may read the camera and may move it, so it is posed before and after.
    poseCamera(camera, pose, Sky.root);
    director.stage(t);
    poseCamera(camera, pose, Sky.root);
    lens.tick(t);
  }

  /** Flies by the keys that are held. */
  advance(seconds: number): void {
    const { pose } = this;
    if (!pose || this.#held.size === 0) {
      return;
    }
    const axes = [
      directionOf(pose.azimuth + 90, 0),
      [0, 1, 0],
      directionOf(pose.azimuth, pose.elevation),
    ];
    const metres = seconds * (this.#isRunning ? RUN_M_PER_S : WALK_M_PER_S);
    for (const code of this.#held) {
      axes.forEach((axis, i) => {
        for (let c = 0; c < 3; c++) {
          pose.position[c] += axis[c] * MOVES[code][i] * metres;
        }
      });
    }
    this.#onChange();
  }

  #press({ type, code, target, shiftKey, ctrlKey, metaKey }: KeyboardEvent): void {
    this.#isRunning = shiftKey;
    if (type === "keyup") {
      this.#held.delete(code);
    } else if (code in MOVES && !ctrlKey && !metaKey && !takesText(target)) {
      this.#held.add(code);
    }
  }

  #zoom(event: WheelEvent): void {
    if (!this.pose) {
      return;
    }
    event.preventDefault();
    const fov = this.pose.fov * Math.exp(event.deltaY / WHEEL_PIXELS);
    this.pose.fov = clamp(fov, NARROWEST_FOV_DEG, WIDEST_FOV_DEG);
    this.#onChange();
  }
}
