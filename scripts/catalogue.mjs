import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

// Packs the night sky from d3-celestial's data (BSD 3-Clause, Olaf Frohn) for src/rig/night.
const features = (name) =>
  JSON.parse(
    readFileSync(createRequire(import.meta.url).resolve(`d3-celestial/data/${name}.json`), "utf8"),
  ).features;

const RAD = Math.PI / 180;
const [COLUMNS, ROWS, FINE] = [360, 64, 4];

/** The galactic centre, longitude 90 and the north pole, in J2000 equatorial axes. */
const AXES = [
  [-0.0548756, -0.8734371, -0.483835],
  [0.4941094, -0.4448296, 0.7469822],
  [-0.8676661, -0.1980764, 0.4559838],
];

/** Galactic longitude as a share of a turn from the anticentre, and sin(latitude). */
function galactic([ra, dec]) {
  const equatorial = [
    Math.cos(dec * RAD) * Math.cos(ra * RAD),
    Math.cos(dec * RAD) * Math.sin(ra * RAD),
    Math.sin(dec * RAD),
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
const lettersOf = (numbers) => numbers.map((number) => String.fromCharCode(35 + number)).join("");

/**
 * Five planes of one number a star, in order of longitude: the step in longitude, latitude (2),
 * magnitude, B-V.
 */
function packStars() {
  const stars = features("stars.6").map(({ geometry, properties }) => {
    const [turn, z] = galactic(geometry.coordinates);
    return {
      ...properties,
      longitude: Math.round(turn * 16383),
      latitude: Math.round((Math.asin(z) / Math.PI + 0.5) * 8099),
    };
  });
  const records = stars
    .sort((a, b) => a.longitude - b.longitude)
    .map(({ longitude, latitude, mag, bv }, i) => {
      const color = Math.round((Math.min(2, Math.max(-0.4, Number(bv) || 0)) + 0.4) * 5);
      return [
        longitude - (stars[i - 1]?.longitude ?? 0),
        Math.floor(latitude / 90),
        latitude % 90,
        Math.round((6 - mag) * 20),
        color,
      ];
    });
  return lettersOf([0, 1, 2, 3, 4].flatMap((plane) => records.map((record) => record[plane])));
}

/**
 * How many of the five outlines hold each cell, times `FINE`, over sin(latitude) from -0.5 to 0.5.
 */
function packMilkyWay() {
  const width = COLUMNS * FINE;
  const sums = new Float64Array(COLUMNS * ROWS);
  for (const { geometry } of features("mw")) {
    // Every meridian starts outside, at the galactic pole, and each edge that it crosses takes it
    // in or out.
    const crossings = Array.from({ length: width }, () => []);
    for (const ring of geometry.coordinates.flat().map((points) => points.map(galactic))) {
      ring.forEach(([from, z], i) => {
        const turned = ring[(i + 1) % ring.length][0] - from;
        const to = from + turned - Math.round(turned);
        for (
          let x = Math.ceil(Math.min(from, to) * width - 0.5);
          x + 0.5 < Math.max(from, to) * width;
          x++
        ) {
          crossings[(x + width) % width].push((z + 0.5) * ROWS);
        }
      });
    }
    crossings.forEach((rows, x) => {
      rows.sort((a, b) => a - b);
      for (let i = 1; i < rows.length; i += 2) {
        for (let y = 0; y < ROWS; y++) {
          sums[y * COLUMNS + Math.floor(x / FINE)] += Math.max(
            0,
            Math.min(y + 1, rows[i]) - Math.max(y, rows[i - 1]),
          );
        }
      }
    });
  }
  return lettersOf(Array.from(sums, Math.round));
}

function catalogueModule() {
  const exported = { STARS: packStars(), MILKY_WAY: packMilkyWay(), GALACTIC_AXES: AXES.flat() };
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
