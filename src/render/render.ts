import { setMaxListeners } from "node:events";
import { existsSync, statSync } from "node:fs";
import { access, constants, mkdir } from "node:fs/promises";
import type { Driver } from "../server/browser.js";
import { chooseTimeline } from "../server/choose-timeline.js";
import { findBrowser } from "../server/find-browser.js";
import { shownPath } from "../server/paths.js";
import { loadProject } from "../server/project.js";
import { formatRate } from "../time/rate.js";
import { cleanUp } from "./cleanup.js";
import { explainDiskError, uniqueName } from "./files.js";
import {
  changedParts,
  describeParts,
  describeRenderer,
  fingerprintOf,
  hashTimelineFiles,
} from "./fingerprint.js";
import { hashFile, hashOf } from "./hash.js";
import { jobOf, outputName, pathOf, type Job } from "./job.js";
import { acquireLease, type Lease } from "./lease.js";
import { defaultWorkerCount, runLocally } from "./local.js";
import { migrateStateFolder } from "./migrate.js";
import type { RenderEvent, RenderOptions, RenderResult } from "./options.js";
import type { Origin } from "./origin.js";
import { OutputManifest } from "./output-manifest.js";
import { isVideoCurrent, remainingSteps, scanOutput } from "./output-scan.js";
import {
  checkInputsAgree,
  choosePlanId,
  provenanceOf,
  readSavedPlan,
  savePlan,
  type Plan,
} from "./plan.js";
import { exchangeFrames, findReturningFrames } from "./previous-frames.js";
import { trackProgress } from "./progress.js";
import { requireFfmpeg } from "./prores.js";
import { RenderRunner } from "./runner.js";
import { requireWholeNumber } from "./settings.js";
import { formatSize } from "./size.js";
import { countFrames, segmentPath, stepsOf } from "./steps.js";

const MAX_WORKERS = 64;

type Emit = (event: RenderEvent) => void;
type NoteListener = (message: string) => void;

/** Returns a function that emits each note once, however many browsers report it. */
function uniqueNotes(emit: Emit): NoteListener {
  const emitted = new Set<string>();
  return (message) => {
    if (!emitted.has(message)) {
      emit({ type: "note", message });
      emitted.add(message);
    }
  };
}

async function createPlan(
  job: Job,
  inputs: Map<string, string>,
  backend: Driver,
  signal: AbortSignal,
): Promise<Plan> {
  const fingerprint = await fingerprintOf(job, inputs, await describeRenderer(backend));
  const manifest = new OutputManifest(job.stateFolder);
  const id = await choosePlanId(job, fingerprint, await manifest.read(), signal);
  const { audio } = job.project;
  const sound = audio && job.kind === "video" ? await hashFile(audio) : undefined;
  return { id, fingerprint, job, manifest, inputs, sound };
}

/**
 * Renders with equal keys may run side by side. The ranges of one sequence may. Those of one file
 * may not, unless they are its shards, or a farm is still at work on it.
 */
function leaseKeyOf(plan: Plan, usesFarm: boolean): string {
  const { kind, shard } = plan.job;
  const { id, holds, sound } = provenanceOf(plan);
  const isShared = kind === "sequence" || shard.count > 1 || usesFarm;
  return hashOf([id, holds, sound, isShared ? "" : uniqueName()]);
}

/** Saves a plan in place of the one before, and says what becomes of that one's work. */
async function replaceSavedPlan(plan: Plan, onNote: NoteListener): Promise<void> {
  const { job, id, fingerprint } = plan;
  const previous = await readSavedPlan(job.stateFolder);
  if (previous && previous.id !== id) {
    const changed = changedParts(previous.print, fingerprint);
    const onlyRendererChanged = changed.length === 1 && changed[0] === "renderer";
    if (job.shard.count > 1 && !job.force && onlyRendererChanged) {
      throw new Error(
        `Other shards drew ${shownPath(outputName(job))} on ${previous.print.renderer}, ` +
          `and this machine has ${fingerprint.renderer}. Add --force to start again on this one.`,
      );
    }
    if (job.kind !== "still") {
      const subject = changed.length > 0 ? describeParts(changed) : "An asset";
      onNote(`${subject} changed, so the earlier work is not used.`);
    }
  }
  await savePlan(plan);
}

async function joinVideo(plan: Plan, clips: readonly string[]): Promise<void> {
  const { muxSegments } = await import("./mux.js");
  await muxSegments(plan, clips);
}

/** Joins a video if all its segments are there. Returns whether the output is complete. */
async function finishOutput(plan: Plan): Promise<boolean> {
  const { job } = plan;
  const steps = stepsOf(job);
  await checkInputsAgree(plan);
  if (job.kind !== "video" && job.shard.count === 1) {
    return true;
  }
  if (job.kind === "video" && steps.every((step) => existsSync(segmentPath(plan, step)))) {
    const clips = steps.filter((step) => step.kind === "clip");
    await joinVideo(
      plan,
      clips.map((step) => segmentPath(plan, step)),
    );
    return true;
  }
  // Another shard or an earlier render may have completed it.
  const rendered = await scanOutput(plan);
  if (remainingSteps(plan, rendered, steps).length > 0) {
    return false;
  }
  if (job.kind === "video" && !isVideoCurrent(plan, rendered)) {
    // Only the sound has changed, so the pictures are taken from the output itself.
    await joinVideo(plan, [job.output]);
  }
  return true;
}

async function renderJob(
  job: Job,
  options: RenderOptions,
  emit: Emit,
): Promise<Omit<RenderResult, "seconds">> {
  const { settings, shard } = job;
  const output = outputName(job);
  const usesFarm = Boolean(options.redis);
  const failure = new AbortController();
  const signal = options.signal
    ? AbortSignal.any([options.signal, failure.signal])
    : failure.signal;
  // Every browser listens to the signal, and Node warns of more than ten listeners.
  setMaxListeners(0, signal);
  const onNote = uniqueNotes(emit);
  const runnerOptions = { browser: findBrowser(options.browser), signal, onNote };
  await mkdir(job.stateFolder, { recursive: true });
  await access(job.stateFolder, constants.W_OK);
  const inputs = await hashTimelineFiles(job);
  const runner = await RenderRunner.start(job, runnerOptions);
  let lease: Lease | undefined;
  try {
    const { backend } = runner;
    const plan = await createPlan(job, inputs, backend, signal);
    const leaseKey = leaseKeyOf(plan, usesFarm);
    lease = await acquireLease(job, leaseKey);
    await migrateStateFolder(plan);
    const rendered = await scanOutput(plan);
    const returning = await findReturningFrames(plan, rendered);

    const shardSteps = stepsOf(job).filter((_step, i) => i % shard.count === shard.index);
    const steps = remainingSteps(plan, new Map([...rendered, ...returning]), shardSteps);
    const frames = countFrames(shardSteps);
    const framesToDraw = countFrames(steps);
    const framesDone = frames - framesToDraw;
    const wantedWorkers = options.workers ?? defaultWorkerCount(job, steps, backend);
    const workers = usesFarm ? 0 : Math.min(steps.length, wantedWorkers);
    emit({
      type: "start",
      output,
      frames,
      done: framesDone,
      size: formatSize(settings),
      fps: formatRate(settings.fps),
      backend: backend.kind,
      renderer: backend.renderer,
      workers,
    });

    // The earlier work is touched only after the film has loaded, so a broken scene costs nothing.
    const commitPlan = async (): Promise<void> => {
      await replaceSavedPlan(plan, onNote);
      const notes = await exchangeFrames(plan, rendered, returning);
      notes.forEach(onNote);
    };
    const onFrame = trackProgress(frames, framesDone, emit);
    if (steps.length === 0) {
      await commitPlan();
    } else if (usesFarm) {
      await runner.preload(plan);
      await Promise.all([commitPlan(), runner.close()]);
      const { runOnFarm } = await import("./farm/submit.js");
      await runOnFarm(plan, steps, { options, leaseKey, signal, onFrame, onNote });
    } else {
      await runLocally(plan, steps, runner, {
        ...runnerOptions,
        workers,
        onLoaded: commitPlan,
        onFrame,
        onError: (error) => failure.abort(error),
      });
    }

    // The browser closes while the segments are joined. The `finally` below waits for it.
    runner.close().catch(() => undefined);
    const complete = await finishOutput(plan);
    if (complete) {
      await cleanUp(plan, lease);
    }
    const firstFile = pathOf(job, job.frames[0]);
    const lastFile = pathOf(job, job.frames.at(-1)!);
    return {
      output,
      firstFile,
      lastFile,
      frames,
      drawn: framesToDraw,
      complete,
      backend: backend.kind,
    };
  } finally {
    await Promise.all([runner.close(), lease?.release()]);
  }
}

/**
 * Renders a film, or carries on with a render that was stopped.
 * Rejects before anything is drawn if the timeline or an option is at fault, or if it would replace
 * anything but an earlier render of this project at this size.
 */
export function render(options: RenderOptions): Promise<RenderResult> {
  return renderAs(undefined, options);
}

/** `render`, for a command whose timeline is a temporary one, and so cannot be the origin. */
export async function renderAs(
  origin: Origin | undefined,
  options: RenderOptions,
): Promise<RenderResult> {
  const startMs = performance.now();
  if (typeof options?.output !== "string") {
    throw new TypeError(`render needs an output: render({ output: "film.mp4" }).`);
  }
  const emit: Emit = (event) => options.onEvent?.(event);
  const timelinePath = chooseTimeline(options.timeline, (message) =>
    emit({ type: "note", message }),
  );
  const asked = jobOf(await loadProject(timelinePath), options);
  const job = { ...asked, origin: origin ?? asked.origin };
  if (options.workers !== undefined) {
    requireWholeNumber("workers", options.workers, 1, MAX_WORKERS);
  }
  if (job.settings.format === "mov" && !options.redis) {
    await requireFfmpeg();
  }
  try {
    if (statSync(job.output, { throwIfNoEntry: false })?.isDirectory()) {
      throw new Error(`${shownPath(job.output)} is a folder. Name a file.`);
    }
    const outcome = await renderJob(job, options, emit);
    const result = { ...outcome, seconds: (performance.now() - startMs) / 1000 };
    emit({ type: "done", ...result });
    return result;
  } catch (error) {
    throw explainDiskError(error, outputName(job));
  }
}
