// Packs the night sky from d3-celestial's data (BSD 3-Clause, Olaf Frohn), in the form that
// src/rig/night unpacks.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const RAD_PER_DEG = Math.PI / 180;

/** The largest packed longitude and latitude. A latitude is two digits in base 90. */
const MOST_LONGITUDE = 16383;
const LATITUDE_BASE = 90;
const MOST_LATITUDE = LATITUDE_BASE ** 2 - 1;
const FAINTEST_MAGNITUDE = 6;
const STEPS_PER_MAGNITUDE = 20;
/** The range of the B-V colour index. */
const BLUEST = -0.4;
const REDDEST = 2;
const STEPS_PER_COLOR_INDEX = 5;

/** The Milky Way's grid, and how many meridians sample each of its columns. */
const COLUMNS = 360;
const ROWS = 64;
const MERIDIANS_PER_COLUMN = 4;
const MERIDIANS = COLUMNS * MERIDIANS_PER_COLUMN;

const FIRST_LETTER = "#".charCodeAt(0);

function readFeatures(name) {
  const path = createRequire(import.meta.url).resolve(`d3-celestial/data/${name}.json`);
  return JSON.parse(readFileSync(path, "utf8")).features;
}

/** The galactic centre, longitude 90 and the north pole, in J2000 equatorial axes. */
const AXES = [
  [-0.0548756, -0.8734371, -0.483835],
  [0.4941094, -0.4448296, 0.7469822],
  [-0.8676661, -0.1980764, 0.4559838],
];

/** Galactic longitude as a share of a turn from the anticentre, and sin(latitude). */
function galactic([rightAscensionDeg, declinationDeg]) {
  const rightAscension = rightAscensionDeg * RAD_PER_DEG;
  const declination = declinationDeg * RAD_PER_DEG;
  const equatorial = [
    Math.cos(declination) * Math.cos(rightAscension),
    Math.cos(declination) * Math.sin(rightAscension),
    Math.sin(declination),
  ];
  const [x, y, z] = AXES.map((axis) =>
    axis.reduce((sum, value, i) => sum + value * equatorial[i], 0),
  );
  return [Math.atan2(y, x) / (2 * Math.PI) + 0.5, z];
}

/**
 * One letter a number, from "#". A compressor codes these by their frequency, which base64 would
 * hide from it.
 */
const lettersOf = (numbers) =>
  numbers.map((number) => String.fromCharCode(FIRST_LETTER + number)).join("");

/**
 * Five planes of one number a star, in order of longitude: the step in longitude, B-V, latitude (2)
 * and magnitude. The planes of small numbers stand together, so that gzip codes them with one
 * table.
 */
function packStars() {
  const stars = readFeatures("stars.6").map(({ geometry, properties: { mag, bv } }) => {
    const [turn, sinLatitude] = galactic(geometry.coordinates);
    const colorIndex = Math.min(REDDEST, Math.max(BLUEST, Number(bv) || 0));
    return {
      longitude: Math.round(turn * MOST_LONGITUDE),
      latitude: Math.round((Math.asin(sinLatitude) / Math.PI + 0.5) * MOST_LATITUDE),
      brightness: Math.round((FAINTEST_MAGNITUDE - mag) * STEPS_PER_MAGNITUDE),
      color: Math.round((colorIndex - BLUEST) * STEPS_PER_COLOR_INDEX),
    };
  });
  stars.sort((a, b) => a.longitude - b.longitude);
  return lettersOf([
    ...stars.map(({ longitude }, i) => longitude - (stars[i - 1]?.longitude ?? 0)),
    ...stars.map(({ color }) => color),
    ...stars.map(({ latitude }) => Math.floor(latitude / LATITUDE_BASE)),
    ...stars.map(({ latitude }) => latitude % LATITUDE_BASE),
    ...stars.map(({ brightness }) => brightness),
  ]);
}

/** For each meridian, the rows at which an outline's edges cross it, from south to north. */
function crossingsOf(outline) {
  const crossings = Array.from({ length: MERIDIANS }, () => []);
  for (const points of outline.coordinates.flat()) {
    const ring = points.map(galactic);
    ring.forEach(([from, sinLatitude], i) => {
      // An edge goes the short way round.
      const turned = ring[(i + 1) % ring.length][0] - from;
      const to = from + turned - Math.round(turned);
      const low = Math.min(from, to) * MERIDIANS;
      const high = Math.max(from, to) * MERIDIANS;
      for (let x = Math.ceil(low - 0.5); x + 0.5 < high; x++) {
        crossings[(x + MERIDIANS) % MERIDIANS].push((sinLatitude + 0.5) * ROWS);
      }
    });
  }
  return crossings.map((rows) => rows.sort((a, b) => a - b));
}

/**
 * How many of the five outlines hold each cell, summed over its meridians, for sin(latitude) from
 * -0.5 to 0.5.
 */
function packMilkyWay() {
  const sums = new Float64Array(COLUMNS * ROWS);
  for (const { geometry } of readFeatures("mw")) {
    crossingsOf(geometry).forEach((rows, meridian) => {
      const column = Math.floor(meridian / MERIDIANS_PER_COLUMN);
      // A meridian starts outside, at the galactic pole, and each crossing takes it in or out.
      for (let i = 1; i < rows.length; i += 2) {
        for (let y = 0; y < ROWS; y++) {
          const overlap = Math.min(y + 1, rows[i]) - Math.max(y, rows[i - 1]);
          sums[y * COLUMNS + column] += Math.max(0, overlap);
        }
      }
    });
  }
  return lettersOf(Array.from(sums, Math.round));
}

function catalogueModule() {
  const exported = {
    MILKY_WAY: packMilkyWay(),
    STARS: packStars(),
    GALACTIC_AXES: AXES.flat(),
    FIRST_LETTER,
    MOST_LONGITUDE,
    LATITUDE_BASE,
    FAINTEST_MAGNITUDE,
    STEPS_PER_MAGNITUDE,
    BLUEST,
    REDDEST,
    STEPS_PER_COLOR_INDEX,
    COLUMNS,
    ROWS,
    BRIGHTEST_CELL: readFeatures("mw").length * MERIDIANS_PER_COLUMN,
  };
  return Object.entries(exported)
    .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
    .join("\n");
}

export const esbuildCatalogue = {
  name: "catalogue",
  setup: (build) =>
    build.onLoad({ filter: /catalogue\.packed$/ }, () => ({ contents: catalogueModule() })),
};

export const viteCatalogue = {
  name: "catalogue",
  load: (path) => (path.endsWith("catalogue.packed") ? catalogueModule() : undefined),
};
