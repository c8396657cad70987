import type { Plugin } from "esbuild";

export const esbuildGlsl: Plugin;
