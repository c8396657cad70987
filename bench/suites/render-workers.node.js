// The figures behind the default of --workers.
import { renderOurs } from "../render/ours.js";
import { inScratchFolder } from "../scratch.js";

export default async function renderWorkersSuite({ width, height, quick, root, report }) {
  const frameCount = quick ? 4 : 384;
  const clip = { name: "stage", width, height, quality: "standard", firstFrame: 0, frameCount };
  for (const format of ["mp4", "png"]) {
    for (const workers of quick ? [2] : [1, 2, 4, 8]) {
      const job = { ...clip, format, workers };
      const { frameMs } = await inScratchFolder((folder) => renderOurs(root, folder, job));
      report({
        work: `stage to ${format}, --workers ${workers}, start to exit`,
        ours: 1000 / frameMs,
        unit: "fps",
      });
    }
  }
}
