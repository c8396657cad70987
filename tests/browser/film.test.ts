import { expect, test } from "vitest";
import {
  BoxGeometry,
  Mesh,
  MeshLambertMaterial,
  MeshStandardMaterial,
  PlaneGeometry,
  SphereGeometry,
  Vector3,
} from "three";
import { createDirector } from "sky-director";
import { createLens } from "sky-director/lens";
import { buildSet, timeline } from "../../acts/index.js";
import { differences, luminance, oneAct, openStudio } from "../support/studio.js";

async function openFilm(options) {
  const studio = await openStudio(oneAct(), { stage: false, ...options });
  await studio.Sky.setTimeline(timeline);
  return studio;
}

test("a frame in each act is the same played to, or sought from either side, with no shader compiled on the way", async () => {
  const studio = await openFilm({ quality: "draft" });
  const lens = createLens(studio);
  const director = createDirector({ ...studio, stages: buildSet(studio), lens });
  const gl = studio.renderer.getContext();
  const after = (...seconds) => {
    for (const t of seconds) {
      director.draw(t);
    }
    const bytes = new Uint8Array(160 * 90 * 4);
    gl.readPixels(0, 0, 160, 90, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return bytes;
  };
  after(0, 1 / 24);
  const programs = studio.renderer.info.programs.length;
  for (const t of [14, 36, 58, 84]) {
    const played = after(t - 2 / 24, t - 1 / 24, t);
    expect(differences(after(91, t), played), `second ${t}`).toBe(0);
    expect(differences(after(1, t), played), `second ${t}`).toBe(0);
    expect(differences(after(t + 0.5), played)).toBeGreaterThan(1000);
  }
  expect(
    studio.renderer.info.programs
      .slice(programs)
      .map(({ cacheKey }) => cacheKey.slice(0, 60) + cacheKey.slice(-150)),
  ).toEqual([]);
  expect(lens.effects.map(({ name }) => name)).toContain("secondsun_heat");
});

test("a post's shadow points away from the key in the first two acts, and there is none in the last two", async () => {
  const studio = await openFilm({ width: 128, height: 128 });
  const ground = Object.assign(
    new Mesh(new PlaneGeometry(99, 99).rotateX(-Math.PI / 2), new MeshLambertMaterial()),
    { receiveShadow: true },
  );
  studio.scene.add(
    ground,
    Object.assign(
      new Mesh(new BoxGeometry(0.4, 3, 0.4).translate(0, 1.5, 0), new MeshLambertMaterial()),
      { castShadow: true },
    ),
  );
  studio.Sky.shown.particles = studio.director.shots = false;
  studio.camera.position.set(0, 9, 0);
  studio.camera.lookAt(0, 0, 0);
  for (const t of [5, 24.5, 40, 55, 80]) {
    const frame = studio.linear(t);
    const ring = Array.from({ length: 180 }, (_, i) =>
      luminance(
        frame.of(
          new Vector3(2.5 * Math.sin((i * Math.PI) / 90), 0, -2.5 * Math.cos((i * Math.PI) / 90)),
        ),
      ),
    );
    const shaded = ring.flatMap((light, i) => (light < 0.75 * Math.max(...ring) ? [2 * i] : []));
    expect(shaded.length > 0, `second ${t}`).toBe(t < 50);
    for (const bearing of shaded) {
      expect(
        Math.abs(((bearing - studio.Sky.keyAzimuth(t) + 360) % 360) - 180),
        `second ${t}`,
      ).toBeLessThan(9);
    }
  }
});

test("Sky_moon is an emissive sphere 9 km away, 0.85 degrees in radius, where the key stands", async () => {
  const studio = await openFilm({ quality: "draft" });
  studio.linear(3);
  const moon = studio.scene.getObjectByName("Sky_moon");
  const towards = moon.getWorldPosition(new Vector3()).sub(studio.camera.position);
  expect([
    moon.geometry instanceof SphereGeometry,
    moon.material instanceof MeshStandardMaterial,
    moon.material.emissive.g * moon.material.emissiveIntensity > 0,
  ]).toEqual([true, true, true]);
  expect(towards.length()).toBeCloseTo(9000, 0);
  expect(
    (Math.asin((moon.geometry.parameters.radius * moon.getWorldScale(new Vector3()).x) / 9000) *
      180) /
      Math.PI,
  ).toBeCloseTo(0.85, 2);
  expect(towards.normalize().toArray()).toEqual(
    studio.Sky.key(3).direction.map((part) => expect.closeTo(part, 4)),
  );
});
