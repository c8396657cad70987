import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Command } from "commander";
import type * as RenderPage from "../render/page/main.js";
import type { Size } from "../render/size.js";
import type { Quality } from "../rig/part.js";
import { frameAt, secondsAt } from "../time/rate.js";
import { browserOption, chooseTimeline, qualityOption, sizeOption, timelineArgument } from "./options.js";

interface Flags {
  output: string;
  size: Size;
  quality: Quality;
  browser?: string;
  at?: string;
  frames?: string;
}

export function addRender(program: Command): void {
  program
    .command("render")
    .description("render the film to pictures")
    .addArgument(timelineArgument())
    .requiredOption("-o, --output <file>", "still.png or frames/####.png")
    .option("--at <time>", "one frame, at this time")
    .option("--frames <list>", "frames, such as 0-47,100-200:10")
    .option("--force", "replace files that a render did not write")
    .addOption(sizeOption("1920x1080"))
    .addOption(qualityOption())
    .addOption(browserOption())
    .action(async (given: string | undefined, { output, size, quality, browser, at, frames }: Flags) => {
      const [{ loadProject }, { openSession }] = await Promise.all([import("../server/project.js"), import("../server/session.js")]);
      const project = await loadProject(chooseTimeline(given));
      const { timeline } = project;
      const list = (frames ?? String(frameAt(timeline.time(at ?? 0), timeline.fps))).split(",").flatMap((part) => {
        const [first, last = first, step = 1] = part.split(/[-:]/).map(Number);
        return Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, i) => first + i * step);
      });
      const session = await openSession<typeof RenderPage>({ project, page: "render", browser, onWarning: console.error });
      try {
        await session.call("open", { ...size, quality });
        await mkdir(dirname(output), { recursive: true });
        for (const frame of list) {
          const path = output.replace(/#+/, (marks) => String(frame).padStart(marks.length, "0"));
          await writeFile(path, (await session.call("draw", secondsAt(frame, timeline.fps))).split(",")[1], "base64");
          console.log(path);
        }
      } finally {
        await session.close();
      }
    });
}
