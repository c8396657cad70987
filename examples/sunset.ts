import { defineTimeline, parseTimeline } from "sky-director";

export const sunset = parseTimeline(
  defineTimeline({
    version: 1,
    fps: 24,
    duration: 20,
    acts: [
      {
        name: "sunset",
        start: 0,
        key: {
          azimuth: 340,
          elevation: [
            { t: 0, value: 16 },
            { t: 20, value: -6 },
          ],
        },
        clouds: { coverage: 0.3, speed: 30 },
      },
    ],
  }),
);
