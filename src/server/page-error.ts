import { readFileSync } from "node:fs";
import { shownPath } from "./paths.js";
import type { SceneBundle } from "./scene-bundle.js";

/** A place in the scene's bundle as a stack shows it, with its line and column. */
const SCENE_STACK_FRAME = /\/_sky\/scene\.js[^:\s]*:(\d+):(\d+)/g;
/** A name that is imported and not exported, in the words of Chromium, Firefox and Safari. */
const MISSING_EXPORT = /(?:export named:?|binding name) '([\w$]+)'/;
/** A shader compiler's first error, with the word that it blames and the line of source. */
const SHADER_ERROR = /^ERROR: \d+:\d+: (?:'(.*?)')?.*\n +(.+)/m;

const isUsers = (place: string | undefined): boolean =>
  place !== undefined && !place.includes("node_modules");

function placeInStack(scene: SceneBundle, stack: string): string | undefined {
  const frames = [...stack.matchAll(SCENE_STACK_FRAME)];
  const places = frames.map(([, line, column]) => scene.locate(Number(line), Number(column)));
  // The user's own code is named in preference to a library that it called.
  return places.find(isUsers) ?? places[0];
}

/** A module that fails to link has no stack. */
function placeOfImport(scene: SceneBundle, message: string): string | undefined {
  const name = MISSING_EXPORT.exec(message)?.[1].replaceAll("$", "\\$");
  const imported = name && new RegExp(`(?<=import\\{(?:[^}]*,)?)${name}\\b`).exec(scene.code);
  if (!imported) {
    return undefined;
  }
  const linesBefore = scene.code.slice(0, imported.index).split("\n");
  return scene.locate(linesBefore.length, linesBefore.at(-1)!.length + 1);
}

/** A file may have gone since it was bundled. */
function linesOf(path: string): string[] {
  try {
    return readFileSync(path, "utf8").split("\n");
  } catch {
    return [];
  }
}

/** A shader is compiled long after the scene gave it, so its line is looked for by its text. */
function placeOfShaderLine(scene: SceneBundle, message: string): string | undefined {
  const [, word = "", sourceLine] = SHADER_ERROR.exec(message) ?? [];
  if (!sourceLine) {
    return undefined;
  }
  const lines = scene.sources
    .filter(isUsers)
    .flatMap((path) =>
      linesOf(path).map((text, i) => ({ text, place: `${shownPath(path)}:${i + 1}` })),
    );
  const withWord = /^\w+$/.test(word)
    ? lines.filter(({ text }) => text.split(/\W/).includes(word))
    : [];
  const whole = lines.filter(({ text }) => text.includes(sourceLine));
  // A line that was put together, or that the build shortened, is in no file as it stands.
  return [whole, withWord].find((found) => found.length === 1)?.[0].place ?? whole[0]?.place;
}

/** An error from the page, led by the scene's file and line when it arose there. */
export function describeSceneError(
  scene: SceneBundle,
  { message, stack = "" }: { message: string; stack?: string },
): string {
  const place =
    placeOfShaderLine(scene, message) ??
    placeInStack(scene, stack) ??
    placeOfImport(scene, message);
  return place ? `${place}: ${message}` : message;
}
