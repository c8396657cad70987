import { AgXToneMapping, DirectionalLight, PMREMGenerator, Scene } from "three";
import { Sky } from "three/addons/objects/Sky.js";
import { ourSide, timeSide } from "../contest.js";
import { leap } from "../measure.js";
import { sunAt } from "../props.js";
import { openTakram } from "../takram.js";

/** three's own sky without its clouds, filtered into an environment every frame. */
function openSkyJs({ renderer, scene, camera }) {
  const sky = new Sky();
  const sun = new DirectionalLight();
  const alone = new Scene();
  const generator = new PMREMGenerator(renderer);
  let environment;
  sky.scale.setScalar(10_000);
  sky.material.uniforms.cloudCoverage.value = 0;
  Object.assign(renderer, { toneMapping: AgXToneMapping, toneMappingExposure: 0.3 });
  scene.add(sun);
  return (frame) => {
    sun.position.copy(sunAt(frame, sky.material.uniforms.sunPosition.value));
    environment?.dispose();
    environment = generator.fromScene(alone.add(sky));
    scene.add(sky).environment = environment.texture;
    renderer.render(scene, camera);
  };
}

export default async function sky({ report, ...options }) {
  const floor = await timeSide("sky-none", options, ({ renderer, scene, camera }) => {
    scene.add(new DirectionalLight());
    return () => renderer.render(scene, camera);
  });
  // takram's sky makes no environment, so ours is switched off beside it.
  const bare = await timeSide(
    "sky-ours-bare",
    options,
    ourSide({ only: ["dome", "air", "key", "ambient"] }),
  );
  const domeless = await timeSide(
    "sky-ours-domeless",
    options,
    ourSide({ only: ["air", "key", "ambient"] }),
  );
  const takram = await timeSide("sky-takram", options, openTakram);
  const whole = await timeSide("sky-ours", options, ourSide({}));
  const skyJs = await timeSide("sky-three", options, openSkyJs);
  const sought = await timeSide(
    "sky-ours",
    options,
    ourSide({ secondOf: (frame) => leap(frame, 0, 92) }),
  );
  await report({
    work: "the ground and balls that every side draws, with no sky",
    ours: floor.frameMs,
  });
  await report({
    work: "sky and environment, the sun moving",
    ours: whole.frameMs,
    peer: skyJs.frameMs,
    against: "Sky.js with PMREM",
  });
  await report({
    work: "physical sky with aerial perspective",
    ours: bare.frameMs,
    peer: takram.frameMs,
    against: "takram",
  });
  await report({ work: "the same without its dome", ours: domeless.frameMs });
  await report({
    work: "its first frame",
    ours: bare.firstMs,
    peer: takram.firstMs,
    against: "takram",
  });
  await report({
    work: "sky and environment after a random seek",
    ours: sought.frameMs,
    peer: whole.frameMs,
    against: "a played frame",
  });
}
