import { isTimeName, parseTime } from "../time/expression.js";
import { frameCount, parseRate, type Rate } from "../time/rate.js";
import { compileActs } from "./acts.js";
import { compileCell } from "./cell.js";
import { Compiler, isRecord, type Finding } from "./compiler.js";
import { compileEmitters } from "./emitters.js";
import { formatPath, messageOf, quote, TimelineError, type Path, type Problem } from "./errors.js";
import { LIMITS } from "./limits.js";
import {
  DATE_CHANNEL,
  timelineSchema,
  TRACK_CHANNEL,
  VERSION,
  type TimelineInput,
} from "./schema.js";
import { checkShape } from "./shape.js";
import { compileShots } from "./shots.js";
import { compileSkyboxes } from "./skyboxes.js";
import type { TimelineSource } from "./source.js";
import type { Timeline, Waiver } from "./timeline.js";

const NO_FILE: TimelineSource = {
  location: undefined,
  files: [],
  locate: (path) => ({ field: formatPath(path) }),
};

/**
 * `root` without the value at `path`, so that one fault does not hide the rest. A list keeps its
 * length.
 */
function without(root: unknown, [step, ...rest]: Path): unknown {
  if (Array.isArray(root) && typeof step === "number") {
    return root.with(step, rest.length > 0 ? without(root[step], rest) : {});
  }
  if (!isRecord(root)) {
    return root;
  }
  const { [step]: child, ...others } = root;
  return rest.length > 0 ? { ...root, [step]: without(child, rest) } : others;
}

function createCompiler(input: TimelineInput): Compiler {
  const findings: Finding[] = [];
  // A rate that is missing or faulty is reported, and this one lets the search for faults go on.
  let fps: Rate = { num: 24, den: 1 };
  try {
    fps = parseRate(input.fps ?? 24);
  } catch (error) {
    findings.push({ path: ["fps"], message: messageOf(error) });
  }
  const names = [
    ...Object.entries(input.cues ?? {}).map(([name, written]) => ({
      name,
      written,
      path: ["cues", name],
      namePath: ["cues", name],
    })),
    ...input.acts.map(({ name, start }, i) => ({
      name,
      written: start,
      path: ["acts", i, "start"],
      namePath: ["acts", i, "name"],
    })),
  ].filter(({ name }) => name !== undefined);
  const seen = new Set<string>();
  for (const { name, namePath } of names) {
    if (!isTimeName(name)) {
      findings.push({
        path: namePath,
        message:
          `${quote(name)} cannot be a name, since times refer to names. ` +
          `Use a word with no + or -, such as "blue_hour".`,
      });
    }
    if (seen.has(name)) {
      findings.push({
        path: namePath,
        message: `"${name}" already names a cue or an act. Choose another name.`,
      });
    }
    seen.add(name);
  }
  const compiler = new Compiler(
    fps,
    input.seed ?? 0,
    input.duration,
    names.map((entry) => [entry.name, entry]),
  );
  for (const { path, message } of findings) {
    compiler.problem(path, message);
  }
  return compiler;
}

function compileWaivers(compiler: Compiler, written: TimelineInput["waivers"] = []): Waiver[] {
  return written.map((waiver, i) => {
    const start = compiler.time(waiver.start, ["waivers", i, "start"]);
    const end = compiler.time(waiver.end, ["waivers", i, "end"]);
    if (end <= start) {
      compiler.problem(
        ["waivers", i, "end"],
        `The waiver ends at ${end}, which is not after its start at ${start}.`,
      );
    }
    return { ...waiver, start, end };
  });
}

function compile(compiler: Compiler, input: TimelineInput, source: TimelineSource): Timeline {
  const { fps, duration, seed } = compiler;
  if (duration <= 0 || duration > LIMITS.durationS) {
    compiler.problem(
      ["duration"],
      `${duration} is out of range. A film lasts more than 0 and at most ${LIMITS.durationS} seconds.`,
    );
  }

  const cues = Object.fromEntries(
    Object.keys(input.cues ?? {}).map((name) => [name, compiler.secondsOf(name)]),
  );
  const acts = compileActs(compiler, input.acts);
  const almanacAct = acts.findIndex((act) => act.labels["key.source"] === "almanac");
  if (almanacAct >= 0 && (!input.place || input.date === undefined || input.date === "auto")) {
    compiler.problem(
      ["acts", almanacAct, "key", "source"],
      `The almanac needs "place" and "date" at the top of the timeline.`,
    );
  }
  const waivers = compileWaivers(compiler, input.waivers);

  return {
    ...source,
    version: VERSION,
    fps,
    duration,
    frameCount: frameCount(duration, fps),
    seed,
    cues,
    acts,
    shots: compileShots(compiler, input.shots),
    hasShots: Boolean(input.shots?.length),
    emitters: compileEmitters(compiler, input.emitters),
    cell: compileCell(compiler, input.cell),
    skyboxes: compileSkyboxes(compiler, acts, input.skyboxes),
    tracks: new Map(
      Object.entries(input.tracks ?? {}).map(([name, written]) => [
        name,
        compiler.track(TRACK_CHANNEL, written, ["tracks", name])!,
      ]),
    ),
    waivers,
    scene: input.scene,
    audio: input.audio,
    place: input.place,
    date: compiler.track(DATE_CHANNEL, input.date, ["date"]),
    time: (written) => parseTime(written, fps, compiler.secondsOf),
  };
}

const byFileAndLine = (a: Problem, b: Problem): number =>
  (a.file ?? "").localeCompare(b.file ?? "") || (a.line ?? 0) - (b.line ?? 0);

/**
 * Checks and compiles a document whose act files are already merged in. `earlier` are the problems
 * of reading them.
 */
export function compileTimeline(
  document: unknown,
  source: TimelineSource,
  earlier: readonly Problem[] = [],
): Timeline {
  // With more faults of shape than this, no search is made for other faults.
  const MOST_SHAPE_FAULTS = 200;

  const fail = (findings: readonly Finding[]): never => {
    const problems = [
      ...earlier,
      ...findings.map(({ path, message }) => ({ ...source.locate(path), message })),
    ];
    const distinct = new Map(
      problems.map((problem) => [`${problem.file} ${problem.field} ${problem.message}`, problem]),
    );
    throw new TimelineError([...distinct.values()].sort(byFileAndLine));
  };
  if (!isRecord(document)) {
    return fail([
      {
        path: [],
        message:
          `A timeline is an object with "version", "fps", ` +
          `"duration" and "acts", not ${quote(document)}.`,
      },
    ]);
  }
  if (typeof document.version === "number" && document.version > VERSION) {
    return fail([
      {
        path: ["version"],
        message:
          `This timeline is version ${document.version}, ` +
          `but this sky-director reads up to version ${VERSION}. Upgrade sky-director.`,
      },
    ]);
  }

  const shapeFaults = checkShape(timelineSchema, document);
  if (shapeFaults.length > MOST_SHAPE_FAULTS) {
    return fail(shapeFaults);
  }
  let remaining: unknown = document;
  for (const { path } of shapeFaults) {
    remaining = without(remaining, path);
  }
  const input = { acts: [], ...(remaining as object) } as unknown as TimelineInput;
  const compiler = createCompiler(input);
  try {
    const timeline = compile(compiler, input, source);
    if (earlier.length + shapeFaults.length + compiler.findings.length === 0) {
      return timeline;
    }
  } catch (error) {
    // A required field that is missing can stop the search for further faults. It has been
    // reported.
    if (shapeFaults.length === 0) {
      throw error;
    }
  }
  return fail([...shapeFaults, ...compiler.findings]);
}

/**
 * Checks a timeline given as an object, with its acts inline. Throws a TimelineError that lists
 * every problem.
 */
export function parseTimeline(document: unknown): Timeline {
  const acts: unknown[] = isRecord(document) && Array.isArray(document.acts) ? document.acts : [];
  const message =
    "parseTimeline reads no files. Put this act's groups inline, or use loadTimeline.";
  const problems = acts.flatMap((act, i) =>
    isRecord(act) && "file" in act ? [{ field: `acts[${i}].file`, message }] : [],
  );
  return compileTimeline(document, NO_FILE, problems);
}
