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

  /** Why it does not play, if it does not. */
  get fault(): string | undefined {
    return this.element.error
      ? "This browser cannot play the audio file. Save it as WAV, FLAC or MP3."
      : undefined;
  }

  /** Takes the file at `address`, unless it has that file already and it has not changed. */
  async load(address: string | undefined): Promise<void> {
    const { element } = this;
    this.#address = address;
    if (address === undefined) {
      element.removeAttribute("src");
      element.load();
      return;
    }
    const response = await fetch(address, { method: "HEAD" }).catch(() => undefined);
    const version = response?.headers.get("etag") ?? "";
    const source = `${address}?v=${encodeURIComponent(version)}`;
    const isCurrent = source === element.getAttribute("src") && !element.error;
    if (address === this.#address && !isCurrent) {
      element.src = source;
    }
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
