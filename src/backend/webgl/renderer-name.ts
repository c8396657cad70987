/**
 * What WebGL draws with, if it has all that we need. Chromium falls back in silence, so only this
 * says what it chose. It is sent to a page as text, and so can use nothing outside itself.
 */
export function rendererName(): string | undefined {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) {
    return undefined;
  }
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  const hasFloatTargets = gl.getExtension("EXT_color_buffer_float") !== null;
  const name =
    info && hasFloatTargets ? (gl.getParameter(info.UNMASKED_RENDERER_WEBGL) as string) : undefined;
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return name;
}
