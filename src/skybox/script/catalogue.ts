import type { Engine } from "../../timeline/skyboxes.js";
import type { Mount } from "../files/mount.js";
import { readEntry, type Entry } from "../files/volume.js";
import { checkBytes, SKYBOX_LIMITS } from "../limits.js";
import { keyOf, maySetSky, readShader, type SkyShader } from "./shader.js";
import { splitShaders, type ShaderText } from "./statements.js";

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

/**
 * The shaders of a game. Most scripts hold no sky, so one is parsed only when a search of its text
 * says that it may matter.
 */
export class Catalogue {
  /** The one that wins comes last. */
  readonly #scripts: Script[] = [];
  readonly #engine: Engine | undefined;

  constructor(engine?: Engine) {
    this.#engine = engine;
  }

  async read(mounted: Mount): Promise<void> {
    const [inFolder, atRoot] = await Promise.all(
      ["scripts", ""].map((folder) => mounted.list(folder, 0, /\.shader$/i)),
    );
    const byVolume = inFolder.map((scripts, i) => [...scripts, ...atRoot[i]]);
    // Quake lists the highest pak first, and the script listed last wins.
    const entries = [
      ...(this.#engine === "quake3" ? byVolume.toReversed() : byVolume).flat(),
      ...mounted.named.filter(({ path }) => /\.shader$/i.test(path)),
    ];
    let total = 0;
    for (let first = 0; first < entries.length; first += 4) {
      const batch = entries.slice(first, first + 4);
      for (const [i, bytes] of (
        await Promise.all(batch.map((entry) => readEntry(entry, SKYBOX_LIMITS.scriptBytes)))
      ).entries()) {
        checkBytes(
          "The text of the scripts",
          (total += bytes.length),
          SKYBOX_LIMITS.allScriptBytes,
        );
        if (bytes.subarray(0, 4).includes(0)) {
          throw new Error(`${batch[i].label} is UTF-16, or is not text. Save it again as UTF-8.`);
        }
        const text = new TextDecoder().decode(bytes);
        this.#scripts.push({
          entry: batch[i],
          text,
          folded: keyOf(text),
          mayHoldSky: /skyparms|template/i.test(text),
        });
      }
    }
  }

  /** The definition of a name that wins, read as a sky. */
  find(name: string): Definition | undefined {
    const found = this.#locate(name);
    return (
      found && {
        ...readShader(found.text, (template) => this.#locate(template)?.text, this.#engine),
        script: found.script,
      }
    );
  }

  hasSky(name: string): boolean {
    return (
      this.#scripts.some((script) => script.mayHoldSky && this.#shaderIn(script, keyOf(name))) &&
      this.find(name)!.isSky
    );
  }

  skies(): Definition[] {
    const names = this.#scripts
      .filter((script) => script.mayHoldSky)
      .flatMap((script) =>
        [...this.#shadersOf(script)].flatMap(([key, text]) => (maySetSky(text) ? [key] : [])),
      );
    return [...new Set(names)].map((name) => this.find(name)!).filter(({ isSky }) => isSky);
  }

  #shadersOf(script: Script): Map<string, ShaderText> {
    if (script.shaders) {
      return script.shaders;
    }
    const shaders = splitShaders(script.text);
    return (script.shaders = new Map(
      (this.#engine === "quake3" ? shaders.toReversed() : shaders).map((text) => [
        keyOf(text.name),
        text,
      ]),
    ));
  }

  #shaderIn(script: Script, key: string): ShaderText | undefined {
    return script.shaders || script.folded.includes(key)
      ? this.#shadersOf(script).get(key)
      : undefined;
  }

  #locate(name: string): { text: ShaderText; script: Entry } | undefined {
    const script = this.#scripts.findLast((each) => this.#shaderIn(each, keyOf(name)));
    return script && { text: this.#shaderIn(script, keyOf(name))!, script: script.entry };
  }
}
