// Whether a long render's memory is flat: Node and every browser process together. Linux only.
import { readdirSync, readFileSync } from "node:fs";
import { mean } from "../measure.js";
import { renderOurs } from "../render/ours.js";
import { inScratchFolder } from "../scratch.js";

/** Garbage comes and goes, so each figure is the mean of samples within so many frames of it. */
const WINDOW_FRAMES = 50;
const FRAMES_PER_SAMPLE = 5;
/** The render goes on for so long after the last figure, which so leaves out its winding down. */
const TAIL_FRAMES = 200;

function readProcess(id) {
  try {
    const status = readFileSync(`/proc/${id}/status`, "utf8");
    const parent = Number(/PPid:\s*(\d+)/.exec(status)[1]);
    const residentKb = Number(/VmRSS:\s*(\d+)/.exec(status)?.[1] ?? 0);
    return { id, parent, residentKb };
  } catch {
    // It has exited since it was listed.
    return undefined;
  }
}

/** Megabytes resident in a process and all under it. */
function residentMb(pid) {
  const ids = readdirSync("/proc").map(Number).filter(Number.isInteger);
  const processes = ids.map(readProcess).filter(Boolean);
  function treeKb(id) {
    const ownKb = processes.find((each) => each.id === id)?.residentKb ?? 0;
    const children = processes.filter((each) => each.parent === id);
    return children.reduce((sum, child) => sum + treeKb(child.id), ownKb);
  }
  return treeKb(pid) / 1024;
}

export default async function renderMemorySuite({ width, height, quick, root, report }) {
  const earlyFrame = 200;
  const lateFrame = quick ? 400 : 2000;
  const frameCount = lateFrame + TAIL_FRAMES;
  const clip = { name: "stage", width, height, quality: "standard", firstFrame: 0, frameCount };
  for (const format of ["mp4", "png"]) {
    const earlyMb = [];
    const lateMb = [];
    const sample = (framesDone, pid) => {
      if (framesDone % FRAMES_PER_SAMPLE !== 0) {
        return;
      }
      if (Math.abs(framesDone - earlyFrame) <= WINDOW_FRAMES) {
        earlyMb.push(residentMb(pid));
      } else if (Math.abs(framesDone - lateFrame) <= WINDOW_FRAMES) {
        lateMb.push(residentMb(pid));
      }
    };
    await inScratchFolder((folder) => renderOurs(root, folder, { ...clip, format }, sample));
    report({
      work: `stage to ${format}: resident at frame ${lateFrame}`,
      ours: mean(lateMb),
      peer: mean(earlyMb),
      against: `at frame ${earlyFrame}`,
      unit: "MB",
    });
  }
}
