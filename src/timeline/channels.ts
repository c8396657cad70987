import { LENS_CHANNELS } from "./lens-channels.js";
import { SKYBOX_CHANNELS } from "./skybox-channels.js";
import {
  color,
  flag,
  fraction,
  label,
  number,
  share,
  speed,
  tint,
  vector,
  type ChannelSpec,
} from "./spec.js";

const azimuth = (doc: string, fallback?: number): ChannelSpec<"number"> =>
  number(`Degrees clockwise from north. ${doc}`.trim(), fallback);
const elevation = (doc: string, fallback?: number): ChannelSpec<"number"> =>
  number(`Degrees above the horizon. ${doc}`.trim(), fallback, -90, 90);

const key = {
  source: label(
    "What the key is. " +
      `"sun", "moon", "almanac" and "none" have a meaning; any other word is a light like the sun.`,
    "sun",
  ),
  azimuth: azimuth("The almanac overrides it.", 235),
  elevation: elevation("The almanac overrides it.", 35),
  color: tint("Follows the source and the atmosphere."),
  intensity: number("As in three.js. Follows the source and the atmosphere.", undefined, 0, 10_000),
  shadows: flag("Whether the key casts shadows.", true),
  shadowDistance: number(
    "Metres from the camera within which shadows are drawn.",
    40,
    0.1,
    100_000,
  ),
  shadowSoftness: number("Width of a shadow's edge, in shadow-map texels.", 1.5, 0, 16),
};

const ambient = {
  color: tint("The sky's light on the ground. Follows the sky and the clouds."),
  intensity: number("As in three.js. Follows the sky and the clouds.", undefined, 0, 10_000),
};

const sky = {
  physical: fraction(
    "0 is the authored colours and 1 is scattering. " +
      "0 once a zenith or horizon colour is written, otherwise 1.",
  ),
  exposure: number(
    "Turns cd/m2 and lux into three.js units. Metered from the model; 1 for an authored sky.",
    undefined,
    1e-9,
    10_000,
  ),
  compensation: number("Stops added to the metered exposure.", 0, -16, 16),
  zenithColor: color("The authored sky overhead. Follows the sun proxy."),
  horizonColor: color("The authored sky at the horizon. Follows the sun proxy."),
  horizonHeight: number(
    "Degrees over which the horizon's colour gives way to the zenith's.",
    16,
    0.5,
    90,
  ),
  daylight: fraction(
    "How much of the written colours shows. " +
      "They fade to night as the proxy sinks below where it stood when they were written.",
  ),
  band: {
    color: color("The haze band on the authored horizon. Follows the horizon's colour."),
    height: number("Degrees.", 3, 0.1, 45),
  },
  groundAlbedo: share(
    "The ground beyond the scene, and the light that it gives back.",
    [0.1, 0.1, 0.1],
  ),
  sunProxy: {
    azimuth: azimuth("Follows the key; opposite it for a moon."),
    elevation: elevation("Follows the key; -30 for a moon."),
  },
  disc: {
    radius: number("Degrees.", 0.35, 0.01, 60),
    color: tint("Follows the key in an authored sky. Tints the sun in a physical one."),
    intensity: number(
      `The authored disc's brightness; 0 hides a physical one too. 60, or 0 for the source "none".`,
      undefined,
      0,
      10_000,
    ),
    turbulence: fraction("Breaks the disc into billows of fire.", 0),
    edgeColor: share(
      "The cooler parts of a turbulent disc, as a share of its colour.",
      [0.3, 0.05, 0.01],
    ),
    churn: speed("How fast the billows boil, in disc radii a second.", 0.05, 0, 10),
  },
  aureole: {
    color: tint("The authored glow round the disc. Follows the disc."),
    intensity: number("0.5, or 0 with no disc.", undefined, 0, 1000),
    radius: number("Degrees beyond the disc's edge.", 12, 0.1, 90),
  },
  stars: fraction("How far the stars are out. Follows the sun proxy."),
  starBrightness: number("Scales every star.", 1, 0, 100),
  milkyWay: number("Scales the Milky Way.", 1, 0, 100),
  starTurn: number(
    "Degrees that the stars have turned about the pole. The almanac overrides it.",
    100,
  ),
  moon: {
    azimuth: azimuth("The key's, for a moon; otherwise opposite the proxy."),
    elevation: elevation("The key's, for a moon; otherwise 30."),
    radius: number("Degrees. 0.6, or the true size under the almanac.", undefined, 0.01, 30),
    phase: number(
      "0 is new, 0.25 the first quarter, 0.5 full and 1 new again. 0.5, or the almanac's.",
    ),
    brightness: number(
      "Scales its face and its light. 1 when it is the key, placed, or in the almanac; otherwise 0.",
      undefined,
      0,
      1000,
    ),
    color: tint("Tints its face.", [1, 0.97, 0.92]),
  },
  secondSun: {
    azimuth: azimuth("", 180),
    elevation: elevation("", 20),
    brightness: number("A second disc that scatters too, as a share of our sun.", 0, 0, 100),
    color: tint("Its tint.", [1, 1, 1]),
    radius: number("Degrees.", 0.35, 0.01, 60),
  },
  haze: number(
    "Aerosol optical depth at 550 nm: 0.02 on a mountain, 0.07 on a clear day, 2 in smoke.",
    0.07,
    0,
    20,
  ),
  hazeColor: share(
    "The share of light that the aerosol scatters and does not absorb.",
    [0.92, 0.92, 0.92],
  ),
  hazeForward: number(
    "How strongly the aerosol throws light forwards (Cornette-Shanks g).",
    0.62,
    0,
    0.9,
  ),
  hazeExponent: number(
    "The aerosol's Angstrom exponent: 0 for dust, 2 for fine smoke.",
    1.4,
    -1,
    4,
  ),
  hazeDispersion: number(
    "How much further forwards blue is thrown than red, as on Mars.",
    0,
    -0.5,
    0.5,
  ),
  gas: number("Rayleigh scattering, as a multiple of Earth's.", 1, 0, 20),
  ozone: number("Dobson units.", 300, 0, 5000),
  dayFraction: {
    ...number("The sky cell's clock, and that of keys with a `day`. It wraps at 1.", 0),
    byDay: false,
  },
  ...SKYBOX_CHANNELS,
};

const air = {
  color: color("What thick air shows. Follows the sky at the horizon."),
  sightline: number(
    "Metres at ground level after which 5% of the light is left. " +
      "60,000, unless `extinction` is written.",
    undefined,
    0.01,
    1e9,
  ),
  extinction: number("Per metre at ground level. Write this or `sightline`.", undefined, 0, 300),
  heightFalloff: number(
    "Per metre: the air thins by e for each 1 / heightFalloff of height.",
    0.002,
    0,
    10,
  ),
  keyScatter: number("How much the air glows towards the key.", 0.3, 0, 10),
  start: number("Metres from the eye at which the air begins.", 0, 0),
  skyDistance: number(
    "The most metres of air that the dome, its discs and the moon take.",
    3000,
    0,
  ),
  wind: {
    speed: speed("Metres a second. It carries clouds and particles.", 3, 0, 1000),
    azimuth: speed("Where the wind comes from, in degrees clockwise from north.", 270),
  },
};

const clouds = {
  coverage: fraction("The share of the sky under the deck.", 0),
  height: number("Metres to the deck's base.", 1400, 50, 20_000),
  thickness: number("Metres from base to top.", 1300, 50, 12_000),
  density: number("1 is fair-weather cumulus, 0.1 a veil and 3 a storm.", 1, 0, 20),
  scale: number("Scales the clouds' width.", 1, 0.05, 20),
  color: share("The share of light that they scatter.", [1, 1, 1]),
  emission: color("Their own glow.", [0, 0, 0]),
  speed: speed("Their drift, as a multiple of the wind.", 3, 0, 10_000),
  churn: speed("Metres a second at which their shapes boil.", 2, 0, 10_000),
  offset: vector(
    "Metres by which the pattern is moved, to compose a frame. The second number reshapes it.",
    [0, 0, 0],
  ),
  cirrus: fraction("The share of the sky under the high thin layer.", 0),
  shadow: fraction("How fully they shade the ground.", 1),
  shafts: number("The strength of light shafts under the deck.", 1, 0, 10),
  lightning: speed("Strikes a second.", 0, 0, 20),
};

/** Everything that an act can write. */
export const ACT_CHANNELS = { key, ambient, sky, air, clouds, lens: LENS_CHANNELS };
