import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createSkyModel, loadTimeline } from "sky-director/core";
import { ROOT } from "../support/command.js";

const SAMPLES = join(ROOT, "../shared/timelines");

test("the three sample timelines load as written, and report finite state throughout", async () => {
  const names = readdirSync(SAMPLES).filter((name) => name.endsWith(".json"));
  expect(names).toHaveLength(3);
  for (const name of names) {
    const { timeline, report } = createSkyModel(await loadTimeline(join(SAMPLES, name)));
    const reports = Array.from({ length: 201 }, (_, i) => report((timeline.duration * i) / 200));
    expect(JSON.stringify(reports), name).not.toContain("null");
    expect([...new Set(reports.map(({ act }) => act))], name).toEqual(
      timeline.acts.map((act) => act.name),
    );
  }
});
