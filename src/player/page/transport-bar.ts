import { timecodeOf } from "../../time/timecode.js";
import { messageOf } from "../../timeline/errors.js";
import { typableSeconds } from "../typed-time.js";
import type { ActionName } from "./actions.js";
import type { Controls } from "./controls.js";
import { div, html, setAttribute, setText, span } from "./dom.js";
import { icon } from "./icons.js";
import type { Transport } from "./transport.js";

/** The row under the picture: the timecode, which can be typed, and the transport's buttons. */
export class TransportBar {
  readonly element: HTMLElement;
  readonly field = html("input", {
    type: "text",
    class: "timecode",
    "aria-label": "Timecode",
    title: "Type a timecode, seconds, 300f, a cue, or +2 (T)",
    spellcheck: "false",
    autocomplete: "off",
  });
  readonly #transport: Transport;
  readonly #frame = span("");
  readonly #seconds = span("");
  readonly #speed = span("speed");
  readonly #mistake = html("div", { class: "mistake", role: "alert" });

  /** `seekTyped` throws at text that is no time. */
  constructor(
    transport: Transport,
    controls: Controls<ActionName>,
    seekTyped: (text: string) => void,
  ) {
    this.#transport = transport;
    const button = controls.button.bind(controls);
    // These show their second icon while they are on.
    const play = button("play", "play");
    const mute = button("mute", "sound");
    play.append(icon("pause"));
    mute.append(icon("mute"));
    const counters = div("counters", this.#seconds, this.#frame);
    const clock = div("clock", this.field, counters, this.#speed, this.#mistake);
    const moveButtons = div(
      "buttons",
      button("start", "start"),
      button("previousCue", "previousCue"),
      button("previousFrame", "back"),
      play,
      button("nextFrame", "forward"),
      button("nextCue", "nextCue"),
      button("end", "end"),
    );
    const rangeButtons = div(
      "buttons",
      button("markIn", "markIn"),
      button("markOut", "markOut"),
      button("clearMarks", "clear"),
      button("loop", "loop"),
      mute,
    );
    const zoomButtons = div(
      "buttons",
      button("zoomOut", "zoomOut"),
      button("zoomIn", "zoomIn"),
      button("fit", "fit"),
    );
    this.element = div("transport", clock, moveButtons, div("tools", rangeButtons, zoomButtons));

    const { field } = this;
    field.addEventListener("focus", () => field.select());
    // A mistake shows until the next key or click.
    for (const type of ["keydown", "pointerdown"]) {
      addEventListener(type, () => this.showMistake(""), { capture: true });
    }
    field.addEventListener("keydown", (event) => {
      try {
        if (event.key === "Enter") {
          seekTyped(field.value);
        }
        if (event.key === "Enter" || event.key === "Escape") {
          field.blur();
        }
      } catch (error) {
        this.showMistake(messageOf(error));
      }
    });
  }

  /** Says what was wrong with a time. */
  showMistake(text: string): void {
    setText(this.#mistake, text);
  }

  update(): void {
    const { frame, lastFrame, fps, t, speed } = this.#transport;
    const timecode = timecodeOf(frame, fps);
    if (document.activeElement !== this.field && this.field.value !== timecode) {
      this.field.value = timecode;
    }
    setText(this.#seconds, `${typableSeconds(t).toFixed(3)} s`);
    setText(this.#frame, `frame ${frame} / ${lastFrame}`);
    setText(this.#speed, speed === 0 || speed === 1 ? "" : `${speed}×`);
    setAttribute(this.element, "data-playing", speed !== 0);
  }
}
