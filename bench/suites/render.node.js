// Offline rendering beside Remotion, on one scene, browser and back end: time, size and fidelity.
import { availableParallelism } from "node:os";
import { describeDriver, launchBrowser } from "../browser.js";
import { asUsersRunIt, atMatchedWork } from "../labels.js";
import { megabytesIn, psnrDb } from "../render/files.js";
import { renderOurs } from "../render/ours.js";
import { renderRemotion } from "../render/remotion.js";
import { inScratchFolder } from "../scratch.js";
import { FPS } from "../timelines.js";

export { bundleForRemotion } from "../render/remotion.js";

const FIRST_FRAME = 30 * FPS;
/** A software renderer would take many minutes over the film. */
const GPU_CLIP = { name: "film", frameCount: 15 * FPS };
const SOFTWARE_CLIP = { name: "stage", frameCount: 2 * FPS };

/** Remotion's manual says to try several. Its default is half of the cores, and at most eight. */
function concurrenciesToTry() {
  const counts = [1 / 8, 1 / 4, 1 / 2, 1].map((share) => Math.ceil(share * availableParallelism()));
  return new Set(counts);
}

const megabitsPerS = (megabytes, { frameCount }) => (8 * megabytes * FPS) / frameCount;

/** Gives a function for each side, which renders `clip` with some changes and measures it. */
function createSides({ root, launched, clip, referenceFolder }) {
  const measure = (render, changes) =>
    inScratchFolder(async (folder) => {
      const job = { ...clip, ...changes };
      const { frameMs } = await render(folder, job);
      const psnr = await psnrDb(folder, referenceFolder, job);
      return { frameMs, psnr, megabytes: megabytesIn(folder), options: job.remotion };
    });
  return {
    ours: (changes) => measure((folder, job) => renderOurs(root, folder, job), changes),
    remotion: (changes) =>
      measure((folder, job) => renderRemotion(root, folder, job, launched), changes),
  };
}

async function fastestRemotion(sides, format) {
  const results = [];
  for (const concurrency of concurrenciesToTry()) {
    const result = await sides.remotion({ format, remotion: { concurrency } });
    const frameMs = result.frameMs.toFixed(1);
    console.log(`  (Remotion to ${format}, concurrency ${concurrency}: ${frameMs} ms a frame)`);
    results.push(result);
  }
  return results.toSorted((a, b) => a.frameMs - b.frameMs)[0];
}

function reportPair(report, work, ours, peer) {
  const against = "Remotion";
  report({ work, ours: ours.frameMs, peer: peer.frameMs, against, unit: "ms/frame" });
  report({ work: "  size", ours: ours.megabytes, peer: peer.megabytes, against, unit: "MB" });
  report({
    work: "  PSNR against our PNGs",
    ours: ours.psnr,
    peer: peer.psnr,
    against,
    unit: "dB",
  });
}

async function compareVideos(report, sides, clip) {
  const format = "mp4";
  const ours = await sides.ours({ format });
  const peer = await fastestRemotion(sides, format);
  reportPair(report, asUsersRunIt("MP4"), ours, peer);

  const oursSmall = await sides.ours({ format, megabitsPerS: megabitsPerS(peer.megabytes, clip) });
  reportPair(report, atMatchedWork("MP4, ours at Remotion's bitrate"), oursSmall, peer);

  // Its frames reach the encoder as JPEGs, whose default quality of 80 would waste the extra bits.
  const videoBitrate = `${Math.round(1000 * megabitsPerS(ours.megabytes, clip))}k`;
  const remotion = { ...peer.options, videoBitrate, jpegQuality: 100 };
  const peerLarge = await sides.remotion({ format, remotion });
  reportPair(report, atMatchedWork("MP4, Remotion at our bitrate"), ours, peerLarge);
}

export default async function renderSuite({ width, height, quick, root, report }) {
  const launched = await launchBrowser();
  await launched.browser.close();
  const { name, frameCount } = launched.backend.kind === "GPU" ? GPU_CLIP : SOFTWARE_CLIP;
  const clip = {
    name,
    width,
    height,
    quality: "standard",
    firstFrame: FIRST_FRAME,
    frameCount: quick ? 6 : frameCount,
  };
  console.log(`  ${describeDriver(launched.backend)}, ${width}x${height}`);
  console.log(`  ${clip.frameCount} frames of the ${name}, from start to exit`);

  // Two frames on each side fill the driver's shader cache, so that neither pays for the other.
  const warmUp = { ...clip, format: "png", frameCount: 2, remotion: { concurrency: 1 } };
  await inScratchFolder((folder) => renderOurs(root, folder, warmUp));
  await inScratchFolder((folder) => renderRemotion(root, folder, warmUp, launched));

  await inScratchFolder(async (referenceFolder) => {
    const { frameMs } = await renderOurs(root, referenceFolder, { ...clip, format: "png" });
    const reference = { frameMs, megabytes: megabytesIn(referenceFolder), psnr: Infinity };
    const sides = createSides({ root, launched, clip, referenceFolder });
    await compareVideos(report, sides, clip);
    const peer = await fastestRemotion(sides, "png");
    reportPair(report, asUsersRunIt("PNG (also matched)"), reference, peer);
  });
}
