import { createRenderer, openProduction, type Production, type ProductionOptions } from "../../server/page/production.js";

let production: Production;

export async function open(options: ProductionOptions): Promise<void> {
  production = await openProduction({ ...options, renderer: createRenderer() });
}

export async function draw(t: number): Promise<string> {
  await production.director.prepare(t);
  production.director.draw(t);
  return production.renderer.domElement.toDataURL();
}
