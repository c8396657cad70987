import source from "../../shaders/lib/air.glsl";

/**
 * GLSL for a host's own shaders, with `airUniforms`. Its main function is `skyApplyAir(light,
 * viewPosition)`.
 */
export const airChunk: string = source;
