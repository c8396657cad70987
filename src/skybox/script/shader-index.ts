import type { Engine } from "../../timeline/skyboxes.js";
import type { Mount } from "../files/mount.js";
import { readEntry, type Entry } from "../files/volume.js";
import { checkBytes, SKYBOX_LIMITS } from "../limits.js";
import { nameKey, maySetSky, readShader, type SkyShader } from "./shader.js";
import { splitShaders, type ShaderText } from "./statements.js";

const SCRIPT_NAME = /\.shader$/i;
const SCRIPTS_READ_AT_ONCE = 4;

export interface Definition {
  sky: SkyShader;
  /** Whether it claims to be a sky. */
  isSky: boolean;
  script: Entry;
}

interface Script {
  entry: Entry;
  text: string;
  /** The text as names are compared. */
  folded: string;
  mayHoldSky: boolean;
  shaders?: Map<string, ShaderText>;
}

function scriptOf(entry: Entry, bytes: Uint8Array): Script {
  if (bytes.subarray(0, 4).includes(0)) {
    throw new Error(`${entry.label} is UTF-16, or is not text. Save it again as UTF-8.`);
  }
  const text = new TextDecoder().decode(bytes);
  return { entry, text, folded: nameKey(text), mayHoldSky: /skyparms|template/i.test(text) };
}

/**
 * The shaders of a game. Most scripts hold no sky, so one is parsed only when a search of its text
 * says that it may matter.
 */
export class ShaderIndex {
  /** The one that wins comes last. */
  readonly #scripts: Script[] = [];
  readonly #engine: Engine | undefined;

  constructor(engine?: Engine) {
    this.#engine = engine;
  }

  async read(mounted: Mount): Promise<void> {
    const [inFolder, atRoot] = await Promise.all(
      ["scripts", ""].map((folder) => mounted.list(folder, 0, SCRIPT_NAME)),
    );
    const byVolume = inFolder.map((scripts, i) => [...scripts, ...atRoot[i]]);
    // Quake lists the highest pak first, and the script listed last wins.
    const entries = [
      ...(this.#engine === "quake3" ? byVolume.toReversed() : byVolume).flat(),
      ...mounted.givenFiles.filter(({ path }) => SCRIPT_NAME.test(path)),
    ];
    let totalBytes = 0;
    for (let first = 0; first < entries.length; first += SCRIPTS_READ_AT_ONCE) {
      const batch = entries.slice(first, first + SCRIPTS_READ_AT_ONCE);
      const contents = await Promise.all(
        batch.map((entry) => readEntry(entry, SKYBOX_LIMITS.scriptBytes)),
      );
      contents.forEach((bytes, i) => {
        totalBytes += bytes.length;
        checkBytes("The text of the scripts", totalBytes, SKYBOX_LIMITS.allScriptBytes);
        this.#scripts.push(scriptOf(batch[i], bytes));
      });
    }
  }

  /** The definition of a name that wins, read as a sky. */
  find(name: string): Definition | undefined {
    const found = this.#locate(name);
    if (!found) {
      return undefined;
    }
    const findTemplate = (template: string): ShaderText | undefined => this.#locate(template)?.text;
    return { ...readShader(found.text, findTemplate, this.#engine), script: found.script };
  }

  hasSky(name: string): boolean {
    const key = nameKey(name);
    const mayBeSky = this.#scripts.some(
      (script) => script.mayHoldSky && this.#shaderIn(script, key),
    );
    return mayBeSky && this.find(name)!.isSky;
  }

  skies(): Definition[] {
    const names = new Set<string>();
    for (const script of this.#scripts.filter(({ mayHoldSky }) => mayHoldSky)) {
      for (const [key, text] of this.#shadersOf(script)) {
        if (maySetSky(text)) {
          names.add(key);
        }
      }
    }
    return [...names].map((name) => this.find(name)!).filter(({ isSky }) => isSky);
  }

  #shadersOf(script: Script): Map<string, ShaderText> {
    if (!script.shaders) {
      const shaders = splitShaders(script.text);
      // Of two with one name in one file, Quake 3 takes the first, and the others the last.
      const winnerLast = this.#engine === "quake3" ? shaders.toReversed() : shaders;
      script.shaders = new Map(winnerLast.map((text) => [nameKey(text.name), text]));
    }
    return script.shaders;
  }

  #shaderIn(script: Script, key: string): ShaderText | undefined {
    const mayHoldIt = script.shaders !== undefined || script.folded.includes(key);
    return mayHoldIt ? this.#shadersOf(script).get(key) : undefined;
  }

  #locate(name: string): { text: ShaderText; script: Entry } | undefined {
    const script = this.#scripts.findLast((each) => this.#shaderIn(each, nameKey(name)));
    return script && { text: this.#shaderIn(script, nameKey(name))!, script: script.entry };
  }
}
