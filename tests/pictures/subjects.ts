// What the reference pictures show. Each subject is one render: a project, and a frame of it for
// each picture's name.
import { join } from "node:path";
import { loadTimeline } from "sky-director/core";
import { PRESET_NAMES } from "../../src/timeline/emitter-schema.js";
import { LOOKS } from "../../src/timeline/looks.js";
import { gltfBox, QUAKE, tga } from "../skybox/fixtures.js";
import { ROOT } from "../support/command.js";

/** At one frame a second, a frame's number is its time. */
const film = (duration, acts, rest) => ({ version: 1, fps: 1, duration, acts, ...rest });

const lookNames = Object.keys(LOOKS);
const looks = {
  name: "looks",
  files: {
    "timeline.json": film(
      lookNames.length,
      lookNames.map((look, start) => ({ name: `act${start}`, start, look })),
    ),
  },
  frames: Object.fromEntries(lookNames.map((look, frame) => [`look-${look}`, frame])),
};

const shipped = await loadTimeline(join(ROOT, "timeline.json"));

/** The frame in the middle of each of the film's shots. */
function shotFrames({ shots, duration, fps }) {
  return shots.map(({ start }, i) => {
    const end = shots[i + 1]?.start ?? duration;
    const frame = Math.round((((start + end) / 2) * fps.num) / fps.den);
    return [`shot-${String(i + 1).padStart(2, "0")}`, frame];
  });
}

const shots = {
  name: "the film's shots",
  timeline: join(ROOT, "timeline.json"),
  frames: Object.fromEntries(shotFrames(shipped)),
};

/** A sky against which each preset shows. The rest are seen at golden hour. */
const PRESET_LOOKS = {
  ejecta: "blue-hour",
  ignition: "blue-hour",
  embers: "moonlit",
  meteors: "moonlit",
  ash: "wildfire",
  rain: "storm",
  snow: "storm",
};

const presets = PRESET_NAMES.map((preset) => ({
  name: `the ${preset} preset`,
  files: {
    "timeline.json": film(
      16,
      [{ name: "only", start: 0, look: PRESET_LOOKS[preset] ?? "golden-hour" }],
      { emitters: { [preset]: { preset } } },
    ),
  },
  frames: { [`preset-${preset}`]: 9 },
}));

/** Each face has its own hue, and a bright corner that shows which way up it lies. */
function faceOf(index) {
  return tga(32, (u, v) =>
    u + v < 0.4 ? [240, 230, 200] : [40 + 30 * index, 60 + 90 * v, 200 - 120 * u],
  );
}

const CLOUD_LAYER = tga(32, (u, v) => [
  255,
  240,
  220,
  128 + 127 * Math.sin(2 * Math.PI * u) * Math.cos(4 * Math.PI * v),
]);

const SKY_SCRIPT = `textures/skies/dusk
{
  surfaceparm sky
  skyparms env/dusk 512 -
  {
    map textures/skies/clouds.tga
    blendfunc blend
    tcMod scale 4 4
    tcMod scroll 0.05 0.02
  }
}`;

const skybox = {
  name: "a skybox",
  files: {
    ...Object.fromEntries(QUAKE.map((face, i) => [`game/env/dusk_${face}.tga`, faceOf(i)])),
    "game/textures/skies/clouds.tga": CLOUD_LAYER,
    "game/scripts/sky.shader": SKY_SCRIPT,
    "timeline.json": film(4, [{ name: "only", start: 0, sky: { skybox: { name: "dusk" } } }], {
      skyboxes: { dusk: { source: "game/", sky: "textures/skies/dusk", rotation: 30 } },
    }),
  },
  frames: { skybox: 3 },
};

const cell = {
  name: "the sky cell",
  files: {
    "tower.gltf": gltfBox([900, 0, -3100], [1050, 700, -2950]),
    "timeline.json": film(
      4,
      [
        {
          name: "only",
          start: 0,
          look: "blue-hour",
          sky: { moon: { azimuth: 8, elevation: 16, radius: 4, phase: 0.35 } },
        },
      ],
      {
        cell: {
          planet: {
            body: "sphere",
            radius: 7,
            azimuth: -20,
            elevation: 15,
            color: "#d9a070",
            phase: 0.6,
          },
          star: { body: "disc", radius: 1, azimuth: 28, elevation: 22, color: "#9fc4ff" },
          haze: { body: "band", elevation: 8, scroll: [-0.013, 0], luminosity: 0.3 },
          tower: { model: "tower.gltf", luminosity: 0.2, fog: true },
        },
      },
    ),
  },
  frames: { cell: 3 },
};

export const SUBJECTS = [looks, shots, ...presets, skybox, cell];
