import { expect, test } from "vitest";
import { Resolution } from "../../src/player/page/resolution.js";
import { Transport } from "../../src/player/page/transport.js";

/** Ten seconds at 25 fps, on a clock that the test moves. */
function tenSeconds(heard = () => undefined) {
  let nowMs = 0;
  const transport = new Transport({ cue() {}, read: heard }, () => nowMs);
  transport.setFilm({ num: 25, den: 1 }, 250);
  const after = (ms) => {
    nowMs += ms;
    transport.advance();
    return transport.frame;
  };
  return { transport, after };
}

test("play keeps time however seldom it is asked, and stops on the last frame", () => {
  const { transport, after } = tenSeconds();
  transport.play(1);
  expect([after(40), after(2960), after(60_000), transport.speed]).toEqual([1, 75, 249, 0]);
  transport.play(1);
  expect(transport.frame).toBe(0);
});

test("J and L double the speed, and turn round at 1", () => {
  const { transport, after } = tenSeconds();
  const speeds = [1, 1, 1, -1, -1].map((direction) => {
    transport.shuttle(direction);
    return transport.speed;
  });
  expect(speeds).toEqual([1, 2, 4, -1, -2]);
  expect(after(1000)).toBe(199);
});

test("a loop holds both its marks and loses no time at the join, in either direction", () => {
  const { transport, after } = tenSeconds();
  Object.assign(transport, { markIn: 50, markOut: 74, loop: true }).play(1);
  expect([transport.frame, after(960), after(40), after(5200)]).toEqual([50, 74, 50, 55]);
  transport.play(-1);
  expect(after(400)).toBe(70);
});

test("a running loop keeps the playhead, whatever jumps and whenever it was switched on", () => {
  const { transport, after } = tenSeconds();
  Object.assign(transport, { markIn: 50, markOut: 74, loop: true }).play(1);
  transport.jump([8], 1);
  expect([transport.frame, after(40), after(400)]).toEqual([74, 50, 60]);
  transport.seek(0);
  expect(after(40)).toBe(51);
  transport.loop = false;
  transport.seek(200);
  transport.loop = true;
  expect([after(0), after(40)]).toEqual([50, 51]);
  transport.step(100);
  expect(transport.frame).toBe(151);
});

test("without a loop the out mark stops play, unless play began past it", () => {
  const { transport, after } = tenSeconds();
  transport.mark("markOut", 30);
  transport.play(1);
  expect(after(5000)).toBe(30);
  transport.seek(40);
  transport.play(1);
  expect(after(1000)).toBe(65);
});

test("a mark that crosses the other drops it", () => {
  const { transport } = tenSeconds();
  transport.mark("markOut", 30);
  transport.mark("markIn", 60);
  expect(transport.range).toEqual([60, 249]);
});

test("a cue between frames is met on the first frame that shows it, and can be left again", () => {
  const { transport } = tenSeconds();
  const frames = [1, 1, 1, -1].map((direction) => {
    transport.jump([4, 1.01], direction);
    return transport.frame;
  });
  expect(frames).toEqual([26, 100, 100, 26]);
});

test("the picture follows the sound's clock", () => {
  let heard;
  const { transport, after } = tenSeconds(() => heard);
  transport.play(1);
  heard = 3;
  expect(after(1000)).toBe(75);
  heard = undefined;
  expect(after(1000)).toBe(100);
});

test("a new frame rate keeps the second, and a shorter film holds its end", () => {
  const { transport } = tenSeconds();
  transport.seek(100);
  transport.setFilm({ num: 60, den: 1 }, 600);
  expect(transport.t).toBe(4);
  transport.setFilm({ num: 60, den: 1 }, 60);
  expect(transport.frame).toBe(59);
});

test.each([
  [0, 8, 1],
  [0, 150, 0.5],
  [0, 5000, 0.18],
  [100, 50, 0.7],
])("a frame of %d ms plus %d for its pixels settles at a scale of %d", (fixedMs, fullMs, scale) => {
  const resolution = new Resolution();
  const scales = Array.from({ length: 100 }, () => {
    resolution.record(resolution.scale, fixedMs + fullMs * resolution.scale ** 2);
    return resolution.scale;
  });
  expect(new Set(scales.slice(50))).toEqual(new Set([scale]));
});
