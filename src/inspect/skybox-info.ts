import { SkyLibrary } from "../skybox/library.js";
import { isEmpty, type Plan, type SkyboxInfo } from "../skybox/plan.js";
import { messageOf } from "../timeline/errors.js";
import type { Engine } from "../timeline/skyboxes.js";
import { counted, formatColumns, formatNumber, printable } from "./format.js";

type SkyState = "complete" | "incomplete" | "nothing to draw";

interface ListedSky extends SkyboxInfo {
  state: SkyState;
}

interface ListedMap {
  map: string;
  /** `null` for a map that has no sky, or that cannot be read. */
  sky: string | null;
  missing: string[];
  error?: string;
}

/** What `skybox info` prints. */
export interface SkyListing {
  skies: ListedSky[];
  maps: ListedMap[];
}

function stateOf(plan: Plan): SkyState {
  if (isEmpty(plan)) {
    return "nothing to draw";
  }
  return plan.info.missing.length > 0 ? "incomplete" : "complete";
}

/** What a map lacks, to draw its sky. */
function missingForMap({ info }: Plan): string[] {
  return info.script === null ? ["its script"] : info.missing;
}

/** Every sky and map in `sources`, or the one sky called `name`. */
export async function listSkies(
  sources: string[],
  name?: string,
  engine?: Engine,
): Promise<SkyListing> {
  const library = await SkyLibrary.open(sources, engine);
  const plans = name === undefined ? await library.skies() : [await library.find(name)];
  const mapFiles = name === undefined ? await library.maps() : [];
  const maps: ListedMap[] = [];
  for (const map of mapFiles) {
    try {
      const plan = await library.skyOfMap(map);
      const missing = plan ? missingForMap(plan) : [];
      maps.push({ map: map.label, sky: plan?.info.name ?? null, missing });
      if (plan && !plans.some(({ info }) => info.name === plan.info.name)) {
        plans.push(plan);
      }
    } catch (error) {
      maps.push({ map: map.label, sky: null, missing: [], error: messageOf(error) });
    }
  }
  return { skies: plans.map((plan) => ({ ...plan.info, state: stateOf(plan) })), maps };
}

/** A replacer for `JSON.stringify`. */
const roundNumbers = (_key: string, value: unknown): unknown =>
  typeof value === "number" ? Number(formatNumber(value)) : value;

/** Rows of a label and its text. */
function factsOf(sky: ListedSky): string[][] {
  const facts: string[][] = [];
  const faces = Object.values(sky.faces);
  if (sky.script) {
    facts.push(["script", sky.script], ["height", String(sky.height)]);
  }
  if (faces.length > 0) {
    facts.push(["box", `${counted(faces.length, "face")}, such as ${faces[0]}`]);
  }
  if (sky.panorama) {
    facts.push(["panorama", sky.panorama]);
  }
  for (const layer of sky.layers) {
    facts.push([layer.name, `${layer.blend} ${layer.images.join(", ")}`]);
  }
  if (sky.sun) {
    facts.push(["sun", `"key": ${JSON.stringify(sky.sun.key, roundNumbers)}`]);
  }
  return [
    ...facts,
    ...sky.missing.map((image) => ["missing", image]),
    ...sky.warnings.map((warning) => ["warning", warning]),
  ];
}

function skyParagraph(sky: ListedSky): string {
  const title = printable(`${sky.name}: ${sky.state}`);
  const indentedFacts = factsOf(sky).map((fact) => ["", ...fact]);
  return indentedFacts.length > 0 ? `${title}\n${formatColumns(indentedFacts)}` : title;
}

const mapRow = ({ map, sky, missing, error }: ListedMap): string[] => [
  map,
  error ?? sky ?? "no sky",
  missing.length > 0 ? `lacks ${missing.join(", ")}` : "",
];

export function listingText({ skies, maps }: SkyListing): string {
  const paragraphs = skies.map(skyParagraph);
  if (maps.length > 0) {
    paragraphs.push(formatColumns(maps.map(mapRow)));
  }
  const skyCount = `${skies.length} ${skies.length === 1 ? "sky" : "skies"}`;
  const complete = skies.filter(({ state }) => state === "complete");
  paragraphs.push(`${skyCount}, ${complete.length} complete; ${counted(maps.length, "map")}.`);
  return paragraphs.join("\n\n");
}
