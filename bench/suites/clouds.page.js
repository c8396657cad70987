// Whole frames with volumetric clouds, beside takram's.
import { atRandom, ourSide, timeSide } from "../compare.js";
import { asUsersRunIt, atMatchedWork } from "../labels.js";
import { takramWithClouds } from "../peers/takram.js";

/** takram's default coverage is also 0.3, though its clouds then fill less of the view. */
const act = { clouds: { coverage: 0.3, cirrus: 0.2 } };

/** We march `share` of a frame's rows and columns, but at least `fewestRows`. */
const PAIRINGS = [
  { quality: "standard", preset: "low", share: 1 / 3, fewestRows: 180 },
  { quality: "final", preset: "high", share: 0.7, fewestRows: 540 },
];

export default async function cloudsSuite({ report, ...options }) {
  async function frameMs(name, setUp) {
    const times = await timeSide(`clouds-${name}`, options, setUp);
    return times.frameMs;
  }

  const ours = {};
  for (const { quality } of PAIRINGS) {
    ours[quality] = await frameMs(quality, ourSide({ act, quality }));
  }

  // By default takram marches a sixteenth of the pixels, and takes the rest from earlier frames.
  for (const [preset, against] of [
    ["high", "takram's default: high, upscaled"],
    ["low", "takram's low, upscaled"],
  ]) {
    const peer = await frameMs(`takram-${preset}`, takramWithClouds({ qualityPreset: preset }));
    for (const { quality } of PAIRINGS) {
      await report({ work: asUsersRunIt(quality), ours: ours[quality], peer, against });
    }
  }

  for (const { quality, preset, share, fewestRows } of PAIRINGS) {
    const resolutionScale = Math.min(1, Math.max(share, fewestRows / options.height));
    const settings = { qualityPreset: preset, temporalUpscale: false, resolutionScale };
    await report({
      work: atMatchedWork(`${quality}, as many rays`),
      ours: ours[quality],
      peer: await frameMs(`takram-${preset}-matched`, takramWithClouds(settings)),
      against: `takram's ${preset}, not upscaled, at scale ${resolutionScale.toFixed(2)}`,
    });
  }

  const seekMs = await frameMs("seek", ourSide({ act, secondOf: atRandom }));
  await report({
    work: "a random seek, over a played frame",
    ours: seekMs / ours.standard,
    unit: "x",
  });
}
