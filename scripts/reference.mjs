// `npm run reference` writes docs/timeline.md from the schema and the channel tables.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { timelineModules } from "./timeline-modules.mjs";

const { ACT_CHANNELS, EASE_FAMILIES, leavesOf, LOOKS, NOTES, timelineSchema } = timelineModules;

const code = (text) => `\`${text}\``;
function figure(value) {
  const magnitude = Math.abs(value);
  const needsExponent = value !== 0 && (magnitude >= 1e9 || magnitude < 1e-6);
  return needsExponent ? value.toExponential().replace("+", "") : String(value);
}
const json = (value) => JSON.stringify(value).replace(/([,:])/g, "$1 ");
const table = (head, rows) =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

/** The fields of an object, or of those in a list. */
function fieldsOf(schema) {
  const { shape, element } = schema.def;
  if (!shape) {
    return fieldsOf(element);
  }
  return Object.entries(shape).map(([name, node]) => {
    const inner = node.def.innerType ?? node;
    return { name, inner, isRequired: inner === node, ...NOTES.get(inner) };
  });
}

const TOP = fieldsOf(timelineSchema);
const fieldsUnder = (name) => fieldsOf(TOP.find((field) => field.name === name).inner);

const SEE = {
  acts: "[Acts](#acts)",
  shots: "[Shots](#shots)",
  cues: "[Times](#times)",
  emitters: "[Emitters](emitters.md)",
  cell: "[The sky cell](sky-cell.md)",
  skyboxes: "[Skyboxes](skyboxes.md)",
  waivers: "[Waivers](inspecting.md#waivers)",
  look: "[Looks](#looks)",
};

const fieldTable = (fields) =>
  table(
    ["field", "", "what it is"],
    fields.map(({ name, isRequired, doc }) => [
      code(name),
      isRequired ? "required" : "",
      SEE[name] ? `${doc} See ${SEE[name]}.` : doc,
    ]),
  );

const RANGE_BY_KIND = {
  color: "a colour",
  vector: code("[x, y, z]"),
  flag: "true or false",
  label: "a word",
};

function rangeOf({ kind, min, max }) {
  if (kind === "color" && max !== undefined) {
    return `a colour, to ${max}`;
  }
  if (kind !== "number") {
    return RANGE_BY_KIND[kind];
  }
  if (min === undefined) {
    return "any";
  }
  return max === undefined ? `${figure(min)} or more` : `${figure(min)} to ${figure(max)}`;
}

function channelTable(channels) {
  const row = ({ name, spec }) => [
    code(name) + (spec.byDay === false ? " †" : ""),
    spec.default === undefined ? "derived" : code(json(spec.default)),
    rangeOf(spec),
    spec.doc,
  ];
  return table(["channel", "default", "range", "what it is"], channels.map(row));
}

function groupSection(name) {
  const channels = leavesOf(ACT_CHANNELS[name]).map(({ path, spec }) => ({
    name: path.join("."),
    spec,
  }));
  return `### ${name}\n\n${channelTable(channels)}`;
}

/** Each value under `node`, after its dotted path. */
const flatten = (node, path = []) =>
  node.constructor === Object
    ? Object.entries(node).flatMap(([name, child]) => flatten(child, [...path, name]))
    : [`${code(path.join("."))} ${json(node)}`];

const placeFields = fieldsUnder("place").map(({ name, doc }) => ({ name: `place.${name}`, doc }));
const topFields = TOP.flatMap((field) => (field.name === "place" ? placeFields : [field]));
const shotFields = fieldsUnder("shots");
const groupSections = Object.keys(ACT_CHANNELS)
  .filter((name) => name !== "lens")
  .map(groupSection);
const lookRows = Object.entries(LOOKS).map(([name, groups]) => [
  code(name),
  flatten(groups).join("; "),
]);

// A backslash at the end of a line joins it to the next.
export const REFERENCE = `<!-- Written by \`npm run reference\`. Edit scripts/reference.mjs, or \
the tables in src/timeline. -->

# The timeline

\`\`\`json
{
  "version": 1,
  "fps": 24,
  "duration": 20,
  "cues": { "SUNSET": 12 },
  "acts": [
    { "name": "evening", "start": 0, "key": { "elevation": [{ "t": 0, "value": 12 }, { "t": \
"SUNSET", "value": 0, "ease": "sine.out" }] } },
    { "name": "night", "start": "SUNSET+2", "blend": 3, "look": "moonlit" }
  ],
  "shots": [{ "start": 0, "azimuth": 235, "fov": 50 }]
}
\`\`\`

A timeline is UTF-8 JSON, and may have comments and trailing commas. Any unknown field, cue or \
ease is an error that names its file and line.
Point \`$schema\` at \`node_modules/sky-director/dist/timeline.schema.json\`, or an act file's at \
\`act.schema.json\`, and an editor shows
this page's descriptions as you type. The [limits](limits.md#a-timeline) have a page of their own.

Units are metres, seconds and degrees. Y is up, north is -Z and east is +X.

## The top level

${fieldTable(topFields)}

## Acts

${fieldTable(fieldsUnder("acts").filter(({ name }) => !(name in ACT_CHANNELS)))}

An act also takes the groups ${Object.keys(ACT_CHANNELS).map(code).join(", ")}, which hold its \
[channels](#channels).

- A channel carries on into later acts until one writes it again. \`"auto"\` restores its default.
- A new \`key.source\` restores the key's colour and intensity and the sun proxy.
- During a \`blend\` both acts are evaluated and mixed. Words switch at its start. Across a \
change of source the key dips to nothing
  in mid-blend, and changes its bearing there. A blend must end by the next act.

## Times

| write | for |
| --- | --- |
| \`12.5\`, \`"12.5s"\` | seconds |
| \`"300f"\` | frames, counted from 0 |
| \`"00:00:12:12"\` | a timecode. With \`;\` before the frames it is drop-frame |
| \`"SUNSET"\`, \`"night"\` | a cue, or the start of an act |
| \`"SUNSET+2"\`, \`"night-12f"\` | either, with an offset in any of the forms above |

All times are film time, inside an act or a shot too. An act or a shot owns its start and not its \
end.
A time that misses a frame only by rounding, as \`7 * (1 / 24)\` does, counts as that frame's.

## Keys and eases

A channel is a constant, \`"auto"\`, or a list of keys in order of time. Outside its keys it \
holds, and two keys at one time are a cut.

| field | what it is |
| --- | --- |
| \`t\` | a [time](#times) |
| \`day\` | in place of \`t\`, a value of \`sky.dayFraction\` from 0 to 1: see [the \
day](sky-cell.md#the-day). Not for a shot, an emitter, or a channel marked † |
| \`value\` | a number, a colour, \`[x, y, z]\`, true or false, or a date, as the channel takes |
| \`ease\` | the way **into** this key. Default: linear |

An ease is one of gsap's: ${EASE_FAMILIES.map(code).join(", ")}, each with \`.in\`, \`.out\` or \
\`.inOut\`,
and \`steps(4)\`, \`slow\` or \`back.out(3)\`. A cubic Bezier such as \`"0.4,0,0.2,1"\` or a \
CustomEase path works too.
\`rough\` is random, and is refused. An overshoot is clamped to the channel's range.

Angles run as written: -20 to 190 passes 85. True and false hold until the next key. A word \
cannot be keyed.
A colour is \`"#rrggbb"\` or \`"#rgb"\` (sRGB), \`"5600K"\`, or \`[r, g, b]\` (linear), and mixes \
in linear light.

## Channels

A dot is a nested object: \`wind.speed\` in \`air\` is \`"air": { "wind": { "speed": 3 } }\`. \
Where a default is derived, the description
says from what. [The sky](sky.md) tells how they work together.

${groupSections.join("\n\n")}

### lens

See [the lens](lens.md#channels).

## Shots

${fieldTable(shotFields.filter(({ spec }) => !spec))}

${channelTable(shotFields.filter(({ spec }) => spec)).replaceAll("| derived |", "| |")}

Nothing carries from one shot to the next. A timeline with no shots has one with these defaults.

## Looks

A look is what an act could have written itself. [The sky](sky.md#looks) has their pictures.

${table(["look", "what it writes"], lookRows)}
`;

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(new URL("../docs/timeline.md", import.meta.url), REFERENCE);
}
