import { suggest } from "../timeline/errors.js";
import { ENGINES, type Engine } from "../timeline/skyboxes.js";
import { skyOfMap } from "./bsp.js";
import { FACE_NAMES } from "./faces.js";
import type { Trail } from "./files/folder.js";
import { IMAGE_NAME, mount, type Mount, type SkyboxSource } from "./files/mount.js";
import { nameOf, readEntry, type Entry } from "./files/volume.js";
import { checkBytes, SKYBOX_LIMITS } from "./limits.js";
import { addBoxAt, emptyPlan, findImage, isEmpty, planShader, type Plan } from "./plan.js";
import { keyOf, maySetSky, readShader, type SkyShader } from "./script/shader.js";
import { splitShaders, type ShaderText } from "./script/statements.js";

interface Definition {
  text: ShaderText;
  script: Entry;
}

const FACE_END = new RegExp(`(${FACE_NAMES.join("|")})$`, "i");
/** One face by which to know a box that no script names. */
const FIRST_FACE = /_(rt|px)\.\w+$/i;
const isMap = ({ path }: Entry): boolean => /\.bsp$/i.test(path);

/** The skies that some sources hold. It needs no GPU and reads no pixel. */
export class SkyLibrary {
  readonly #mounted: Mount;
  readonly #engine: Engine | undefined;
  readonly #shaders = new Map<string, Definition>();

  private constructor(mounted: Mount, engine?: Engine) {
    this.#mounted = mounted;
    this.#engine = engine;
  }

  static async open(source: SkyboxSource | readonly SkyboxSource[], engine?: Engine): Promise<SkyLibrary> {
    const sources = [source].flat();
    if (engine !== undefined && !ENGINES.includes(engine)) throw new RangeError(`engine is "quake3" or "warfork", not ${JSON.stringify(engine)}.`);
    if (sources.length === 0 || !sources.every((each) => each instanceof URL || each instanceof File || (typeof each === "string" && each !== ""))) throw new TypeError("A skybox's source is a path, a URL or a File, or a list of those.");
    const library = new SkyLibrary(await mount(sources, engine), engine);
    if (!library.#isPicture) await library.#readScripts();
    return library;
  }

  get trail(): Trail {
    return this.#mounted.trail;
  }

  /** The maps that were given as sources, or else all that are mounted. */
  async maps(): Promise<Entry[]> {
    const { named } = this.#mounted;
    if (named.length > 0 || this.#isPicture) return named.filter(isMap);
    return [...(await this.#mounted.list("maps", 1, /\.bsp$/i)), ...(await this.#mounted.list("", 0, /\.bsp$/i))].flat();
  }

  /** Every sky: those of the scripts, then the boxes that no script names. A source that is one script, map or picture has only its own. */
  async skies(): Promise<Plan[]> {
    const { named, pictures } = this.#mounted;
    if (this.#isPicture) return [await this.#planPicture(pictures[0])];
    const plans: Plan[] = [];
    for (const definition of this.#shaders.values()) {
      const sky = (named.length === 0 || named.includes(definition.script)) && this.#skyOf(definition);
      if (sky) plans.push(await planShader(this.#mounted, sky, definition.script.label, this.#engine));
    }
    if (named.length > 0) return plans;
    const stemOf = (label: string): string => keyOf(label).replace(/\.\w+( in .*)?$/, "");
    const taken = new Set(plans.flatMap(({ faces }) => faces.map(({ entry }) => stemOf(entry?.path ?? ""))));
    for (const { path } of (await this.#mounted.list("", 4, FIRST_FACE)).flat()) {
      const plan = IMAGE_NAME.test(path) && !taken.has(stemOf(path)) ? await this.#planBox(path) : undefined;
      taken.add(stemOf(path));
      if (plan && plan.info.missingFaces.length <= 3) plans.push(plan);
    }
    return plans;
  }

  /** A map's sky, or `undefined` if it has none. */
  async skyOfMap(map: Entry): Promise<Plan | undefined> {
    const name = await skyOfMap(map, (each) => Boolean(this.#skyOf(this.#shaders.get(keyOf(each)))));
    if (name === undefined) return undefined;
    const plan = (await this.#planShader(name)) ?? emptyPlan(name, this.#engine);
    if (plan.info.script === null) plan.info.warnings.push(`No mounted script defines "${name}". Mount the game's own PK3s as well.`);
    plan.info.map = map.label;
    return plan;
  }

  /** The sky of a shader, a map or a box by name; with no name, the only one there is. */
  async find(name?: string): Promise<Plan> {
    const maps = await this.maps();
    const wanted = keyOf(name ?? "");
    const map = name === undefined ? maps.length === 1 && maps[0] : maps.find(({ path }) => [wanted, `${wanted}.bsp`].some((each) => each === keyOf(path) || each === keyOf(nameOf(path))));
    const found = (name !== undefined && (await this.#planShader(name))) || (map && (await this.skyOfMap(map)));
    if (found) return found;
    if (map) throw new Error(`${map.label} has no sky.`);

    const all = await this.skies();
    const whole = all.filter((plan) => !isEmpty(plan));
    const matches = name === undefined ? (whole.length > 0 ? whole : all) : all.filter(({ info }) => `/${keyOf(info.name)}`.endsWith(`/${wanted}`));
    if (matches.length === 1) return matches[0];
    const box = name !== undefined && matches.length === 0 && (await this.#planBox(name));
    if (box && !isEmpty(box)) return box;
    if (matches.length > 1) throw new Error(`There are ${matches.length} skies${name === undefined ? "" : ` called "${name}"`}, so name one. ${suggest("", matches.map(({ info }) => info.name))}`);
    const known = [...all.map(({ info }) => info.name), ...maps.map(({ path }) => nameOf(path).slice(0, -4))];
    if (name === undefined && known.length === 0) throw new Error("There is no sky here: no script with skyparms, no map, and no set of faces.");
    throw new Error(`${name === undefined ? "There are several maps, so name one." : `There is no sky or map called "${name}".`} ${suggest(name ?? "", known)}`);
  }

  /** The same, refusing a sky of which nothing can be drawn. */
  async findDrawable(name?: string): Promise<Plan> {
    const plan = await this.find(name);
    const { missing, warnings } = plan.info;
    if (!isEmpty(plan)) return plan;
    throw new Error([`"${plan.info.name}" has nothing to draw.`, ...(missing.length > 0 ? [`These images are missing: ${missing.join(", ")}.`] : []), ...warnings].join(" "));
  }

  get #isPicture(): boolean {
    return this.#mounted.pictures.length > 0 && this.#mounted.named.length === 0;
  }

  async #readScripts(): Promise<void> {
    const mounted = this.#mounted;
    const isQuake = this.#engine === "quake3";
    const [inFolder, atRoot] = await Promise.all(["scripts", ""].map((folder) => mounted.list(folder, 0, /\.shader$/i)));
    const byVolume = inFolder.map((scripts, i) => [...scripts, ...atRoot[i]]);
    // Quake lists the highest pak first, and the script listed last wins.
    const scripts = [...(isQuake ? byVolume.toReversed() : byVolume).flat(), ...mounted.named.filter((entry) => !isMap(entry))];
    let total = 0;
    for (let first = 0; first < scripts.length; first += 8) {
      const batch = scripts.slice(first, first + 8);
      for (const [i, bytes] of (await Promise.all(batch.map((script) => readEntry(script, SKYBOX_LIMITS.scriptBytes)))).entries()) {
        checkBytes("The text of the scripts", (total += bytes.length), SKYBOX_LIMITS.allScriptBytes);
        if (bytes.subarray(0, 4).includes(0)) throw new Error(`${batch[i].label} is UTF-16, or is not text. Save it again as UTF-8.`);
        const shaders = splitShaders(new TextDecoder().decode(bytes));
        for (const text of isQuake ? shaders.toReversed() : shaders) this.#shaders.set(keyOf(text.name), { text, script: batch[i] });
      }
    }
  }

  #read({ text }: Definition): ReturnType<typeof readShader> {
    return readShader(text, (name) => this.#shaders.get(keyOf(name))?.text, this.#engine);
  }

  #skyOf(definition: Definition | undefined): SkyShader | undefined {
    const read = definition && maySetSky(definition.text) ? this.#read(definition) : undefined;
    return read?.isSky ? read.sky : undefined;
  }

  async #planShader(name: string): Promise<Plan | undefined> {
    const definition = this.#shaders.get(keyOf(name));
    if (!definition) return undefined;
    const { sky, isSky } = this.#read(definition);
    const plan = await planShader(this.#mounted, sky, definition.script.label, this.#engine);
    if (!isSky) plan.info.warnings.push(`"${name}" has no skyparms, so its stages are drawn as clouds.`);
    return plan;
  }

  /** A box from its base path or from any one face's. */
  async #planBox(path: string): Promise<Plan> {
    const extension = IMAGE_NAME.exec(path)?.[0] ?? "";
    const bare = path.slice(0, path.length - extension.length);
    const asFace = FACE_END.test(bare) ? [bare.slice(0, -2)] : [];
    const plans: Plan[] = [];
    for (const stem of extension && asFace.length > 0 ? asFace : [`${bare}_`, ...asFace, bare]) {
      plans.push(emptyPlan(stem.replace(/_$/, "") || "box", this.#engine));
      await addBoxAt(plans[plans.length - 1], this.#mounted, stem, extension);
      if (plans[plans.length - 1].info.missingFaces.length === 0) break;
    }
    return plans.sort((a, b) => a.info.missingFaces.length - b.info.missingFaces.length)[0];
  }

  /** An image is a face if it has a sibling, or else a panorama. */
  async #planPicture(path: string): Promise<Plan> {
    const isImage = IMAGE_NAME.test(path);
    const box = !isImage || FACE_END.test(path.replace(IMAGE_NAME, "")) ? await this.#planBox(path) : undefined;
    if (box && box.info.missingFaces.length < 5) return box;
    const panorama = await findImage(this.#mounted, path);
    if (!panorama) throw new Error(isImage ? `${path} cannot be read: there is no such file.` : `There is no folder "${path}", and no faces such as "${path}_rt.jpg".`);
    if (box && /_..\.\w+$/.test(path) && box.info.missingFaces.length === 5) return box;
    const plan = { ...emptyPlan(path, this.#engine), panorama };
    plan.info.panorama = panorama.label;
    return plan;
  }
}
