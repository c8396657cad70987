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
import { differences, luminance, oneAct, openHost } from "../support/host.js";

async function openFilm(options) {
  const host = await openHost(oneAct(), { stage: false, ...options });
  await host.Sky.setTimeline(timeline);
  return host;
}

test("a frame in each act is the same played to, or sought from either side, with no shader compiled on the way", async () => {
  const host = await openFilm({ quality: "draft" });
  const lens = createLens(host);
  const director = createDirector({ ...host, stages: buildSet(host), lens });
  const after = (...seconds) => {
    for (const t of seconds) {
      director.draw(t);
    }
    return host.readCanvas();
  };
  after(0, 1 / 24);
  const programs = host.programIds();
  for (const t of [14, 36, 58, 84]) {
    const played = after(t - 2 / 24, t - 1 / 24, t);
    expect(differences(after(91, t), played), `second ${t}`).toBe(0);
    expect(differences(after(1, t), played), `second ${t}`).toBe(0);
    expect(differences(after(t + 0.5), played)).toBeGreaterThan(1000);
  }
  expect(
    host.renderer.info.programs
      .filter(({ id }) => !programs.includes(id))
      .map(({ cacheKey }) => cacheKey.slice(0, 60) + cacheKey.slice(-150)),
  ).toEqual([]);
  expect(lens.effects.map(({ name }) => name)).toContain("secondsun_heat");
});

test("a post's shadow points away from the key in the first two acts, and there is none in the last two", async () => {
  const host = await openFilm({ width: 128, height: 128 });
  const ground = Object.assign(
    new Mesh(new PlaneGeometry(99, 99).rotateX(-Math.PI / 2), new MeshLambertMaterial()),
    { receiveShadow: true },
  );
  host.scene.add(
    ground,
    Object.assign(
      new Mesh(new BoxGeometry(0.4, 3, 0.4).translate(0, 1.5, 0), new MeshLambertMaterial()),
      { castShadow: true },
    ),
  );
  host.Sky.shown.particles = false;
  host.director.shots = false;
  host.camera.position.set(0, 9, 0);
  host.camera.lookAt(0, 0, 0);
  for (const t of [5, 24.5, 40, 55, 80]) {
    const frame = host.linear(t);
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
        Math.abs(((bearing - host.Sky.keyAzimuth(t) + 360) % 360) - 180),
        `second ${t}`,
      ).toBeLessThan(9);
    }
  }
});

test("Sky_moon is an emissive sphere 9 km away, 0.85 degrees in radius, where the key stands", async () => {
  const host = await openFilm({ quality: "draft" });
  host.linear(3);
  const moon = host.scene.getObjectByName("Sky_moon");
  const towards = moon.getWorldPosition(new Vector3()).sub(host.camera.position);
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
    host.Sky.key(3).direction.map((part) => expect.closeTo(part, 4)),
  );
});
