import { clamp } from "../model/math.js";
import type { Timeline } from "../timeline/timeline.js";
import {
  COMPONENT_COLORS,
  sampleCurves,
  traceCurve,
  type Curve,
  type Trace,
  type TimeRange,
} from "./curve.js";
import { escapeXml, formatNumber, shortened } from "./format.js";
import type { Series } from "./series.js";
import { ticksOf } from "./ticks.js";

const COLORS = {
  background: "#141518",
  lane: "#1d1f24",
  grid: "#2c2f36",
  boundary: "#565c68",
  act: "#33415c",
  faintText: "#9298a4",
  text: "#e4e6ea",
  curve: "#7cc4ff",
  cue: "#f2b84b",
  faintCue: "#f2b84b66",
};

// The layout, in pixels. The header has a row of acts and a row of cues. Under it each series has a
// title and a lane, and the footer has the ruler's labels.
const MARGIN = { left: 76, right: 24 };
const HEADER_HEIGHT = 60;
const FOOTER_HEIGHT = 34;
const ACT_ROW = { top: 14, height: 22, baseline: 29, textIndent: 6, minWidth: 4, gap: 1 };
const CUE_ROW = { top: 41, bottom: 57, baseline: 53, textIndent: 4 };
const TITLE = { height: 26, baseline: -7 };
const LANE = { height: 72, inset: 8 };
const COLOR_STRIP = { top: LANE.height - 6, height: 8 };
const SCALE_LABEL = { x: -8, baseline: 4 };
const RULER = { baseline: 20, labelSpacing: 80 };
const CORNER_RADIUS = 3;
const CURVE_STROKE_WIDTH = 1.6;
const PIXELS_PER_SAMPLE = 2;
/** Cues are ruled across the lanes only while they are further apart than this, on average. */
const MIN_CUE_SPACING = 20;
// A name is shortened to fit by the mean width of a letter.
const LETTER_WIDTH = 7.2;
const NAME_PADDING = 10;
/** Path data for a diamond round the current point. */
const KEY_MARK = "m0 -4l4 4l-4 4l-4 -4z";

type Attributes = Record<string, string | number>;
type XOfTime = (t: number) => number;

function formatAttributes(attributes: Attributes): string {
  const pairs = Object.entries(attributes).map(([name, value]) => `${name}="${value}"`);
  return pairs.join(" ");
}

const openTag = (name: string, attributes: Attributes): string =>
  `<${name} ${formatAttributes(attributes)}>`;
const emptyTag = (name: string, attributes: Attributes): string =>
  `<${name} ${formatAttributes(attributes)}/>`;

function text(x: number, y: number, words: string, fill: string, anchor = "start"): string {
  const tag = openTag("text", { x: x.toFixed(1), y, fill, "text-anchor": anchor });
  return `${tag}${escapeXml(words)}</text>`;
}

const verticalLine = (x: number, top: number, bottom: number, stroke: string): string =>
  emptyTag("path", { d: `M${x.toFixed(1)} ${top}V${bottom}`, stroke });

const fitName = (name: string, width: number): string =>
  shortened(name, Math.floor((width - NAME_PADDING) / LETTER_WIDTH));

const laneTop = (index: number): number => HEADER_HEIGHT + index * (TITLE.height + LANE.height);

function actBar({ name, start, end }: Timeline["acts"][number], xOf: XOfTime): string {
  const left = xOf(start);
  const width = xOf(end) - left;
  const bar = emptyTag("rect", {
    x: left.toFixed(1),
    y: ACT_ROW.top,
    width: (width - ACT_ROW.gap).toFixed(1),
    height: ACT_ROW.height,
    rx: CORNER_RADIUS,
    fill: COLORS.act,
  });
  return bar + text(left + ACT_ROW.textIndent, ACT_ROW.baseline, fitName(name, width), COLORS.text);
}

/** A cue's mark at `x`, with as much of its name as fits before `nextX`. */
function cueMark(name: string, x: number, nextX: number): string {
  const mark = verticalLine(x, CUE_ROW.top, CUE_ROW.bottom, COLORS.cue);
  const label = fitName(name, nextX - x);
  return mark + text(x + CUE_ROW.textIndent, CUE_ROW.baseline, label, COLORS.cue);
}

/** A lane's highest and lowest values, or its one value if they read the same. */
function scaleLabels({ low, high }: Curve): string[] {
  const label = (y: number, value: number): string =>
    text(SCALE_LABEL.x, y + SCALE_LABEL.baseline, formatNumber(value), COLORS.faintText, "end");
  if (formatNumber(low) === formatNumber(high)) {
    return [label(LANE.height / 2, low)];
  }
  return [label(LANE.inset, high), label(LANE.height - LANE.inset, low)];
}

/** The strip under a colour's lane that shows the colour itself. Other series have no stops. */
function colorStrip(stops: Trace["stops"], id: string, width: number): string {
  if (stops.length === 0) {
    return "";
  }
  const stopTags = stops.map(({ offset, color }) =>
    emptyTag("stop", { offset, "stop-color": color }),
  );
  const gradient = `<linearGradient id="${id}">${stopTags.join("")}</linearGradient>`;
  const { top, height } = COLOR_STRIP;
  return gradient + emptyTag("rect", { y: top, width, height, fill: `url(#${id})` });
}

function lane(curve: Curve, index: number, width: number, gridLines: string): string {
  const { paths, keys, stops } = traceCurve(curve, width, LANE.height - 2 * LANE.inset);
  const title = curve.series.name + (curve.isLogarithmic ? " (log scale)" : "");
  const background = emptyTag("rect", {
    width,
    height: LANE.height,
    rx: CORNER_RADIUS,
    fill: COLORS.lane,
  });
  const curvePaths = paths.map((d, component) => {
    const stroke = paths.length > 1 ? COMPONENT_COLORS[component] : COLORS.curve;
    return emptyTag("path", {
      class: "curve",
      d,
      fill: "none",
      stroke,
      "stroke-width": CURVE_STROKE_WIDTH,
    });
  });
  const keyMarks = keys.map(({ x, y }) =>
    emptyTag("path", { class: "key", d: `M${x} ${y}${KEY_MARK}`, fill: COLORS.text }),
  );
  return [
    `<g transform="translate(0 ${laneTop(index) + TITLE.height})">`,
    text(0, TITLE.baseline, title, COLORS.text),
    background + gridLines,
    colorStrip(stops, `color${index}`, width),
    ...scaleLabels(curve),
    `<g transform="translate(0 ${LANE.inset})" stroke-linejoin="round">`,
    ...curvePaths,
    ...keyMarks,
    "</g></g>",
  ].join("\n");
}

/** An SVG document round `body`, whose x is 0 at the lanes' left edge. */
function svgDocument(width: number, height: number, body: readonly string[]): string {
  const root = openTag("svg", {
    xmlns: "http://www.w3.org/2000/svg",
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": "Helvetica, Arial, sans-serif",
    "font-size": 12,
  });
  const background = emptyTag("rect", { width: "100%", height: "100%", fill: COLORS.background });
  const group = `<g transform="translate(${MARGIN.left} 0)">`;
  return [root, background + group, ...body, "</g></svg>\n"].join("\n");
}

/** Series over a window as an SVG document: one lane each, under the acts and cues. */
export function plotSvg(
  timeline: Timeline,
  series: readonly Series[],
  window: TimeRange,
  fullWidth: number,
): string {
  const { from, to } = window;
  const width = fullWidth - MARGIN.left - MARGIN.right;
  const lanesBottom = laneTop(series.length);
  const xOf: XOfTime = (t) => (width * (clamp(t, from, to) - from)) / (to - from);

  const acts = timeline.acts.filter(({ start, end }) => xOf(end) - xOf(start) >= ACT_ROW.minWidth);
  const cues = Object.entries(timeline.cues)
    .map(([name, t]) => ({ name, t }))
    .filter(({ t }) => t >= from && t <= to)
    .sort((a, b) => a.t - b.t);
  const maxLabels = width / RULER.labelSpacing;
  const ticks = ticksOf(window, timeline.fps, maxLabels).filter(({ label }) => label);
  const curves = sampleCurves(timeline, series, window, Math.round(width / PIXELS_PER_SAMPLE));

  const gridLine = (t: number, color: string): string =>
    verticalLine(xOf(t), 0, LANE.height, color);
  const ruledActs = acts.filter(({ start }) => start > from);
  const ruledCues = cues.length < width / MIN_CUE_SPACING ? cues : [];
  const gridLines = [
    ...ticks.map(({ t }) => gridLine(t, COLORS.grid)),
    ...ruledActs.map(({ start }) => gridLine(start, COLORS.boundary)),
    ...ruledCues.map(({ t }) => gridLine(t, COLORS.faintCue)),
  ].join("");

  const cueMarks = cues.map(({ name, t }, i) => {
    const nextX = i + 1 < cues.length ? xOf(cues[i + 1].t) : width + MARGIN.right;
    return cueMark(name, xOf(t), nextX);
  });
  const rulerLabels = ticks.map(({ t, label }) =>
    text(xOf(t), lanesBottom + RULER.baseline, label!, COLORS.faintText, "middle"),
  );
  return svgDocument(fullWidth, lanesBottom + FOOTER_HEIGHT, [
    ...acts.map((act) => actBar(act, xOf)),
    ...cueMarks,
    ...curves.map((curve, i) => lane(curve, i, width, gridLines)),
    ...rulerLabels,
  ]);
}
