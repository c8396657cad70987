import { expect, onTestFinished, test } from "vitest";
import { readTypedTime, typableSeconds } from "../../src/player/typed-time.js";
import { secondsAt } from "../../src/time/rate.js";
import { folderWith, runCommand } from "../support/command.js";
import { modelOf, written } from "../support/timelines.js";
import { startPlay } from "./support.js";

const filmAt = (fps, more) => modelOf(undefined, { fps, cues: { FLASH: 5 }, ...more }).timeline;
const typedFrame = (...all) => readTypedTime(...all).frame;

test.each([23.976, 24, 29.97, 59.94])("at %d fps a step and its opposite cancel", (fps) => {
  const film = filmAt(fps);
  expect(typedFrame(film, "+1", 100)).toBe(100 + Math.round(fps));
  for (const step of ["1", "0.3", "7f", "1:05", "60"]) {
    expect(typedFrame(film, `-${step}`, typedFrame(film, `+${step}`, 100)), step).toBe(100);
  }
});

test.each([
  [24, "FLASH+1:00", 144],
  [24, "FLASH - 1:12", 84],
  [24, "+1:2", 26],
  [24, "100", 2399],
  [29.97, "1:00;02", 1800],
  [29.97, "1:00:02", 1802],
])("at %d fps, %s is frame %d", (fps, typed, frame) => {
  expect(typedFrame(filmAt(fps), typed, 0)).toBe(frame);
});

test.each([23.976, 24, 29.97, 999])("at %d fps the seconds shown name their frame", (fps) => {
  // At 24 fps the last frame's seconds, rounded up, are past this end.
  const film = filmAt(fps, { duration: 5.0417 });
  const frames = [...Array(film.frameCount).keys()];
  const shown = frames.map((frame) => `${typableSeconds(secondsAt(frame, film.fps))} s`);
  expect(shown.map((text) => readTypedTime(film, text, 0))).toEqual(
    frames.map((frame) => ({ frame })),
  );
});

test.each([
  ["999", 2399, "last"],
  ["+999", 2399, "last"],
  ["-1", 0, "first"],
  ["FLASH-6", 0, "first"],
])("%s goes to frame %d, and says that it is the %s", (typed, frame, which) => {
  expect(readTypedTime(filmAt(24), typed, 0)).toEqual({
    frame,
    note: `The film runs from 0 to 100 s, so this is its ${which} state.`,
  });
});

test("play --at says of a wrong time what report does", async () => {
  const folder = folderWith({ "timeline.json": written(undefined, { cues: { FLASH: 5 } }) });
  const reported = async (at) => (await runCommand(folder, "report", "--at", at)).stderr;
  const misspelt = await runCommand(folder, "play", "--no-open", "--port", "0", "--at", "FLSH");
  expect(misspelt).toMatchObject({ code: 1, stdout: "", stderr: await reported("FLSH") });
  expect(misspelt.stderr).toContain('Did you mean "FLASH"?');

  const late = await startPlay(folder, "--port", "0", "--at", "999");
  onTestFinished(late.stop);
  await expect.poll(late.stderr).toContain("its last state");
  expect(late.stderr()).toContain(await reported("999"));
});
