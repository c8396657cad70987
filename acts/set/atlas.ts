// The layout, in texels, of the one texture that holds every tree. foliage.ts draws it.

export const ATLAS_TEXELS = 1024;
/** At the top left. */
export const BOUGH = { width: 640, height: 320 };
/** At the top right. */
export const BARK = { left: 768, side: 256 };
/** The height of the whole trees, one of each species, that stand along the bottom. */
export const TREE_TEXELS = 660;
