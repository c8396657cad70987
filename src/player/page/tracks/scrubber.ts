import { clamp } from "../../../model/math.js";
import { frameAt } from "../../../time/rate.js";
import { onDrag } from "../dom.js";
import type { Transport } from "../transport.js";
import type { TimeWindow } from "./time-window.js";

/** A pointer this far past an edge scrolls at the full speed. */
const FULL_SPEED_PIXELS = 150;
const FULL_SPEED_WINDOWS_PER_S = 1;

/** A drag on the lanes. It moves the playhead, and scrolls while it is held past either edge. */
export class Scrubber {
  readonly #lanes: HTMLElement;
  readonly #transport: Transport;
  readonly #view: TimeWindow;
  /** Absent between drags. */
  #pointerX: number | undefined;

  /** `board` takes the drag. `lanes` is as wide as the window of time. */
  constructor(board: HTMLElement, lanes: HTMLElement, transport: Transport, view: TimeWindow) {
    this.#lanes = lanes;
    this.#transport = transport;
    this.#view = view;
    const follow = ({ clientX }: PointerEvent): void => this.#moveTo(clientX);
    onDrag(board, ({ target }) => ((target as Element).closest(".lane-body") ? follow : undefined));
    board.addEventListener("lostpointercapture", () => (this.#pointerX = undefined));
  }

  /** The second under a pointer, or at the nearer edge. */
  timeAt(clientX: number): number {
    const { left, width } = this.#lanes.getBoundingClientRect();
    return this.#view.from + this.#view.length * clamp((clientX - left) / width, 0, 1);
  }

  /** Scrolls on, by the real time that has passed. */
  advance(seconds: number): void {
    const x = this.#pointerX;
    if (x === undefined) {
      return;
    }
    const { left, right } = this.#lanes.getBoundingClientRect();
    const pixelsPastEdge = x - clamp(x, left, right);
    if (pixelsPastEdge === 0) {
      return;
    }
    const view = this.#view;
    const windowsPerS = FULL_SPEED_WINDOWS_PER_S * clamp(pixelsPastEdge / FULL_SPEED_PIXELS, -1, 1);
    view.set(view.from + windowsPerS * seconds * view.length, view.length);
    this.#moveTo(x);
  }

  #moveTo(clientX: number): void {
    const transport = this.#transport;
    this.#pointerX = clientX;
    transport.step(frameAt(this.timeAt(clientX), transport.fps) - transport.frame);
  }
}
