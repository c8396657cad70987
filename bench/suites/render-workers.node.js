// The figures behind the default of --workers.
import { inScratch, timeOurs } from "../render/ours.js";

export default async function ({ width, height, quick, root, report }) {
  for (const format of ["mp4", "png"]) {
    for (const workers of quick ? [2] : [1, 2, 4, 8]) {
      const job = {
        name: "stage",
        format,
        width,
        height,
        quality: "standard",
        first: 0,
        count: quick ? 4 : 384,
        workers,
      };
      const { whole } = await inScratch((folder) => timeOurs(root, folder, job));
      await report({
        work: `stage to ${format}, --workers ${workers}, start to exit`,
        ours: whole,
        unit: "fps",
      });
    }
  }
}
