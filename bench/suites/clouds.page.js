import { ourSide, timeSide } from "../contest.js";
import { leap } from "../measure.js";
import { openTakram } from "../takram.js";

/** About as much of the view as takram's default weather covers. */
const act = { clouds: { coverage: 0.3, cirrus: 0.2 } };

/** Whole frames. Ours also puts its clouds in the environment, which takram's does not. */
export default async function clouds({ report, ...options }) {
  for (const [quality, preset] of [
    ["standard", "low"],
    ["final", "high"],
  ]) {
    const ours = await timeSide(`clouds-${quality}`, options, ourSide({ act, quality }));
    const peer = await timeSide(`clouds-takram-${preset}`, options, (studio) =>
      openTakram(studio, preset),
    );
    await report({
      work: `clouds at ${quality}`,
      ours: ours.frameMs,
      peer: peer.frameMs,
      against: `takram ${preset}, not upscaled`,
    });
    if (quality === "final") {
      break;
    }
    const sought = await timeSide(
      "clouds-standard",
      options,
      ourSide({ act, quality, secondOf: (frame) => leap(frame, 0, 92) }),
    );
    await report({
      work: "the same after a random seek",
      ours: sought.frameMs,
      peer: ours.frameMs,
      against: "a played frame",
    });
  }
}
