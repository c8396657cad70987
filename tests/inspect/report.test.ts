import { join } from "node:path";
import { expect, test } from "vitest";
import { createSkyModel, loadTimeline } from "sky-director/core";
import { folderWith, runCommand } from "../support/command.js";
import { FILES, withActNamed } from "./film.js";

const folder = folderWith(FILES);
const report = (...args) => runCommand(folder, "report", ...args);

test("the default is a table, and says which timeline it took", async () => {
  const { stdout, stderr } = await report("--at", "GUST+2");
  expect(stdout).toMatch(/^7 s +00:00:07:00 +frame 175 +act mist\n/);
  expect(stdout).toMatch(/air +sightline +265 m/);
  expect(stdout).toMatch(/flurry +100 a second, 100 alive/);
  expect(stderr).toContain("./timeline.json");
});

test("--json is the library's report", async () => {
  const Sky = createSkyModel(await loadTimeline(join(folder, "timeline.json")));
  expect(JSON.parse((await report("--at", "00:00:05:10", "--json")).stdout)).toEqual(
    JSON.parse(JSON.stringify(Sky.report(5.4))),
  );
});

test("a range is CSV with both its ends, and the whole film has a row for each frame", async () => {
  expect(
    (
      await report("--from", "0", "--to", "0.3", "--every", "0.1", "-c", "key.azimuth,key.color")
    ).stdout
      .split("\n")
      .map((line) => line.split(",").slice(0, 5).join()),
  ).toEqual([
    "t,frame,timecode,key.azimuth,key.color.r",
    "0,0,00:00:00:00,90,2",
    "0.1,2,00:00:00:02,99,2",
    "0.2,5,00:00:00:05,108,2",
    "0.3,7,00:00:00:07,117,2",
    "",
  ]);
  const [head, ...rows] = (await report("--csv")).stdout
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  expect(rows.map((row) => Number(row[head.indexOf("frame")]))).toEqual([...Array(200).keys()]);
  expect(head).toEqual(
    expect.arrayContaining(["act", "key.direction.y", "sky.zenithColor.b", "rates.flurry"]),
  );
});

test("a range can be JSON", async () => {
  expect(JSON.parse((await report("--every", "4", "--json")).stdout).map(({ act }) => act)).toEqual(
    ["day", "mist"],
  );
});

test("a channel names the files, lines and keys of both acts in a blend", async () => {
  const { stdout } = await report("--at", "4.5", "-c", "air.sightline");
  expect(stdout).toMatch(
    /act day \(75% of the blend\): timeline.json:\d+:\d+ acts\[0\].air.sightline/,
  );
  expect(stdout).toMatch(/key at 4 +1000 +acts\/mist.json:4:7/);
  expect(stdout).toMatch(/key at 8 +20 +acts\/mist.json:5:7/);
});

test("a default, a label, the camera and a count are explained too", async () => {
  const { stdout } = await report(
    "--at",
    "7",
    "-c",
    "sky.haze,key.source,camera.fov,particles.flurry",
  );
  for (const text of [
    "not written, so it has its default",
    "key.source = sun",
    "camera.fov = 30",
    "shots[1].fov",
    "particles.flurry = 100",
  ]) {
    expect(stdout).toContain(text);
  }
});

test("an act's name is neither a formula in a spreadsheet nor a command to a terminal", async () => {
  const odd = folderWith(withActNamed('=SUM(1,"2")\u001b[2J'));
  expect((await runCommand(odd, "report", "--at", "0", "--csv")).stdout).toContain(
    `"'=SUM(1,""2"")`,
  );
  const { stdout } = await runCommand(odd, "report");
  expect(stdout).toContain('act =SUM(1,"2")\ufffd[2J');
  expect(stdout).not.toContain("\u001b");
});

test.each([
  [["--at", "GUTS"], `--at: Unknown cue or act "GUTS". Did you mean "GUST"?`],
  [["-c", "key.elevaton"], `Did you mean "key.elevation"?`],
  [["--from", "5", "--to", "2"], "not after its start"],
  [["--to", "9"], "outside the film"],
  [["--every", "0"], "must be above 0"],
  [["--every", "0.0000001"], "the limit is"],
  [["--at", "1", "--from", "2"], "cannot be used with"],
])("%j is refused with a reason", async (args, reason) => {
  const { code, stdout, stderr } = await report(...args);
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toContain(reason);
});
