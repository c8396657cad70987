import type { LoadedProject } from "../../server/page/loaded-project.js";
import { formatSeconds, shortened } from "../format.js";

const GAP = 8;

/** Frames in a grid, each over its timecode, act and shot. */
export class ContactSheet {
  readonly #project: LoadedProject;
  readonly #columns: number;
  readonly #letter: number;
  readonly #cell: { width: number; height: number };
  readonly #pen: CanvasRenderingContext2D;
  #count = 0;

  constructor(project: LoadedProject, columns: number, rows: number) {
    const { width, height } = project.renderer.domElement;
    this.#project = project;
    this.#columns = columns;
    this.#letter = Math.max(10, Math.round(width / 38));
    this.#cell = { width: width + GAP, height: height + 2 * this.#letter + GAP };
    const canvas = Object.assign(document.createElement("canvas"), {
      width: columns * this.#cell.width + GAP,
      height: rows * this.#cell.height + GAP,
    });
    this.#pen = canvas.getContext("2d", { alpha: false, willReadFrequently: true })!;
    this.#pen.fillStyle = "#141416";
    this.#pen.fillRect(0, 0, canvas.width, canvas.height);
  }

  /** Adds the project's canvas, which must have been drawn in this task. */
  add(t: number): void {
    const { renderer, Sky } = this.#project;
    const [pen, letter, picture] = [this.#pen, this.#letter, renderer.domElement];
    const x = GAP + (this.#count % this.#columns) * this.#cell.width;
    const y = GAP + Math.floor(this.#count++ / this.#columns) * this.#cell.height;
    const baseline = y + picture.height + 1.4 * letter;
    const { timecode, act } = Sky.report(t);
    pen.drawImage(picture, x, y);

    const time =
      picture.width >= 300 ? `${timecode}  ${formatSeconds(Math.round(t * 100) / 100)}` : timecode;
    Object.assign(pen, {
      font: `${letter}px monospace`,
      fillStyle: "#ffb454",
      textAlign: "left",
    }).fillText(time, x, baseline, picture.width);
    const room = picture.width - pen.measureText(time).width - letter;
    let names = Sky.timeline.hasShots ? `${act} · ${Sky.shot(t).name}` : act;
    Object.assign(pen, {
      font: `${letter}px sans-serif`,
      fillStyle: "#e3e3e6",
      textAlign: "right",
    });
    for (let length = 200; names && pen.measureText(names).width > room; length--) {
      names = shortened(names, length);
    }
    pen.fillText(names, x + picture.width, baseline);
  }

  /** The file's bytes in base64. */
  encode(type: string): string {
    return this.#pen.canvas.toDataURL(type, 0.92).split(",")[1];
  }
}
