import type { LoadedProject } from "../../server/page/loaded-project.js";
import { formatSeconds, shortened } from "../format.js";

const GAP_PX = 8;
/** A caption's font is this share of the frame's width, and no smaller than this. */
const FONT_SHARE = 1 / 38;
const MIN_FONT_PX = 10;
/** In font sizes: the height of a caption, and of its baseline. */
const CAPTION_HEIGHT = 2;
const BASELINE = 1.4;
/** A narrower frame shows its timecode without its seconds. */
const MIN_WIDTH_FOR_SECONDS = 300;
const MAX_NAME_LENGTH = 200;
const JPEG_QUALITY = 0.92;
const COLORS = { background: "#141416", time: "#ffb454", names: "#e3e3e6" };

/** Frames in a grid, each over its timecode, act and shot. */
export class ContactSheet {
  readonly #project: LoadedProject;
  readonly #columns: number;
  readonly #fontPx: number;
  readonly #cell: { width: number; height: number };
  readonly #pen: CanvasRenderingContext2D;
  #count = 0;

  constructor(project: LoadedProject, columns: number, rows: number) {
    const { width, height } = project.display.canvas;
    this.#project = project;
    this.#columns = columns;
    this.#fontPx = Math.max(MIN_FONT_PX, Math.round(width * FONT_SHARE));
    this.#cell = { width: width + GAP_PX, height: height + CAPTION_HEIGHT * this.#fontPx + GAP_PX };
    const canvas = document.createElement("canvas");
    canvas.width = columns * this.#cell.width + GAP_PX;
    canvas.height = rows * this.#cell.height + GAP_PX;
    this.#pen = canvas.getContext("2d", { alpha: false, willReadFrequently: true })!;
    this.#pen.fillStyle = COLORS.background;
    this.#pen.fillRect(0, 0, canvas.width, canvas.height);
  }

  /** Adds the project's canvas, which must have been drawn in this task. */
  add(t: number): void {
    const { canvas } = this.#project.display;
    const x = GAP_PX + (this.#count % this.#columns) * this.#cell.width;
    const y = GAP_PX + Math.floor(this.#count / this.#columns) * this.#cell.height;
    this.#count++;
    this.#pen.drawImage(canvas, x, y);
    this.#writeCaption(t, x, y + canvas.height + BASELINE * this.#fontPx, canvas.width);
  }

  /** The file's bytes in base64. */
  encode(type: string): string {
    return this.#pen.canvas.toDataURL(type, JPEG_QUALITY).split(",")[1];
  }

  #writeCaption(t: number, x: number, baseline: number, width: number): void {
    const { Sky } = this.#project;
    const pen = this.#pen;
    const { timecode, act } = Sky.report(t);
    const seconds = formatSeconds(Math.round(t * 100) / 100);
    const time = width >= MIN_WIDTH_FOR_SECONDS ? `${timecode}  ${seconds}` : timecode;
    pen.font = `${this.#fontPx}px monospace`;
    pen.fillStyle = COLORS.time;
    pen.textAlign = "left";
    pen.fillText(time, x, baseline, width);

    const room = width - pen.measureText(time).width - this.#fontPx;
    let names = Sky.timeline.hasShots ? `${act} · ${Sky.shot(t).name}` : act;
    pen.font = `${this.#fontPx}px sans-serif`;
    pen.fillStyle = COLORS.names;
    pen.textAlign = "right";
    for (let length = MAX_NAME_LENGTH; names && pen.measureText(names).width > room; length--) {
      names = shortened(names, length);
    }
    pen.fillText(names, x + width, baseline);
  }
}
