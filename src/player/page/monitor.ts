import { div, html, setAttribute, setText, span } from "./dom.js";
import type { DrawnFrame, Viewer } from "./viewer.js";

/** The dark surround of the picture, and what is written over it. */
export class Monitor {
  readonly #message = html("pre");
  readonly #fault = html(
    "div",
    { class: "fault", role: "alert", hidden: "" },
    html("strong", {}, "This edit does not work yet"),
    this.#message,
  );
  readonly #notice = html("div", { class: "notice", role: "status" }, "Setting up the film…");
  readonly #badge = span("badge");
  readonly element = div("monitor", this.#notice, this.#badge, this.#fault);
  #framesShown = 0;

  /** A fault of the project, or nothing. */
  setFault(text: string | undefined): void {
    this.#fault.hidden = text === undefined;
    setText(
      this.#fault.firstChild!,
      this.#framesShown > 0 ? "Showing the last good picture" : "The film cannot be shown",
    );
    setText(this.#message, text ?? "");
    if (this.#framesShown === 0) {
      this.setNotice("");
    }
  }

  setNotice(text: string): void {
    setText(this.#notice, text);
  }

  showFrame({ t, isSharp }: DrawnFrame, { freeCamera, shown }: Viewer): void {
    if (this.#framesShown === 0) {
      this.setNotice("");
    }
    this.#framesShown++;
    const notes: string[] = [];
    if (freeCamera.pose) {
      notes.push("Free camera: drag to look, W A S D to fly");
    }
    const off = Object.entries(shown).flatMap(([name, isOn]) => (isOn ? [] : [name]));
    if (off.length > 0) {
      notes.push(`Off: ${off.join(", ")}`);
    }
    setText(this.#badge, notes.join("  ·  "));
    setAttribute(this.element, "data-free", Boolean(freeCamera.pose));
    // For scripts that drive the player.
    setAttribute(this.element, "data-drawn", this.#framesShown);
    setAttribute(this.element, "data-t", t);
    setAttribute(this.element, "data-sharp", isSharp);
  }
}
