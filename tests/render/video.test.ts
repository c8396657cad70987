import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, words } from "../support/command.js";
import { decode, ffmpeg, makeFilm, probe, range, SMALL, timesOf } from "./support.js";

const NTSC = 30000 / 1001;

/** Silence, but for a tone from second 1. */
const writeTone = (path) =>
  ffmpeg(
    "-f",
    "lavfi",
    "-i",
    "aevalsrc=0.8*sin(6283*(t-1))*between(t\\,1\\,1.2):s=44100:d=1.5",
    path,
  );

test.each([
  ["mp4", "h264", "aac"],
  ["webm", "vp9", "opus"],
  ["mov", "prores", "pcm_s24le"],
])(
  "a ranged .%s has every frame at 29.97, in true bt709 colour, with its sound in sync",
  async (format, video, audio) => {
    const film = makeFilm({ fps: 29.97, duration: 3, audio: "son é.wav" });
    writeTone(film.path("son é.wav"));
    const file = film.path(`a.${format}`);
    await film.render(`a.${format}`, { frames: "20-52", size: "130x64" });

    const [picture, sound] = probe(file);
    expect(picture).toMatchObject({
      codec_name: video,
      width: 130,
      height: 64,
      r_frame_rate: "30000/1001",
      color_range: "tv",
      color_space: "bt709",
      color_transfer: "bt709",
      color_primaries: "bt709",
    });
    const frames = decode(file, { width: 130 });
    expect(frames.map((frame) => frame.ms)).toEqual(timesOf(range(20, 53), NTSC));
    // Eight bits of limited range are coarser than a PNG's. With the wrong matrix, green is 21 too
    // low.
    for (const frame of frames) {
      frame
        .at(64, 40)
        .forEach((value, c) =>
          expect(Math.abs(value - [0, 0x88, 0, 255][c])).toBeLessThanOrEqual(2),
        );
    }

    const packets = execFileSync(
      "ffprobe",
      [...words("-v error -select_streams v -show_entries packet=pts_time -of csv=p=0"), file],
      { encoding: "utf8" },
    );
    // WebM counts in milliseconds.
    const packetTimes = packets.trim().split("\n").map(parseFloat);
    expect(packetTimes).toHaveLength(33);
    packetTimes.forEach((time, i) => expect(Math.abs(time - i / NTSC)).toBeLessThan(0.00051));

    expect(sound.codec_name).toBe(audio);
    const bytes = ffmpeg(
      "-copyts",
      "-i",
      file,
      ...words(
        "-af aresample=48000:first_pts=0:min_comp=0.0002:min_hard_comp=0.0002 -ac 1 -f f32le -",
      ),
    );
    const onset =
      range(0, bytes.length / 4).find((i) => Math.abs(bytes.readFloatLE(4 * i)) > 0.4) / 48000;
    expect(Math.abs(onset - (1 - 20 / NTSC))).toBeLessThan(0.001);
    // The last packet of AAC or Opus is a whole one.
    expect(Math.abs(bytes.length / 4 / 48000 - 33 / NTSC)).toBeLessThan(0.022);
  },
);

test("at 60 fps every frame moves, to the film's very last, and workers change no byte of the picture", async () => {
  const film = makeFilm({ duration: 1.01 });
  const events = [];
  await film.render("one.mp4", { fps: 60, workers: 1 });
  await film.render("two.mp4", { fps: 60, workers: 2, onEvent: (event) => events.push(event) });
  expect(events[0]).toMatchObject({ type: "start", workers: 2 });
  expect(decode(film.path("one.mp4")).map((frame) => frame.ms)).toEqual(timesOf(range(0, 61), 60));
  const [one, two] = ["one.mp4", "two.mp4"].map((name) =>
    ffmpeg("-i", film.path(name), "-c", "copy", "-f", "h264", "-"),
  );
  expect(one.equals(two)).toBe(true);
  const bytes = readFileSync(film.path("one.mp4"));
  expect(bytes.indexOf("moov")).toBeGreaterThan(0);
  expect(bytes.indexOf("moov")).toBeLessThan(bytes.indexOf("mdat"));
});

test("at a set bitrate, quality does not drop where a chunk begins", async () => {
  const film = makeFilm();
  const starter = { timeline: join(ROOT, "examples/starter"), size: "480x270" };
  await film.render("f/##.png", { ...starter, frames: "23-24" });
  function psnrDb(video, frame) {
    const toVideoLevels = "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p";
    const graph = `[0]select=eq(n\\,${frame}),setpts=0[a];[1]${toVideoLevels}[b];[a][b]psnr=f=-`;
    const inputs = ["-i", film.path(video), "-i", film.path(`f/${frame}.png`)];
    const stats = ffmpeg(...inputs, "-lavfi", graph, ...words("-f null -")).toString();
    return Number(/psnr_y:([\d.]+)/.exec(stats)[1]);
  }
  for (const video of ["a.mp4", "a.webm"]) {
    await film.render(video, { ...starter, frames: "0-24", bitrate: 0.5 });
    // Any key frame may be 1 dB under the frames that refine it. A cold encoder's is over 3 under.
    expect.soft(psnrDb(video, 23) - psnrDb(video, 24), video).toBeLessThan(2);
  }
});

test("ProRes keeps alpha, in frames of bitstream version 1", async () => {
  const film = makeFilm();
  await film.render("a.mov", { frames: "0-1", alpha: true });
  expect(probe(film.path("a.mov"))[0].profile).toBe("4444");
  const headers = readFileSync(film.path("a.mov"), "latin1").matchAll(/icpf..(..)apl0/gs);
  expect([...headers].map(([, version]) => version)).toEqual(["\x00\x01", "\x00\x01"]);
  const [frame] = decode(film.path("a.mov"));
  expect([frame.at(60, 4)[3], frame.at(60, 40)[3]]).toEqual([0, 255]);
});

test("an MP4 too large for H.264 holds AV1, and says so", async () => {
  const film = makeFilm();
  await film.render("a.mp4", { frames: "3", size: "8192x64" });
  expect(film.notes).toEqual([expect.stringMatching(/holds AV1/)]);
  expect(probe(film.path("a.mp4"))[0]).toMatchObject({
    codec_name: "av1",
    width: 8192,
    color_space: "bt709",
  });
  expect(decode(film.path("a.mp4"), { width: 8192 })[0].ms).toBe(125);
});

test("only ProRes needs ffmpeg", async () => {
  const film = makeFilm();
  const env = { ...process.env, FFMPEG_PATH: film.path("none") };
  expect(await film.run(["render", "-o", "a.mov", ...SMALL], { env }).ended).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/needs ffmpeg/),
  });
  expect(
    await film.run(["render", "-o", "a.mp4", "--frames", "0", ...SMALL], { env }).ended,
  ).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^a\.mp4: 1 frame/),
    stderr: expect.stringMatching(/Back end: \w+/),
  });
});

test.each(["mp4", "webm", "mov"])("a new sound for a .%s draws no frame again", async (format) => {
  const film = makeFilm({ duration: 0.25, audio: "a.wav" });
  const name = `a.${format}`;
  const writeSound = (file, source) => ffmpeg("-y", "-f", "lavfi", "-i", source, film.path(file));
  const isAudible = () =>
    ffmpeg("-i", film.path(name), ...words("-vn -f s8 -")).some(
      (value) => value > 8 && value < 128,
    );
  writeSound("a.wav", "aevalsrc=0:d=1");
  await film.render(name, { chunk: 4 });
  const pictures = () => ffmpeg("-i", film.path(name), ...words("-an -f framemd5 -")).toString();
  const before = pictures();
  expect(isAudible()).toBe(false);

  writeSound("a.wav", "sine=d=1");
  expect(await film.render(name)).toMatchObject({ drawn: 0, complete: true });
  expect([isAudible(), pictures()]).toEqual([true, before]);
  if (format === "mp4") {
    film.editTimeline({ audio: undefined });
    expect((await film.render(name)).drawn).toBe(0);
    expect([probe(film.path(name)).length, pictures()]).toEqual([1, before]);
  }
});

test("a sound that cannot be read stops the render before a frame is drawn", async () => {
  const film = makeFilm({ audio: "notes.wav" }, { "notes.wav": "not a sound" });
  const events = [];
  await expect(
    film.render("a.mp4", { onEvent: (event) => events.push(event.type) }),
  ).rejects.toThrow(/notes\.wav is not a sound/);
  expect(events).toEqual(["start"]);
});
