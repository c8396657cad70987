import { expect, onTestFinished, test } from "vitest";
import { folderWith, runCommand } from "../support/command.js";
import { startPlay } from "./support.js";

const folder = folderWith({
  "timeline.json": { version: 1, fps: 24, duration: 1, acts: [{ name: "a", start: 0 }] },
});

test("a second player takes another port and says so, but a port that was asked for is not swapped", async () => {
  const first = await startPlay(folder);
  onTestFinished(first.stop);
  const second = await startPlay(folder);
  onTestFinished(second.stop);
  expect(second.url).not.toBe(first.url);
  expect(second.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect((await fetch(second.url)).status).toBe(200);
  await expect.poll(second.stderr).toContain("is taken");
  expect(await runCommand(folder, "play", "--port", new URL(first.url).port)).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/Port \d+ is taken.*--port/),
  });
});

test("a timeline that is not there is an error, and no server waits for it", async () => {
  expect(await runCommand(folder, "play", "timelin.json")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no such file"),
  });
});
