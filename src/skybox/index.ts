export type { Engine } from "../timeline/skyboxes.js";
export type { FaceName } from "./faces.js";
export type { SkyboxSource } from "./files/mount.js";
export { listSkies, SkyboxLoader, type SkyboxOptions } from "./loader.js";
export type { SkyboxInfo } from "./plan.js";
export {
  parseSkyShaders,
  type ParseOptions,
  type SkyShader,
  type SkySun,
} from "./script/shader.js";
export type { SkyStage, TcMod, Wave } from "./script/stage.js";
