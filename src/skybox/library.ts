import { suggest } from "../timeline/errors.js";
import { ENGINES, type Engine } from "../timeline/skyboxes.js";
import { skyOfMap } from "./bsp.js";
import { FACE_NAMES } from "./faces.js";
import type { Trail } from "./files/folder.js";
import { mount, type Mount, type SkyboxSource } from "./files/mount.js";
import { IMAGE_NAME, nameOf, type Entry } from "./files/volume.js";
import { addBoxAt, emptyPlan, findImage, isEmpty, planShader, type Plan } from "./plan.js";
import { Catalogue } from "./script/catalogue.js";
import { keyOf } from "./script/shader.js";

const FACE_END = new RegExp(`(${FACE_NAMES.join("|")})$`, "i");
/** One face by which to know a box that no script names. */
const FIRST_FACE = /_(rt|px)\.\w+$/i;
const isMap = ({ path }: Entry): boolean => /\.bsp$/i.test(path);

/** The skies that some sources hold. It needs no GPU and reads no pixel. */
export class SkyLibrary {
  readonly #mounted: Mount;
  readonly #engine: Engine | undefined;
  readonly #catalogue: Catalogue;

  private constructor(mounted: Mount, engine?: Engine) {
    this.#mounted = mounted;
    this.#engine = engine;
    this.#catalogue = new Catalogue(engine);
  }

  static async open(
    source: SkyboxSource | readonly SkyboxSource[],
    engine?: Engine,
  ): Promise<SkyLibrary> {
    const sources = [source].flat();
    if (engine !== undefined && !ENGINES.includes(engine)) {
      throw new RangeError(`engine is "quake3" or "warfork", not ${JSON.stringify(engine)}.`);
    }
    if (
      sources.length === 0 ||
      !sources.every(
        (each) =>
          each instanceof URL || each instanceof File || (typeof each === "string" && each !== ""),
      )
    ) {
      throw new TypeError("A skybox's source is a path, a URL or a File, or a list of those.");
    }
    const library = new SkyLibrary(await mount(sources, engine), engine);
    if (!library.#isPicture) {
      await library.#catalogue.read(library.#mounted);
    }
    return library;
  }

  get trail(): Trail {
    return this.#mounted.trail;
  }

  /** The maps that were given as sources, or else all that are mounted. */
  async maps(): Promise<Entry[]> {
    const { named } = this.#mounted;
    if (named.length > 0 || this.#isPicture) {
      return named.filter(isMap);
    }
    return [
      ...(await this.#mounted.list("maps", 1, /\.bsp$/i)),
      ...(await this.#mounted.list("", 0, /\.bsp$/i)),
    ].flat();
  }

  /**
   * Every sky: those of the scripts, then the boxes that no script names. A source that is one
   * script, map or picture has only its own.
   */
  async skies(): Promise<Plan[]> {
    const { named, pictures } = this.#mounted;
    if (this.#isPicture) {
      return [await this.#planPicture(pictures[0])];
    }
    const plans: Plan[] = [];
    for (const { sky, script } of this.#catalogue.skies()) {
      if (named.length === 0 || named.includes(script)) {
        plans.push(await planShader(this.#mounted, sky, script.label, this.#engine));
      }
    }
    if (named.length > 0) {
      return plans;
    }
    const stemOf = (path: string): string => keyOf(path).replace(IMAGE_NAME, "");
    const taken = new Set(
      plans.flatMap(({ faces }) => faces.map(({ entry }) => stemOf(entry?.path ?? ""))),
    );
    for (const { path } of (await this.#mounted.list("", 4, FIRST_FACE)).flat()) {
      const plan =
        IMAGE_NAME.test(path) && !taken.has(stemOf(path)) ? await this.#planBox(path) : undefined;
      taken.add(stemOf(path));
      if (plan && plan.info.missingFaces.length <= 3) {
        plans.push(plan);
      }
    }
    return plans;
  }

  /** A map's sky, or `undefined` if it has none. */
  async skyOfMap(map: Entry): Promise<Plan | undefined> {
    const name = await skyOfMap(map, (each) => this.#catalogue.hasSky(each));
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
  async find(name?: string): Promise<Plan> {
    const maps = await this.maps();
    const wanted = keyOf(name ?? "");
    const map =
      name === undefined
        ? maps.length === 1 && maps[0]
        : maps.find(({ path }) =>
            [wanted, `${wanted}.bsp`].some(
              (each) => each === keyOf(path) || each === keyOf(nameOf(path)),
            ),
          );
    const found =
      (name !== undefined && (await this.#planShader(name))) || (map && (await this.skyOfMap(map)));
    if (found) {
      return found;
    }
    if (map) {
      throw new Error(`${map.label} has no sky.`);
    }

    const all = await this.skies();
    const whole = all.filter((plan) => !isEmpty(plan));
    const matches =
      name === undefined
        ? whole.length > 0
          ? whole
          : all
        : all.filter(({ info }) => `/${keyOf(info.name)}`.endsWith(`/${wanted}`));
    if (matches.length === 1) {
      return matches[0];
    }
    const box = name !== undefined && matches.length === 0 && (await this.#planBox(name));
    if (box && !isEmpty(box)) {
      return box;
    }
    if (matches.length > 1) {
      throw new Error(
        `There are ${matches.length} skies${name === undefined ? "" : ` called "${name}"`}, so name one. ${suggest(
          "",
          matches.map(({ info }) => info.name),
        )}`,
      );
    }
    const known = [
      ...all.map(({ info }) => info.name),
      ...maps.map(({ path }) => nameOf(path).slice(0, -4)),
    ];
    if (name === undefined && known.length === 0) {
      throw new Error(
        "There is no sky here: no script with skyparms, no map, and no set of faces.",
      );
    }
    throw new Error(
      `${name === undefined ? "There are several maps, so name one." : `There is no sky or map called "${name}".`} ${suggest(name ?? "", known)}`,
    );
  }

  /** The same, refusing a sky of which nothing can be drawn. */
  async findDrawable(name?: string): Promise<Plan> {
    const plan = await this.find(name);
    const { missing, warnings } = plan.info;
    if (!isEmpty(plan)) {
      return plan;
    }
    throw new Error(
      [
        `"${plan.info.name}" has nothing to draw.`,
        ...(missing.length > 0 ? [`These images are missing: ${missing.join(", ")}.`] : []),
        ...warnings,
      ].join(" "),
    );
  }

  get #isPicture(): boolean {
    return this.#mounted.pictures.length > 0 && this.#mounted.named.length === 0;
  }

  async #planShader(name: string): Promise<Plan | undefined> {
    const definition = this.#catalogue.find(name);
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
    const asFace = FACE_END.test(bare) ? [bare.slice(0, -2)] : [];
    const plans: Plan[] = [];
    for (const stem of extension && asFace.length > 0 ? asFace : [`${bare}_`, ...asFace, bare]) {
      plans.push(emptyPlan(stem.replace(/_$/, "") || "box", this.#engine));
      await addBoxAt(plans[plans.length - 1], this.#mounted, stem, extension);
      if (plans[plans.length - 1].info.missingFaces.length === 0) {
        break;
      }
    }
    return plans.sort((a, b) => a.info.missingFaces.length - b.info.missingFaces.length)[0];
  }

  /** An image is a face if it has a sibling, or else a panorama. */
  async #planPicture(path: string): Promise<Plan> {
    const isImage = IMAGE_NAME.test(path);
    const box =
      !isImage || FACE_END.test(path.replace(IMAGE_NAME, ""))
        ? await this.#planBox(path)
        : undefined;
    if (box && box.info.missingFaces.length < 5) {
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
    if (box && /_..\.\w+$/.test(path) && box.info.missingFaces.length === 5) {
      return box;
    }
    const plan = { ...emptyPlan(path, this.#engine), panorama };
    plan.info.panorama = panorama.label;
    return plan;
  }
}
