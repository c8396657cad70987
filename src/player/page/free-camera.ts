import { clamp, directionOf, wrap } from "../../model/math.js";
import type { CameraPose } from "../../model/shot.js";
import { onDrag } from "./dom.js";

const WALK_M_PER_S = 6;
const RUN_M_PER_S = 60;
/** By key position: metres to the right, up and ahead. */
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
        pose.azimuth = wrap(azimuth - (move.clientX - press.clientX) * degreesPerPixel, 360);
        pose.elevation = clamp(
          elevation + (move.clientY - press.clientY) * degreesPerPixel,
          -90,
          90,
        );
        onChange();
      };
    });
    surface.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => this.#press(event));
    addEventListener("blur", () => this.#held.clear());
  }

  /** Takes over from `shot`, or hands the camera back. */
  toggle(shot: CameraPose): void {
    this.pose = this.pose ? undefined : { ...shot, roll: 0 };
    this.#onChange();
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
      axes.forEach((axis, i) =>
        axis.forEach((part, c) => (pose.position[c] += part * MOVES[code][i] * metres)),
      );
    }
    this.#onChange();
  }

  #press({ type, code, target, shiftKey, ctrlKey, metaKey }: KeyboardEvent): void {
    this.#isRunning = shiftKey;
    if (type === "keyup") {
      this.#held.delete(code);
    } else if (code in MOVES && !ctrlKey && !metaKey && !(target instanceof HTMLInputElement)) {
      this.#held.add(code);
    }
  }

  #zoom(event: WheelEvent): void {
    if (!this.pose) {
      return;
    }
    event.preventDefault();
    this.pose.fov = clamp(this.pose.fov * Math.exp(event.deltaY / 1000), 1, 130);
    this.#onChange();
  }
}
