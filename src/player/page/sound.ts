import { html } from "./dom.js";
import type { MasterClock } from "./transport.js";

/** Browsers play forwards only, and go silent past about this speed. */
const FASTEST = 4;

/**
 * The film's sound. While it plays it is the clock, since the ear notices a skip and the eye does
 * not.
 */
export class Sound implements MasterClock {
  readonly element = html("audio", { preload: "auto" });
  #address: string | undefined;

  get isPresent(): boolean {
    return this.#address !== undefined;
  }

  load(address: string | undefined): void {
    if (address === this.#address) {
      return;
    }
    this.#address = address;
    if (address === undefined) {
      this.element.removeAttribute("src");
    } else {
      this.element.src = address;
    }
    this.element.load();
  }

  cue(t: number, speed: number): void {
    const { element } = this;
    if (!this.isPresent || speed <= 0 || speed > FASTEST || t >= element.duration) {
      element.pause();
      return;
    }
    element.playbackRate = speed;
    element.currentTime = t;
    // It rejects when a pause overtakes it. A file that will not play fires "error", and the
    // picture keeps its own time.
    element.play().catch(() => {});
  }

  read(): number | undefined {
    const { paused, seeking, ended, readyState, currentTime } = this.element;
    const isStarved = readyState < HTMLMediaElement.HAVE_FUTURE_DATA;
    return paused || seeking || ended || isStarved ? undefined : currentTime;
  }
}
