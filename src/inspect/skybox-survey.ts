import { SkyLibrary } from "../skybox/library.js";
import { isEmpty, type Plan, type SkyboxInfo } from "../skybox/plan.js";
import { messageOf } from "../timeline/errors.js";
import type { Engine } from "../timeline/skyboxes.js";
import { counted, formatColumns, formatNumber, printable } from "./format.js";

export interface Survey {
  skies: (SkyboxInfo & { state: "complete" | "incomplete" | "nothing to draw" })[];
  /** `sky` is `null` for a map that has none, or that cannot be read. */
  maps: { map: string; sky: string | null; missing: string[]; error?: string }[];
}

const stateOf = (plan: Plan): Survey["skies"][number]["state"] =>
  isEmpty(plan) ? "nothing to draw" : plan.info.missing.length > 0 ? "incomplete" : "complete";

/** Every sky and map in `sources`, or the one sky called `name`. */
export async function surveySkies(
  sources: string[],
  name?: string,
  engine?: Engine,
): Promise<Survey> {
  const library = await SkyLibrary.open(sources, engine);
  const plans = name === undefined ? await library.skies() : [await library.find(name)];
  const maps: Survey["maps"] = [];
  for (const map of name === undefined ? await library.maps() : []) {
    try {
      const plan = await library.skyOfMap(map);
      maps.push({
        map: map.label,
        sky: plan?.info.name ?? null,
        missing: plan?.info.script === null ? ["its script"] : (plan?.info.missing ?? []),
      });
      if (plan && !plans.some(({ info }) => info.name === plan.info.name)) {
        plans.push(plan);
      }
    } catch (error) {
      maps.push({ map: map.label, sky: null, missing: [], error: messageOf(error) });
    }
  }
  return { skies: plans.map((plan) => ({ ...plan.info, state: stateOf(plan) })), maps };
}

function skyLines({
  name,
  state,
  script,
  faces,
  panorama,
  layers,
  height,
  sun,
  missing,
  warnings,
}: Survey["skies"][number]): string[] {
  const found = Object.values(faces);
  const rounded = (_key: string, value: unknown): unknown =>
    typeof value === "number" ? Number(formatNumber(value)) : value;
  const facts = [
    ...(script
      ? [
          ["script", script],
          ["height", String(height)],
        ]
      : []),
    ...(found.length > 0 ? [["box", `${counted(found.length, "face")}, such as ${found[0]}`]] : []),
    ...(panorama ? [["panorama", panorama]] : []),
    ...layers.map((layer) => [layer.name, `${layer.blend} ${layer.images.join(", ")}`]),
    ...(sun ? [["sun", `"key": ${JSON.stringify(sun.key, rounded)}`]] : []),
    ...missing.map((image) => ["missing", image]),
    ...warnings.map((warning) => ["warning", warning]),
  ];
  return [
    printable(`${name}: ${state}`),
    ...(facts.length > 0 ? [formatColumns(facts.map((fact) => ["", ...fact]))] : []),
    "",
  ];
}

export function surveyText({ skies, maps }: Survey): string {
  const mapRows = maps.map(({ map, sky, missing, error }) => [
    map,
    error ?? sky ?? "no sky",
    missing.length > 0 ? `lacks ${missing.join(", ")}` : "",
  ]);
  const total = `${skies.length} ${skies.length === 1 ? "sky" : "skies"}, ${skies.filter(({ state }) => state === "complete").length} complete; ${counted(maps.length, "map")}.`;
  return [
    ...skies.flatMap(skyLines),
    ...(maps.length > 0 ? [formatColumns(mapRows), ""] : []),
    total,
  ].join("\n");
}
