// Runs the gates that need only one frame.
import type { IUniform, Material } from "three";
import { checkContent, measureContent } from "../gates/content.js";
import { checkEdges, LONGEST_EDGE, measureHardEdges } from "../gates/edges.js";
import { checkFinite, countNotFinite } from "../gates/finite.js";
import type { GateProblem, Picture } from "../gates/gate.js";
import { checkHaze, measureFar, measureUnveiled, MOST_UNVEILED } from "../gates/haze.js";
import { checkTone, measureTone, type Tone } from "../gates/tone.js";
import { findDrawables, type Drawable } from "./drawables.js";
import type { FrameReader } from "./frame-reader.js";
import { inspectMirror } from "./mirror.js";
import { withField, withHidden, withPartsOff } from "./overrides.js";

/** The figures behind one frame's problems. */
export interface Measures extends Tone {
  content: number;
  unveiled: number;
  hardEdge: number;
  mirror: number;
  notFinite: number;
}

interface GateResult {
  measure: number;
  problems: GateProblem[];
}

type Named = Pick<Drawable, "object" | "name">;

const NOTHING_TO_MEASURE: GateResult = { measure: 0, problems: [] };

/**
 * One of `candidates` that is at fault, found by halving. `isFaulty` is asked with the others
 * hidden.
 */
function bisect(candidates: readonly Named[], isFaulty: () => boolean): Named | undefined {
  function isFaultyWithOnly(some: readonly Named[]): boolean {
    const shown = new Set(some);
    const others = candidates.filter((each) => !shown.has(each));
    return withHidden(others, isFaulty);
  }
  if (isFaultyWithOnly([])) {
    return undefined;
  }
  let remaining = candidates;
  while (remaining.length > 1) {
    const half = remaining.slice(0, remaining.length >> 1);
    remaining = isFaultyWithOnly(half) ? half : remaining.slice(half.length);
  }
  return remaining[0];
}

function inspectFinite(
  reader: FrameReader,
  t: number,
  frame: Picture,
  drawables: Drawable[],
): GateResult {
  const count = countNotFinite(frame);
  const isFaulty = (): boolean => countNotFinite(reader.linear(t)) > 0;
  const cause = count > 0 ? bisect(drawables, isFaulty) : undefined;
  return { measure: count, problems: checkFinite(count, cause?.name) };
}

/** The emitters that have puffs alive. Flames, flakes and sparks have edges by nature. */
function findPuffs({ project: { Sky } }: FrameReader, t: number): Named[] {
  const alive = Sky.particles(t);
  const emitters = Sky.timeline.emitters.filter(
    ({ name, particleType }) => particleType === "puff" && alive[name] > 0,
  );
  return emitters.flatMap(({ name }) =>
    Sky.root!.getObjectsByProperty("name", `Sky_${name}`).map((object) => ({ object, name })),
  );
}

function inspectEdges(
  reader: FrameReader,
  t: number,
  frame: Picture,
  drawables: Drawable[],
): GateResult {
  const vapours = [...drawables.filter(({ isVapour }) => isVapour), ...findPuffs(reader, t)];
  if (vapours.length === 0) {
    return NOTHING_TO_MEASURE;
  }
  const bare = withHidden(vapours, () => reader.linear(t));
  const length = measureHardEdges(frame, bare);
  const isFaulty = (): boolean => measureHardEdges(reader.linear(t), bare) > LONGEST_EDGE / 2;
  const cause = length > LONGEST_EDGE ? bisect(vapours, isFaulty) : undefined;
  return { measure: length, problems: checkEdges(length, cause?.name) };
}

const isSurface = ({ isVapour, isBackdrop }: Drawable): boolean => !isVapour && !isBackdrop;

/** By the patch, or by `airUniforms`. */
function takesAir(material: Material): boolean {
  const { fog, uniforms } = material as { fog?: boolean; uniforms?: Record<string, IUniform> };
  return Boolean(fog || uniforms?.skyFrameData);
}

/**
 * The frame in fog of one grey. A surface that is the same in black fog and in white takes none.
 */
function drawInFog(reader: FrameReader, t: number, grey: number): Picture {
  const { data, air } = reader.project.Sky.rig!.context.frame;
  const before = data.slice();
  air.color.fill(grey);
  air.colorWeight = 1;
  const picture = reader.linear(t);
  data.set(before);
  return picture;
}

function inspectHaze(reader: FrameReader, t: number, surfaces: Drawable[]): GateResult {
  const { frame, haze } = reader.linearAndHaze(t);
  if (measureFar(haze) <= MOST_UNVEILED) {
    return NOTHING_TO_MEASURE;
  }
  const unveiled = measureUnveiled(frame, haze, drawInFog(reader, t, 0), drawInFog(reader, t, 1));
  const withoutAir = surfaces
    .filter(({ materials }) => !materials.every(takesAir))
    .map(({ name }) => name);
  return { measure: unveiled, problems: checkHaze(unveiled, withoutAir) };
}

function inspectContent(reader: FrameReader, t: number, drawables: Drawable[]): GateResult {
  const draw = (): Picture => reader.linear(t);
  const content = drawables.filter(({ role }) => role === "content");
  const materials = content.flatMap((drawable) => drawable.materials);
  // Depth is the mask, since only a drawable's own material knows its shape.
  const share = measureContent(
    withField(materials, "depthWrite", true, draw),
    withHidden(content, draw),
  );
  // The built-in stage is a light probe, and nobody's subject.
  const isBuiltIn = reader.project.Sky.timeline.scene === undefined;
  return { measure: share, problems: isBuiltIn ? [] : checkContent(share) };
}

/** Second `t` must have just been drawn on the canvas. */
export function inspectFrame(
  reader: FrameReader,
  t: number,
): { measures: Measures; problems: GateProblem[] } {
  const { Sky, display } = reader.project;
  const tone = measureTone(display.read());
  const drawables = findDrawables(reader.project);
  const frame = reader.linear(t);
  const finite = inspectFinite(reader, t, frame, drawables);
  const edges = inspectEdges(reader, t, frame, drawables);

  // The rest measure surfaces and the environment, which leaves out the stars on purpose.
  return withPartsOff(Sky, t, ["particles", "stars", "shadows"], () => {
    const notSurfaces = drawables.filter((drawable) => !isSurface(drawable));
    const notBackdrops = drawables.filter(({ isBackdrop }) => !isBackdrop);
    const haze = withHidden(notSurfaces, () => inspectHaze(reader, t, drawables.filter(isSurface)));
    const mirror = withHidden(notBackdrops, () => inspectMirror(reader, t));
    const content = withPartsOff(Sky, t, ["clouds"], () => inspectContent(reader, t, drawables));
    return {
      measures: {
        ...tone,
        content: content.measure,
        unveiled: haze.measure,
        hardEdge: edges.measure,
        mirror: mirror.disagreement,
        notFinite: finite.measure,
      },
      problems: [
        ...finite.problems,
        ...checkTone(tone),
        ...content.problems,
        ...haze.problems,
        ...edges.problems,
        ...mirror.problems,
      ],
    };
  });
}
