// Whole frames with a clear sky, beside three's Sky.js and takram's atmosphere.
import { DirectionalLight } from "three";
import { atRandom, ourSide, timeSide } from "../compare.js";
import { asUsersRunIt, atMatchedWork } from "../labels.js";
import { skyJs } from "../peers/sky-js.js";
import { takramAtmosphere } from "../peers/takram.js";

const WITHOUT_ENVIRONMENT = ["dome", "air", "key", "ambient"];

function noSky({ scene, render }) {
  scene.add(new DirectionalLight());
  return render;
}

/** Our side for a sky that never changes: one tick, and then only renders. */
async function tickedOnce(context) {
  const draw = await ourSide()(context);
  draw(0);
  return context.render;
}

export default async function skySuite({ report, ...options }) {
  const time = (name, setUp) => timeSide(`sky-${name}`, options, setUp);
  const compare = (work, ours, peer, against) =>
    report({ work, ours: ours.frameMs, peer: peer.frameMs, against });

  const floor = await time("none", noSky);
  await report({ work: "the ground and balls, with no sky", ours: floor.frameMs });

  // These two come first, so that neither finds its shaders in the browser's cache.
  const standard = await time("standard", ourSide());
  const takram = await time("takram", takramAtmosphere);

  const refiltered = await time("three", skyJs());
  const filteredOnce = await time("three-once", skyJs({ filtersOnce: true }));
  const refiltered128 = await time("three-128", skyJs({ cubeSize: 128 }));
  const final = await time("final", ourSide({ quality: "final" }));
  const still = await time("still", tickedOnce);
  await compare(asUsersRunIt("standard"), standard, refiltered, "Sky.js, PMREM every frame");
  await compare(asUsersRunIt("standard"), standard, filteredOnce, "Sky.js, PMREM once");
  await compare(atMatchedWork("standard, a 128 cube"), standard, refiltered128, "Sky.js");
  await compare(atMatchedWork("final, a 256 cube"), final, refiltered, "Sky.js");
  await compare(atMatchedWork("standard, ticked once"), still, filteredOnce, "Sky.js, PMREM once");

  const bare = await time("no-environment", ourSide({ only: WITHOUT_ENVIRONMENT }));
  await compare(asUsersRunIt("standard"), standard, takram, "takram's atmosphere");
  await compare(atMatchedWork("no environment"), bare, takram, "takram's atmosphere");
  await report({
    work: asUsersRunIt("the first frame"),
    ours: standard.firstFrameMs,
    peer: takram.firstFrameMs,
    against: "takram's atmosphere",
  });

  const seek = await time("seek", ourSide({ secondOf: atRandom }));
  await report({
    work: "a random seek, over a played frame",
    ours: seek.frameMs / standard.frameMs,
    unit: "x",
  });
}
