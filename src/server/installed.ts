import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);

/** Where this package is installed. */
export const PACKAGE_ROOT = dirname(require.resolve("sky-director/package.json"));
export const VERSION = (require("sky-director/package.json") as { version: string }).version;
export const PAGES_FOLDER = join(PACKAGE_ROOT, "dist", "pages");
export const SHIPPED_FILM = join(PACKAGE_ROOT, "timeline.json");

/** The folder of a dependency's ready-made bundles. */
export function bundlesOf(name: "mediabunny" | "@mediabunny/aac-encoder"): string {
  const distFolder = require.resolve(name).replace(/(.*[/\\]dist)[/\\].*/, "$1");
  return join(distFolder, "bundles");
}

/** The `build` folder of the three that is installed beside this package. */
export function threeFolder(): string {
  try {
    return dirname(fileURLToPath(import.meta.resolve("three")));
  } catch {
    throw new Error("three is not installed beside sky-director. Run: npm install three");
  }
}

/** Where the server gives three's add-ons, for the decoders that its loaders fetch. */
export const ADDONS_PATH = "/_sky/three/addons/";

export const addonsFolder = (): string => join(threeFolder(), "..", "examples", "jsm");
