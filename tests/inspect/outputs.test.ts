import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, runCommand, words, writeFiles } from "../support/command.js";

const timeline = (duration) =>
  JSON.stringify({ version: 1, fps: 24, duration, acts: [{ name: "only", start: 0 }] });

test.each([
  ["export", "set.glb"],
  ["plot", "logo.svg"],
  ["sheet --count 1 --size 64x36 --quality draft", "photo.png"],
])("%s replaces only its own output of the same film", async (command, name) => {
  const folder = folderWith({
    "timeline.json": timeline(1),
    "other.json": timeline(1),
    [name]: "mine",
  });
  const run = (...args) => runCommand(folder, ...words(command), "-o", name, ...args);
  const read = () => readFileSync(join(folder, name), "latin1");
  const refusal = (text) => ({ code: 1, stderr: expect.stringMatching(text) });

  expect(await run()).toMatchObject(refusal(`${name} exists.*--force`));
  expect(read()).toBe("mine");
  expect(await run("--force")).toMatchObject({ code: 0 });
  const first = read();
  expect(await run("other.json")).toMatchObject(refusal("from timeline.json, not from other.json"));
  expect(read()).toBe(first);
  writeFiles(folder, { "timeline.json": timeline(2) });
  expect(await run()).toMatchObject({ code: 0 });
  expect(read()).not.toBe(first);
});

test("one command does not replace another's output", async () => {
  const folder = folderWith({ "timeline.json": timeline(1) });
  await runCommand(folder, "plot", "-o", "a.png");
  const { stderr } = await runCommand(folder, "sheet", "-o", "a.png");
  expect(stderr).toContain('a.png was written by "plot", not by "sheet"');
});
