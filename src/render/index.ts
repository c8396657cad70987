export { startWorker, type FarmWorker, type WorkerOptions } from "./farm/worker.js";
export type { RenderEvent, RenderOptions, RenderResult } from "./options.js";
export { render } from "./render.js";
