import { existsSync } from "node:fs";
import { join } from "node:path";
import { PAGES_FOLDER } from "./installed.js";
import { urlOf } from "./paths.js";

const IMPORTS = {
  three: "/_sky/three/three.module.js",
  mediabunny: "/_sky/mediabunny/mediabunny.min.mjs",
  "@mediabunny/aac-encoder": "/_sky/aac/mediabunny-aac-encoder.min.mjs",
  "sky-director": "/_sky/pages/index.js",
  "sky-director/core": "/_sky/pages/core.js",
  "sky-director/lens": "/_sky/pages/lens.js",
  "sky-director/skybox": "/_sky/pages/skybox.js",
};

export const pageScript = (page: string): string => `/_sky/pages/${page}.js`;

/**
 * The document around a page's script. Its base is the timeline, so that a scene's loaders find
 * files beside that.
 */
export function pageHtml(page: string, timelinePath: string): string {
  const hasStyles = existsSync(join(PAGES_FOLDER, `${page}.css`));
  const stylesheet = hasStyles ? `<link rel="stylesheet" href="/_sky/pages/${page}.css">` : "";
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>sky-director</title>
<base href="${urlOf(timelinePath).replaceAll("&", "&amp;")}">
<link rel="icon" href="data:,">
${stylesheet}
<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>
<link rel="modulepreload" href="/_sky/three/three.core.js">
<script type="module" src="${pageScript(page)}"></script>
<body></body>
</html>`;
}
