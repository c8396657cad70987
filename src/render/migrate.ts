import { relative } from "node:path";
import { hashOf } from "./hash.js";
import { provenanceOf, readSavedPlan, type Plan, type SavedPlan } from "./plan.js";

/** Whether release 0.1 would have given this job the same settings, and timeline or scene. */
function isSameFilm({ job, inputs, fingerprint }: Plan, { print }: SavedPlan): boolean {
  const { timeline, scene, files, root } = job.project;
  const sourceFiles = new Set([...timeline.files, ...(scene?.files ?? [])]);
  const assetNames = files.filter((path) => !sourceFiles.has(path)).map((p) => relative(root, p));
  const timelineHash = hashOf(timeline.files.map((path) => inputs.get(path)!).sort());
  const sceneHash = scene && hashOf([scene.code, assetNames.sort()]);
  return (
    print.settings === fingerprint.settings &&
    (print.timeline === timelineHash || print.scene === sceneHash)
  );
}

/**
 * Release 0.1 did not record an output's origin. If its saved plan shows that its files are of this
 * job's film, they are given this job's.
 */
export async function migrateStateFolder(plan: Plan): Promise<void> {
  const { job, manifest } = plan;
  const saved = await readSavedPlan(job.stateFolder);
  if (!saved || saved.version !== undefined || !isSameFilm(plan, saved)) {
    return;
  }
  const { holds, origin } = provenanceOf(plan);
  for (const entry of await manifest.read()) {
    const hasOtherFrames = job.kind === "video" && entry.holds !== holds;
    if (entry.file !== undefined && !entry.origin && !hasOtherFrames) {
      await manifest.add({ ...entry, origin });
    }
  }
}
