export * from "./core.js";
export { defaultStage } from "./director/default-stage.js";
export { createDirector, type Director, type DirectorOptions } from "./director/director.js";
export type { SceneContext, SceneModule, Stage } from "./director/stage.js";
export { airChunk } from "./rig/air-chunk.js";
export { airUniforms } from "./rig/frame.js";
export type { AttachOptions } from "./rig/options.js";
export type { PartName, Quality } from "./rig/part.js";
export { createSky, type EquirectOptions, type Sky } from "./rig/sky.js";
