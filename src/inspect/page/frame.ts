import type { Material, ShaderMaterial } from "three";
import { slotOf } from "../../rig/frame.js";
import { judgeContent, measureContent } from "../gates/content.js";
import { judgeEdges, LONGEST_EDGE, measureHardEdges } from "../gates/edges.js";
import { countNotFinite, judgeFinite } from "../gates/finite.js";
import type { Picture, Verdict } from "../gates/gate.js";
import { judgeHaze, measureFar, measureUnveiled, MOST_UNVEILED } from "../gates/haze.js";
import { judgeTone, measureTone, type Tone } from "../gates/tone.js";
import { castOf, withField, without, withPartsOff, type Member } from "./drawables.js";
import type { Darkroom } from "./darkroom.js";
import { inspectMirror } from "./mirror.js";

/** The figures behind one frame's verdicts. */
export interface Measures extends Tone {
  content: number;
  unveiled: number;
  hardEdge: number;
  mirror: number;
  notFinite: number;
}

type Subject = Pick<Member, "object" | "name">;

/**
 * One of `suspects` that is at fault, found by halving. `isFaulty` is asked with the others hidden.
 */
function findCulprit(suspects: readonly Subject[], isFaulty: () => boolean): Subject | undefined {
  const isAmong = (some: readonly Subject[]): boolean => {
    const shown = new Set(some);
    return without(
      suspects.filter((each) => !shown.has(each)),
      isFaulty,
    );
  };
  if (isAmong([])) {
    return undefined;
  }
  let left = suspects;
  while (left.length > 1) {
    const half = left.slice(0, left.length >> 1);
    left = isAmong(half) ? half : left.slice(half.length);
  }
  return left[0];
}

function inspectFinite(
  darkroom: Darkroom,
  t: number,
  frame: Picture,
  cast: Member[],
): [number, Verdict[]] {
  const count = countNotFinite(frame);
  const culprit =
    count > 0 ? findCulprit(cast, () => countNotFinite(darkroom.linear(t)) > 0) : undefined;
  return [count, judgeFinite(count, culprit?.name)];
}

function inspectEdges(
  darkroom: Darkroom,
  t: number,
  frame: Picture,
  cast: Member[],
): [number, Verdict[]] {
  const { Sky } = darkroom.project;
  const alive = Sky.particles(t);
  // Flames, flakes and sparks have edges by nature.
  const emitters = Sky.timeline.emitters
    .filter(({ name, particleType }) => particleType === "puff" && alive[name] > 0)
    .flatMap(({ name }) =>
      Sky.root!.getObjectsByProperty("name", `Sky_${name}`).map((object) => ({ object, name })),
    );
  const subjects = [...cast.filter(({ isVapour }) => isVapour), ...emitters];
  if (subjects.length === 0) {
    return [0, []];
  }
  const bare = without(subjects, () => darkroom.linear(t));
  const length = measureHardEdges(frame, bare);
  const culprit =
    length > LONGEST_EDGE
      ? findCulprit(subjects, () => measureHardEdges(darkroom.linear(t), bare) > LONGEST_EDGE / 2)
      : undefined;
  return [length, judgeEdges(length, culprit?.name)];
}

const isSurface = ({ isVapour, isBackdrop }: Member): boolean => !isVapour && !isBackdrop;

const takesAir = (material: Material): boolean =>
  (material as ShaderMaterial).fog ||
  Boolean((material as Partial<ShaderMaterial>).uniforms?.skyFrame);

function inspectHaze(darkroom: Darkroom, t: number, cast: Member[]): [number, Verdict[]] {
  const { data } = darkroom.project.Sky.rig!.craft.frame;
  const [frame, asked] = darkroom.linearAndHaze(t);
  if (measureFar(asked) <= MOST_UNVEILED) {
    return [0, []];
  }
  const before = data.slice();
  const [black, white] = [0, 1].map((level) => {
    data.fill(level, slotOf("skyAirColor"), slotOf("skyAirColor") + 3)[
      slotOf("skyAirColorWritten")
    ] = 1;
    return darkroom.linear(t);
  });
  data.set(before);
  const unveiled = measureUnveiled(frame, asked, black, white);
  return [
    unveiled,
    judgeHaze(
      unveiled,
      cast.filter(({ materials }) => !materials.every(takesAir)).map(({ name }) => name),
    ),
  ];
}

function inspectContent(darkroom: Darkroom, t: number, cast: Member[]): [number, Verdict[]] {
  const content = cast.filter(({ role }) => role === "content");
  // Depth is the mask, since only a drawable's own material knows its shape.
  const whole = withField(
    content.flatMap(({ materials }) => materials),
    "depthWrite",
    true,
    () => darkroom.linear(t),
  );
  const share = measureContent(
    whole,
    without(content, () => darkroom.linear(t)),
  );
  // The built-in stage is a light probe, and nobody's subject.
  return [share, darkroom.project.Sky.timeline.scene === undefined ? [] : judgeContent(share)];
}

/**
 * Runs every gate that needs only one frame. `display` is that frame, which has just been drawn.
 */
export function inspectFrame(
  darkroom: Darkroom,
  t: number,
  display: Picture<Uint8Array>,
): { measures: Measures; verdicts: Verdict[] } {
  const { Sky } = darkroom.project;
  const cast = castOf(darkroom.project);
  const tone = measureTone(display);
  const frame = darkroom.linear(t);
  const [notFinite, finiteVerdicts] = inspectFinite(darkroom, t, frame, cast);
  const [hardEdge, edgeVerdicts] = inspectEdges(darkroom, t, frame, cast);
  // The rest look at surfaces and at the environment, which leaves out the stars on purpose.
  return withPartsOff(Sky, t, ["particles", "stars", "shadows"], () => {
    const [unveiled, hazeVerdicts] = without(
      cast.filter((member) => !isSurface(member)),
      () => inspectHaze(darkroom, t, cast.filter(isSurface)),
    );
    const mirror = without(
      cast.filter(({ isBackdrop }) => !isBackdrop),
      () => inspectMirror(darkroom, t),
    );
    const [content, contentVerdicts] = withPartsOff(Sky, t, ["clouds"], () =>
      inspectContent(darkroom, t, cast),
    );
    return {
      measures: { ...tone, content, unveiled, hardEdge, mirror: mirror.disagreement, notFinite },
      verdicts: [
        ...finiteVerdicts,
        ...judgeTone(tone),
        ...contentVerdicts,
        ...hazeVerdicts,
        ...edgeVerdicts,
        ...mirror.verdicts,
      ],
    };
  });
}
