import { setMaxListeners } from "node:events";
import { existsSync, statSync } from "node:fs";
import { access, constants, mkdir } from "node:fs/promises";
import { chooseTimeline } from "../server/choose-timeline.js";
import { findBrowser } from "../server/find-browser.js";
import { shownPath } from "../server/paths.js";
import { loadProject } from "../server/project.js";
import { formatRate } from "../time/rate.js";
import { explainDiskFault, hashOf, uniqueName } from "./files.js";
import { jobOf, type Job } from "./job.js";
import { takeLease, type Lease } from "./lease.js";
import { Ledger } from "./ledger.js";
import { runLocally, usualWorkers } from "./local.js";
import { Operator } from "./operator.js";
import type { RenderEvent, RenderOptions, RenderResult } from "./options.js";
import {
  checkInputsAgree,
  chooseId,
  framesIn,
  piecePath,
  post,
  readPosted,
  stampOf,
  stepsOf,
  type Plan,
} from "./plan.js";
import { differences, hashSources, printOf, rendererOf } from "./print.js";
import { trackProgress } from "./progress.js";
import { requireFfmpeg } from "./prores.js";
import { within } from "./settings.js";
import { formatSize } from "./size.js";
import { setAside, stepsLeft, surveyOf, tidy, type Survey } from "./survey.js";

/** Puts a plan in place of the one before, and says what becomes of that one's work. */
async function takeOver(
  plan: Plan,
  survey: Survey,
  note: (message: string) => void,
): Promise<void> {
  const { job, id, print } = plan;
  const before = await readPosted(job.state);
  if (before && before.id !== id) {
    const changed = differences(before.print, print);
    if (job.shard.count > 1 && !job.force && String(changed) === "renderer") {
      throw new Error(
        `Other shards drew ${shownPath(job.output)} on ${before.print.renderer}, and this machine has ${print.renderer}. Add --force to start again on this one.`,
      );
    }
    if (job.kind !== "still") {
      note(
        `${changed.length > 0 ? `The ${changed.join(" and the ")}` : "An asset"} changed, so the earlier work is not used.`,
      );
    }
  }
  await post(plan);
  const moved = await setAside(plan, survey);
  if (moved) {
    note(moved);
  }
}

/** Joins a video if all its pieces are there. Returns whether the output is complete. */
async function finish(plan: Plan): Promise<boolean> {
  const { job, ledger } = plan;
  const steps = stepsOf(job);
  await checkInputsAgree(plan);
  if (job.kind !== "video") {
    return (
      job.shard.count === 1 || stepsLeft(plan, await surveyOf(job, ledger), steps).length === 0
    );
  }
  if (!steps.every((step) => existsSync(piecePath(plan, step)))) {
    return stepsLeft(plan, await surveyOf(job, ledger), steps).length === 0;
  }
  const { assemble } = await import("./assemble.js");
  await assemble(plan);
  return true;
}

async function renderJob(
  job: Job,
  options: RenderOptions,
  emit: (event: RenderEvent) => void,
): Promise<Omit<RenderResult, "seconds">> {
  const { output, settings, shard } = job;
  const failure = new AbortController();
  const signal = options.signal
    ? AbortSignal.any([options.signal, failure.signal])
    : failure.signal;
  setMaxListeners(0, signal);
  const said = new Set<string>();
  const note = (message: string): void => {
    if (!said.has(message)) {
      emit({ type: "note", message });
    }
    said.add(message);
  };
  const crew = { browser: findBrowser(options.browser), signal, onNote: note };
  await mkdir(job.state, { recursive: true });
  await access(job.state, constants.W_OK);
  const inputs = await hashSources(job);
  const operator = await Operator.start(job, crew);
  let lease: Lease | undefined;
  try {
    const { backend } = operator.booth;
    const print = printOf(job, inputs, await rendererOf(backend));
    const ledger = new Ledger(job.state);
    const plan: Plan = {
      job,
      ledger,
      print,
      inputs,
      id: await chooseId(job, print, await ledger.read()),
    };
    // Ranges of one sequence may be drawn side by side. One file may not, but by its shards, or by
    // a farm that is still at work on it.
    const terms = hashOf([
      stampOf(plan),
      job.kind === "sequence" || shard.count > 1 || options.redis ? "" : uniqueName(),
    ]);
    lease = await takeLease(job, terms);
    const survey = await surveyOf(job, ledger);

    const share = stepsOf(job).filter((_step, i) => i % shard.count === shard.index);
    const left = stepsLeft(plan, survey, share);
    const [frames, drawn] = [framesIn(share), framesIn(left)];
    const workers = options.redis
      ? 0
      : Math.min(left.length, options.workers ?? usualWorkers(job, left, backend));
    emit({
      type: "start",
      output,
      frames,
      done: frames - drawn,
      size: formatSize(settings),
      fps: formatRate(settings.fps),
      backend: backend.kind,
      renderer: backend.renderer,
      workers,
    });

    const begin = (): Promise<void> => takeOver(plan, survey, note);
    const onFrame = trackProgress(frames, frames - drawn, emit);
    if (left.length === 0) {
      await begin();
    } else if (options.redis) {
      await operator.setUp(plan);
      await Promise.all([begin(), operator.close()]);
      const { runOnFarm } = await import("./farm/submit.js");
      await runOnFarm(plan, left, { options, terms, signal, onFrame, onNote: note });
    } else {
      await runLocally(plan, left, operator, {
        ...crew,
        workers,
        begin,
        onFrame,
        stop: (error) => failure.abort(error),
      });
    }

    // The browser closes while the pieces are joined.
    operator.close().catch(() => undefined);
    const complete = await finish(plan);
    if (complete) {
      await tidy(plan, lease);
    }
    return { output, frames, drawn, complete, backend: backend.kind };
  } finally {
    await Promise.all([operator.close(), lease?.release()]);
  }
}

/**
 * Renders a film, or carries on with a render that was stopped.
 * Rejects before anything is drawn if the timeline or an option is at fault, or if it would replace
 * a file that no render wrote.
 */
export async function render(options: RenderOptions): Promise<RenderResult> {
  const startMs = performance.now();
  if (typeof options?.output !== "string") {
    throw new TypeError(`render needs an output: render({ output: "film.mp4" }).`);
  }
  const emit = (event: RenderEvent): void => options.onEvent?.(event);
  const job = jobOf(
    await loadProject(
      chooseTimeline(options.timeline, (message) => emit({ type: "note", message })),
    ),
    options,
  );
  if (options.workers !== undefined) {
    within("workers", options.workers, 1, 64);
  }
  if (job.settings.format === "mov" && !options.redis) {
    await requireFfmpeg();
  }
  try {
    if (statSync(job.output, { throwIfNoEntry: false })?.isDirectory()) {
      throw new Error(`${shownPath(job.output)} is a folder. Name a file.`);
    }
    const result = {
      ...(await renderJob(job, options, emit)),
      seconds: (performance.now() - startMs) / 1000,
    };
    emit({ type: "done", ...result });
    return result;
  } catch (error) {
    throw explainDiskFault(error, job.output);
  }
}
