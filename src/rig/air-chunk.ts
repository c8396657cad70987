import source from "../../shaders/lib/aerial-perspective.glsl";

/**
 * GLSL for a host's own shaders, with `airUniforms`. Its main function is
 * `skyApplyAir(light, viewPosition)`.
 */
export const airChunk: string = source;
