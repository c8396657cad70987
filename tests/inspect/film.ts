/** A small film with a blend, an act file, a cut, a cue and an emitter. */
export const FILES = {
  "timeline.json": {
    version: 1,
    fps: 25,
    duration: 8,
    cues: { GUST: 5 },
    acts: [
      {
        name: "day",
        start: 0,
        key: {
          azimuth: [
            { t: 0, value: 90 },
            { t: 4, value: 450 },
          ],
          elevation: 30,
          color: [2, 1, 0.5],
          intensity: 3,
        },
        sky: { physical: 0 },
        air: { sightline: 9000 },
      },
      { name: "mist", start: 4, blend: 2, file: "acts/mist.json" },
    ],
    emitters: {
      flurry: {
        preset: "snow",
        life: 1,
        rate: [
          { t: "GUST", value: 0 },
          { t: "GUST", value: 100 },
        ],
      },
    },
    shots: [
      {
        name: "wide",
        start: 0,
        position: [
          { t: 0, value: [0, 2, 10] },
          { t: 4, value: [4, 2, 10] },
        ],
        azimuth: 0,
        elevation: 0,
        fov: 50,
      },
      { name: "east", start: 4, position: [-20, 1, 0], azimuth: 90, elevation: 10, fov: 30 },
    ],
  },
  "acts/mist.json": `{
  "air": {
    "sightline": [
      { "t": 4, "value": 1000 },
      { "t": 8, "value": 20 }
    ]
  }
}`,
};

export const withActNamed = (name) => ({
  "timeline.json": {
    version: 1,
    fps: 24,
    duration: 1,
    acts: [{ name, start: 0, sky: { physical: 0 } }],
  },
});
