// Whether a long render's memory is flat: Node and every browser process together.
import { inScratch, residentMb, timeOurs } from "../render/ours.js";

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

export default async function ({ width, height, quick, root, report }) {
  const [early, late] = quick ? [200, 400] : [200, 2000];
  for (const format of ["mp4", "png"]) {
    // Garbage comes and goes, so each figure is the mean over a hundred frames.
    const near = new Map([
      [early, []],
      [late, []],
    ]);
    const job = {
      name: "stage",
      format,
      width,
      height,
      quality: "standard",
      first: 0,
      count: late + 200,
    };
    const sample = (done, pid) =>
      done % 5 === 0 && near.get(100 * Math.round(done / 100))?.push(residentMb(pid));
    await inScratch((folder) => timeOurs(root, folder, job, sample));
    await report({
      work: `stage to ${format}: resident at frame ${late}`,
      ours: mean(near.get(late)),
      peer: mean(near.get(early)),
      against: `at frame ${early}`,
      unit: "MB",
    });
  }
}
