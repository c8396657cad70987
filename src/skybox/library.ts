import { suggest } from "../timeline/errors.js";
import { ENGINES, type Engine } from "../timeline/skyboxes.js";
import { skyOfMap } from "./bsp.js";
import { FACE_NAMES, QUAKE_FACES } from "./faces.js";
import type { UsedPaths } from "./files/folder.js";
import { mount, type Mount, type SkyboxSource } from "./files/mount.js";
import { IMAGE_NAME, nameOf, type Entry } from "./files/volume.js";
import { addBoxAt, emptyPlan, findImage, isEmpty, planShader, type Plan } from "./plan.js";
import { ShaderIndex } from "./script/shader-index.js";
import { nameKey } from "./script/shader.js";

const FACE_END = new RegExp(`(${FACE_NAMES.join("|")})$`, "i");
/** One face by which to know a box that no script names. */
const FIRST_FACE = /(_rt|(^|[_/])px)\.\w+$/i;
const MAP_NAME = /\.bsp$/i;
/** How many folders deep such boxes are looked for, and how many faces one may lack. */
const BOX_SEARCH_DEPTH = 4;
const MOST_MISSING_FACES = 3;

const isMap = ({ path }: Entry): boolean => MAP_NAME.test(path);

const isSource = (source: unknown): boolean =>
  source instanceof URL || source instanceof File || (typeof source === "string" && source !== "");

/** A map is called by its path or by its file's name, with or without the extension. */
function isMapCalled({ path }: Entry, name: string): boolean {
  const keys = [nameKey(path), nameKey(nameOf(path))];
  return keys.includes(nameKey(name)) || keys.includes(`${nameKey(name)}.bsp`);
}

/** A sky is called by its name, or by the end of that from any slash. */
const isSkyCalled = ({ info }: Plan, name: string): boolean =>
  `/${nameKey(info.name)}`.endsWith(`/${nameKey(name)}`);

const namesOf = (plans: Plan[]): string[] => plans.map(({ info }) => info.name);

/** Every name that `find` would take. */
const choicesOf = (skies: Plan[], maps: Entry[]): string[] => [
  ...namesOf(skies),
  ...maps.map(({ path }) => nameOf(path).replace(MAP_NAME, "")),
];

/** The skies that some sources hold. It needs no GPU and reads no pixel. */
export class SkyLibrary {
  readonly #mounted: Mount;
  readonly #engine: Engine | undefined;
  readonly #shaders: ShaderIndex;

  private constructor(mounted: Mount, engine?: Engine) {
    this.#mounted = mounted;
    this.#engine = engine;
    this.#shaders = new ShaderIndex(engine);
  }

  static async open(
    source: SkyboxSource | readonly SkyboxSource[],
    engine?: Engine,
  ): Promise<SkyLibrary> {
    const sources = [source].flat();
    if (engine !== undefined && !ENGINES.includes(engine)) {
      throw new RangeError(`engine is "quake3" or "warfork", not ${JSON.stringify(engine)}.`);
    }
    if (sources.length === 0 || !sources.every(isSource)) {
      throw new TypeError("A skybox's source is a path, a URL or a File, or a list of those.");
    }
    const library = new SkyLibrary(await mount(sources, engine), engine);
    if (!library.#isPicture) {
      await library.#shaders.read(library.#mounted);
    }
    return library;
  }

  /** The files and folders that have been needed so far. */
  get usedPaths(): UsedPaths {
    return this.#mounted.used;
  }

  /** The maps that were given as sources, or else all that are mounted. */
  async maps(): Promise<Entry[]> {
    const { givenFiles } = this.#mounted;
    if (givenFiles.length > 0 || this.#isPicture) {
      return givenFiles.filter(isMap);
    }
    return [
      ...(await this.#mounted.list("maps", 1, MAP_NAME)),
      ...(await this.#mounted.list("", 0, MAP_NAME)),
    ].flat();
  }

  /**
   * Every sky: those of the scripts, then the boxes that no script names. A source that is one
   * script, map or picture has only its own.
   */
  async skies(): Promise<Plan[]> {
    const { givenFiles, givenImages } = this.#mounted;
    if (this.#isPicture) {
      return [await this.#planPicture(givenImages[0])];
    }
    const plans: Plan[] = [];
    for (const { sky, script } of this.#shaders.skies()) {
      if (givenFiles.length === 0 || givenFiles.includes(script)) {
        plans.push(await planShader(this.#mounted, sky, script.label, this.#engine));
      }
    }
    return givenFiles.length > 0 ? plans : [...plans, ...(await this.#unscriptedBoxes(plans))];
  }

  /** A map's sky, or `undefined` if it has none. */
  async skyOfMap(map: Entry): Promise<Plan | undefined> {
    const name = await skyOfMap(map, (each) => this.#shaders.hasSky(each));
    if (name === undefined) {
      return undefined;
    }
    const plan = (await this.#planShader(name)) ?? emptyPlan(name, this.#engine);
    if (plan.info.script === null) {
      plan.info.warnings.push(
        `No mounted script defines "${name}". Mount the game's own PK3s as well.`,
      );
    }
    plan.info.map = map.label;
    return plan;
  }

  /** The sky of a shader, a map or a box by name; with no name, the only one there is. */
  find(name?: string): Promise<Plan> {
    return name === undefined ? this.#findOnly() : this.#findByName(name);
  }

  /** The same, refusing a sky of which nothing can be drawn. */
  async findDrawable(name?: string): Promise<Plan> {
    const plan = await this.find(name);
    const { missing, warnings } = plan.info;
    if (!isEmpty(plan)) {
      return plan;
    }
    const sentences = [`"${plan.info.name}" has nothing to draw.`];
    if (missing.length > 0) {
      sentences.push(`These images are missing: ${missing.join(", ")}.`);
    }
    throw new Error([...sentences, ...warnings].join(" "));
  }

  async #findOnly(): Promise<Plan> {
    const maps = await this.maps();
    if (maps.length === 1) {
      return this.#requireSkyOf(maps[0]);
    }
    const skies = await this.skies();
    const drawable = skies.filter((plan) => !isEmpty(plan));
    const matches = drawable.length > 0 ? drawable : skies;
    if (matches.length === 1) {
      return matches[0];
    }
    if (matches.length > 1) {
      const choices = suggest("", namesOf(matches));
      throw new Error(`There are ${matches.length} skies, so name one. ${choices}`);
    }
    if (maps.length > 1) {
      const choices = suggest("", choicesOf(skies, maps));
      throw new Error(`There are several maps, so name one. ${choices}`);
    }
    throw new Error("There is no sky here: no script with skyparms, no map, and no set of faces.");
  }

  async #findByName(name: string): Promise<Plan> {
    const maps = await this.maps();
    const scripted = await this.#planShader(name);
    if (scripted) {
      return scripted;
    }
    const map = maps.find((each) => isMapCalled(each, name));
    if (map) {
      return this.#requireSkyOf(map);
    }
    const skies = await this.skies();
    const matches = skies.filter((plan) => isSkyCalled(plan, name));
    if (matches.length === 1) {
      return matches[0];
    }
    if (matches.length > 1) {
      const choices = suggest("", namesOf(matches));
      throw new Error(
        `There are ${matches.length} skies called "${name}", so name one. ${choices}`,
      );
    }
    const box = await this.#planBox(name);
    if (!isEmpty(box)) {
      return box;
    }
    const choices = suggest(name, choicesOf(skies, maps));
    throw new Error(`There is no sky or map called "${name}". ${choices}`);
  }

  async #requireSkyOf(map: Entry): Promise<Plan> {
    const plan = await this.skyOfMap(map);
    if (!plan) {
      throw new Error(`${map.label} has no sky.`);
    }
    return plan;
  }

  /** The sets of faces that none of `scripted` uses. */
  async #unscriptedBoxes(scripted: Plan[]): Promise<Plan[]> {
    const stemOf = (path: string): string => nameKey(path).replace(IMAGE_NAME, "");
    const scriptedFaces = scripted.flatMap(({ faces }) => faces);
    const seen = new Set(scriptedFaces.map(({ entry }) => stemOf(entry?.path ?? "")));
    const firstFaces = await this.#mounted.list("", BOX_SEARCH_DEPTH, FIRST_FACE);
    const boxes: Plan[] = [];
    for (const { path } of firstFaces.flat()) {
      if (IMAGE_NAME.test(path) && !seen.has(stemOf(path))) {
        boxes.push(await this.#planBox(path));
      }
      seen.add(stemOf(path));
    }
    return boxes.filter(({ info }) => info.missingFaces.length <= MOST_MISSING_FACES);
  }

  /** Whether the source is an image, or the base path of a box. */
  get #isPicture(): boolean {
    return this.#mounted.givenImages.length > 0 && this.#mounted.givenFiles.length === 0;
  }

  async #planShader(name: string): Promise<Plan | undefined> {
    const definition = this.#shaders.find(name);
    if (!definition) {
      return undefined;
    }
    const { sky, isSky, script } = definition;
    const plan = await planShader(this.#mounted, sky, script.label, this.#engine);
    if (!isSky) {
      plan.info.warnings.push(`"${name}" has no skyparms, so its stages are drawn as clouds.`);
    }
    return plan;
  }

  /** A box from its base path or from any one face's. */
  async #planBox(path: string): Promise<Plan> {
    const extension = IMAGE_NAME.exec(path)?.[0] ?? "";
    const bare = path.slice(0, path.length - extension.length);
    const asFace = FACE_END.test(bare) ? [bare.replace(FACE_END, "")] : [];
    const isFaceFile = extension !== "" && asFace.length > 0;
    const stems = isFaceFile ? asFace : [`${bare}_`, ...asFace, bare];
    const plans: Plan[] = [];
    for (const stem of stems) {
      const plan = emptyPlan(stem.replace(/_$/, "") || "box", this.#engine);
      await addBoxAt(plan, this.#mounted, stem, extension);
      // Warfork's faces are `name_px` and so on, with Z up. three's have the suffix alone.
      const hasNoName = stem === "" || stem.endsWith("/");
      plan.isThreeCubeMap = hasNoName && plan.faces[0]?.face === "px" && this.#engine !== "warfork";
      if (plan.info.missingFaces.length === 0) {
        return plan;
      }
      plans.push(plan);
    }
    return plans.sort((a, b) => a.info.missingFaces.length - b.info.missingFaces.length)[0];
  }

  /** An image is a face if it has a sibling, or else a panorama. */
  async #planPicture(path: string): Promise<Plan> {
    const isImage = IMAGE_NAME.test(path);
    const mayBeBox = !isImage || FACE_END.test(path.replace(IMAGE_NAME, ""));
    const box = mayBeBox ? await this.#planBox(path) : undefined;
    const facesFound = box ? QUAKE_FACES.length - box.info.missingFaces.length : 0;
    if (box && facesFound > 1) {
      return box;
    }
    const panorama = await findImage(this.#mounted, path);
    if (!panorama) {
      throw new Error(
        isImage
          ? `${path} cannot be read: there is no such file.`
          : `There is no folder "${path}", and no faces such as "${path}_rt.jpg".`,
      );
    }
    // With no sibling, "sky_rt.tga" is still a face, but "desert.tga" is not.
    if (box && facesFound === 1 && /_..\.\w+$/.test(path)) {
      return box;
    }
    const plan = { ...emptyPlan(path, this.#engine), panorama };
    plan.info.panorama = panorama.label;
    return plan;
  }
}
