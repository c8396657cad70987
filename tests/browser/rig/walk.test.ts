import { BoxGeometry, Group, Mesh, MeshStandardMaterial } from "three";
import { expect, test } from "vitest";
import { oneAct, openHost } from "../../support/host.js";

test("a tick does not walk the host's scene, and a frame walks it once more than three alone does", async () => {
  const { Sky, renderer, scene, camera } = await openHost(
    oneAct({ look: "storm" }, { emitters: { smoke: { preset: "smoke" } } }),
    { stage: false },
  );
  const children = [new Mesh(new BoxGeometry(), new MeshStandardMaterial())];
  let walks = 0;
  const countedChildren = {
    get() {
      walks++;
      return children;
    },
  };
  scene.add(Object.defineProperty(new Group(), "children", countedChildren));
  const walksOf = (work) => {
    walks = 0;
    work();
    return walks;
  };
  const frame = () => renderer.render(scene, camera);
  // The key's shadow is one of three's own walks.
  const key = Sky.root.getObjectByName("Sky_key").clone();

  expect(walksOf(() => Sky.tick(1))).toBe(0);
  const withSky = walksOf(frame);
  Sky.dispose();
  renderer.shadowMap.enabled = true;
  scene.add(key);
  expect(withSky - walksOf(frame)).toBe(1);
});

test("a host can clone a scene that has a sky", async () => {
  const { scene } = await openHost(
    oneAct({ look: "storm" }, { emitters: { smoke: { preset: "smoke" } } }),
  );
  expect(scene.clone().getObjectByName("Sky_key").intensity).toBe(
    scene.getObjectByName("Sky_key").intensity,
  );
});
