import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import sharp from "sharp";
import { expect, test } from "vitest";
import { folderWith, ROOT, runCommand, words } from "../support/command.js";

test("a new project has its schemas, passes check without a warning, and renders", async () => {
  const folder = folderWith();
  expect((await runCommand(folder, "init", "my film")).stderr).toContain('play "my film"');
  for (const name of ["timeline.json", "acts/night.json"]) {
    const path = join(folder, "my film", name);
    const schema = JSON.parse(
      readFileSync(join(dirname(path), parse(readFileSync(path, "utf8")).$schema), "utf8"),
    );
    expect(schema).toMatchObject({ allowComments: true, properties: expect.any(Object) });
  }
  expect(
    await runCommand(
      folder,
      "check",
      "my film",
      ...words("--strict --at 0,11 --size 160x90 --quality draft"),
    ),
  ).toMatchObject({ code: 0 });
  await runCommand(
    folder,
    "render",
    "my film",
    ...words("-o still.png --at 4 --size 96x54 --quality draft"),
  );
  expect((await sharp(join(folder, "still.png")).stats()).channels[0].stdev).toBeGreaterThan(20);
});

test("the manual's report, plot and export commands work on it, and print what the manual shows", async () => {
  const folder = folderWith();
  const manual = readFileSync(join(ROOT, "docs/inspecting.md"), "utf8");
  await runCommand(folder, "init");
  const commands = [...manual.matchAll(/^npx sky-director ((?:report|plot|export)[^#\n]*)/gm)].map(
    ([, command]) => words(command.trim()),
  );
  expect(commands.length).toBeGreaterThan(8);
  for (const args of commands) {
    expect(await runCommand(folder, ...args)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/\w/),
    });
  }
  const { stdout } = await runCommand(folder, ...words("report --at 4 -c key.elevation"));
  const [, explanation] = stdout.split("\n\n");
  expect(explanation).toMatch(/^key\.elevation = /);
  expect(manual).toContain(explanation);
});

test.each(["timeline.json", "scene.js", "acts/night.json", "schema"])(
  "with %s in the way, nothing is written",
  async (name) => {
    const folder = folderWith({ [name]: "mine" });
    const before = readdirSync(folder, { recursive: true });
    expect(await runCommand(folder, "init")).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("Nothing was written"),
    });
    expect(readdirSync(folder, { recursive: true })).toEqual(before);
    expect(readFileSync(join(folder, name), "utf8")).toBe("mine");
  },
);
