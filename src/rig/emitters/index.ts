import type { Part, Stagecraft } from "../part.js";

export const createLightning = (_craft: Stagecraft): Part => ({ dispose() {} });
export const createEmitters = (_craft: Stagecraft): Part => ({ dispose() {} });
