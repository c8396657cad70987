import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { RenderOptions } from "../render/options.js";
import { renderAs } from "../render/render.js";

/** No air and no lens, so that the picture holds the sky's own values. */
const PLAIN_ACT = {
  name: "plain",
  start: 0,
  air: { extinction: 0 },
  lens: { toneMapping: "none", bloom: { intensity: 0 } },
};

/**
 * Renders a panorama of a temporary timeline that has `timelineFields` at its top level and `files`
 * beside it. It shows the skybox "preview", if there is one.
 */
export async function renderPanorama(
  files: Record<string, string>,
  timelineFields: object,
  options: RenderOptions & { at: number },
): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "sky-director-"));
  const sky = { physical: 0, skybox: { name: "skyboxes" in timelineFields ? "preview" : "none" } };
  const timeline = {
    version: 1,
    fps: 100,
    duration: options.at + 1,
    acts: [{ ...PLAIN_ACT, sky }],
    ...timelineFields,
  };
  const allFiles = { ...files, "timeline.json": JSON.stringify(timeline) };
  try {
    for (const [name, text] of Object.entries(allFiles)) {
      await writeFile(join(folder, name), text);
    }
    await renderAs(
      { command: "skybox" },
      {
        ...options,
        timeline: join(folder, "timeline.json"),
        view: "equirect",
        quality: "draft",
      },
    );
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
