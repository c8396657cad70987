export { SkyDirector, type SkyDirectorProps } from "./sky-director.js";
export { useSky, useStage } from "./hooks.js";
