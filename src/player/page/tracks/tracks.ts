import { clamp } from "../../../model/math.js";
import type { SkyModel } from "../../../model/sky-model.js";
import { frameCount, secondsAt } from "../../../time/rate.js";
import { timecodeOf } from "../../../time/timecode.js";
import { div, html, onDrag, setAttribute } from "../dom.js";
import type { Sound } from "../sound.js";
import type { Transport } from "../transport.js";
import { Curves } from "./curves.js";
import { clipLane, cueLane, rulerLane, skyLane, type Lane } from "./lanes.js";
import { Scrubber } from "./scrubber.js";
import type { TimeWindow } from "./time-window.js";
import { waveformLane } from "./waveform.js";

/** This much scrolling zooms by e. A trackpad's pinch arrives as small steps with Ctrl. */
const WHEEL_PIXELS = 400;
const PINCH_PIXELS = 100;

/** The timeline: a ruler, the acts, shots and cues, and the curves, under one playhead. */
export class Tracks {
  readonly element: HTMLElement;
  readonly scrubber: Scrubber;
  readonly #transport: Transport;
  readonly #view: TimeWindow;
  readonly #curves = new Curves(() => this.#invalidate());
  readonly #laneBox = div("lanes");
  readonly #playhead = html("div", {
    class: "playhead",
    role: "slider",
    "aria-label": "Playhead",
    "aria-valuemin": 0,
    tabindex: 0,
  });
  readonly #range = div("range");
  readonly #overlay = div("overlay", this.#range, this.#playhead);
  readonly #thumb = div("thumb");
  readonly #waveform: Lane;
  #model: SkyModel | undefined;
  #lanes: Lane[] = [];
  #width = 0;
  /** What the lanes and the playhead were last drawn for. */
  #drawn = { window: "", marks: "", frame: NaN };

  constructor(transport: Transport, view: TimeWindow, sound: Sound) {
    this.#transport = transport;
    this.#view = view;
    this.#waveform = waveformLane(sound, () => this.#invalidate());
    const board = div("board", this.#laneBox, this.#curves.element, this.#overlay);
    const scrollbar = div("scrollbar", this.#thumb);
    this.element = div("tracks", board, scrollbar);
    const measure = (): void => {
      this.#width = this.#overlay.clientWidth;
    };
    new ResizeObserver(measure).observe(this.#overlay);

    this.scrubber = new Scrubber(board, this.#overlay, transport, view);
    board.addEventListener("dblclick", (event) => this.#markClip(event));
    board.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    onDrag(scrollbar, (press) => {
      const timeAt = ({ clientX }: PointerEvent): number => {
        const x = clientX - scrollbar.getBoundingClientRect().left;
        return (x / scrollbar.clientWidth) * view.duration;
      };
      const grip = press.target === this.#thumb ? timeAt(press) - view.from : view.length / 2;
      return (move) => view.set(timeAt(move) - grip, view.length);
    });
  }

  setFilm(model: SkyModel): void {
    const { timeline } = model;
    this.#model = model;
    this.#view.setFilm(timeline);
    this.#curves.setFilm(model);
    this.#lanes = [
      rulerLane(model, this.#curves.picker),
      ...(Object.keys(timeline.cues).length > 0 ? [cueLane(model)] : []),
      clipLane("acts", "Acts", timeline.acts),
      clipLane("shots", "Shots", timeline.shots),
      skyLane(model),
      ...(timeline.audio === undefined ? [] : [this.#waveform]),
    ];
    this.#laneBox.replaceChildren(...this.#lanes.map(({ element }) => element));
    this.#invalidate();
  }

  /** Call once a display frame. It redraws only what has changed. */
  update(): void {
    if (!this.#model || this.#width === 0) {
      return;
    }
    const view = this.#view;
    const { frame, t, fps, markIn, markOut, range, lastFrame } = this.#transport;
    if (frame !== this.#drawn.frame && !Number.isNaN(this.#drawn.frame)) {
      view.reveal(frame, fps);
    }
    const now = {
      window: `${view.from} ${view.to} ${this.#width} ${devicePixelRatio}`,
      marks: `${markIn} ${markOut}`,
      frame,
    };
    const before = this.#drawn;
    this.#drawn = now;
    if (now.window !== before.window) {
      this.#drawLanes();
    } else if (now.marks === before.marks && frame === before.frame) {
      return;
    }

    view.place(this.#playhead, t, secondsAt(frame + 1, fps));
    view.place(this.#range, secondsAt(range[0], fps), secondsAt(range[1] + 1, fps));
    this.#range.hidden = markIn === undefined && markOut === undefined;
    setAttribute(this.#playhead, "aria-valuemax", lastFrame);
    setAttribute(this.#playhead, "aria-valuenow", frame);
    setAttribute(this.#playhead, "aria-valuetext", timecodeOf(frame, fps));
    this.#curves.update(t);
  }

  #invalidate(): void {
    this.#drawn.window = "";
  }

  #drawLanes(): void {
    const view = this.#view;
    for (const each of [...this.#lanes, this.#curves]) {
      each.draw(view, this.#width);
    }
    Object.assign(this.#thumb.style, {
      left: `${(100 * view.from) / view.duration}%`,
      width: `${(100 * view.length) / view.duration}%`,
    });
  }

  #markClip(event: MouseEvent): void {
    // The drag has captured the pointer, so the event's target is the board.
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const kind = (["acts", "shots"] as const).find((each) => under?.closest(`.${each} .clip`));
    const clip =
      kind &&
      this.#model?.timeline[kind].findLast(
        ({ start }) => start <= this.scrubber.timeAt(event.clientX),
      );
    if (!clip) {
      return;
    }
    this.#transport.mark("markIn", frameCount(clip.start, this.#transport.fps));
    this.#transport.mark("markOut", frameCount(clip.end, this.#transport.fps) - 1);
  }

  #wheel(event: WheelEvent): void {
    const { deltaX, deltaY, shiftKey, ctrlKey, target } = event;
    if (!(target as Element).closest(".lane-body")) {
      return;
    }
    event.preventDefault();
    const view = this.#view;
    if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) {
      view.set(view.from + ((deltaX || deltaY) / this.#width) * view.length, view.length);
    } else {
      const exponent = clamp(deltaY / (ctrlKey ? PINCH_PIXELS : WHEEL_PIXELS), -0.5, 0.5);
      view.zoom(Math.exp(exponent), this.scrubber.timeAt(event.clientX));
    }
  }
}
