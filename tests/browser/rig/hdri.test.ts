import { expect, test, vi } from "vitest";
import { DataUtils, LinearFilter, NearestFilter } from "three";
import { errorOf, oneAct, openHost } from "../../support/host.js";

const SMALL = { quality: "draft", width: 32, height: 18, stage: false };

/** Radiance summed over the sphere. */
function flux({ image: { data, width, height } }) {
  const sum = [0, 0, 0];
  for (let y = 0; y < height; y++) {
    const steradians = (Math.PI / height) ** 2 * Math.sin((Math.PI * (y + 0.5)) / height);
    for (let i = 0; i < 4 * width; i++) {
      if (i % 4 < 3) {
        sum[i % 4] += steradians * DataUtils.fromHalfFloat(data[4 * width * y + i]);
      }
    }
  }
  return sum;
}

test.each([
  ["a low sun", { key: { azimuth: 77, elevation: 6 } }, [256, 1000]],
  ["a high sun", { key: { azimuth: 201.3, elevation: 62 } }, [256, 258, 512, 4096]],
  ["the sun overhead", { key: { elevation: 90 } }, [256, 512]],
  ["a wide, authored sun", { sky: { physical: 0, disc: { radius: 3 } } }, [256, 512]],
  ["the moon", { key: { source: "moon", elevation: 30 }, sky: { stars: 0 } }, [256, 512]],
])("an HDRI holds the key's irradiance under %s", async (_, act, widths) => {
  const { Sky } = await openHost(oneAct(act), SMALL);
  const { color, intensity } = Sky.key(0);
  for (const width of widths) {
    const [withKey, without] = [true, false].map((key) =>
      flux(Sky.bakeEquirect({ width, type: "half", key })),
    );
    const held = withKey.map((part, c) => part - without[c]);
    expect(
      errorOf(
        held,
        color.map((part) => part * intensity),
      ),
      `${width} wide`,
    ).toBeLessThan(0.05);
  }
});

test("a baked sky asks for no filter that the GPU lacks", async () => {
  const { Sky, renderer } = await openHost(oneAct(), SMALL);
  vi.spyOn(renderer.extensions, "has").mockImplementation(
    (name) => name !== "OES_texture_float_linear",
  );
  expect(Sky.bakeEquirect()).toMatchObject({ minFilter: NearestFilter, magFilter: NearestFilter });
  expect(Sky.bakeEquirect({ type: "half" })).toMatchObject({ magFilter: LinearFilter });
});
