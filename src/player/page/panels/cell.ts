import { probeRows } from "../../../inspect/cell-text.js";
import type { Sky } from "../../../rig/sky.js";
import { div } from "../dom.js";
import { panel, showRows } from "./panel.js";

/** The probe waits on the GPU, so during play it is read only this often. */
const PERIOD_MS = 400;

/** Where each object of the sky cell is, and why it cannot be seen. */
export class CellPanel {
  readonly #rows = div("rows");
  readonly element = panel("Sky cell", this.#rows);
  /** The sky to read, while a reading is due. A reload puts its own here. */
  #due: Sky | undefined;

  update(Sky: Sky): void {
    this.element.hidden = Sky.timeline.cell.length + Sky.rig!.hostParts.parts.length === 0;
    if (this.element.hidden) {
      return;
    }
    if (!this.#due) {
      setTimeout(() => this.#read(), PERIOD_MS);
    }
    this.#due = Sky;
  }

  #read(): void {
    // A reload may have disposed this sky since.
    void this.#due!.cell.probe().then(
      (probes) => showRows(this.#rows, probeRows(probes)),
      () => {},
    );
    this.#due = undefined;
  }
}
