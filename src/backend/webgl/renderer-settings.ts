import { Color, Vector4, type WebGLRenderer } from "three";

const RENDERER_FIELDS = [
  "autoClear",
  "autoClearColor",
  "autoClearDepth",
  "autoClearStencil",
  "localClippingEnabled",
  "outputColorSpace",
  "sortObjects",
  "toneMapping",
  "toneMappingExposure",
  "transmissionResolutionScale",
] as const;

/** Notes what a scene can set on a renderer, and returns the function that puts it back. */
export function saveSettings(renderer: WebGLRenderer): () => void {
  const fields = Object.fromEntries(RENDERER_FIELDS.map((name) => [name, renderer[name]]));
  const { enabled, autoUpdate, type } = renderer.shadowMap;
  const clippingPlanes = [...renderer.clippingPlanes];
  const clearColor = renderer.getClearColor(new Color());
  const clearAlpha = renderer.getClearAlpha();
  const scissor = renderer.getScissor(new Vector4());
  const scissorTest = renderer.getScissorTest();
  return () => {
    Object.assign(renderer, fields, { clippingPlanes: [...clippingPlanes] });
    Object.assign(renderer.shadowMap, { enabled, autoUpdate, type });
    renderer.setClearColor(clearColor, clearAlpha);
    renderer.setScissor(scissor);
    renderer.setScissorTest(scissorTest);
  };
}
