// The numbers that the atmosphere's two implementations share. The shaders get every export of
// this file as a constant of the same name.

export const PLANET_RADIUS_KM = 6371;
export const ATMOSPHERE_HEIGHT_KM = 100;
export const EYE_HEIGHT_KM = 0.002;

/**
 * Between the 8.4 km of the warm troposphere and the 6.3 km of the stratosphere, whose
 * thinness sets how fast twilight fades.
 */
export const RAYLEIGH_SCALE_HEIGHT_KM = 7.2;
export const MIE_SCALE_HEIGHT_KM = 1.5;

/** Ozone is a shell of even density. */
export const OZONE_BASE_KM = 12;
export const OZONE_TOP_KM = 32;
/**
 * Seen from above, a shell's edge is blurred over this. A sharp one would put steps in twilight.
 */
export const SHELL_BLUR_KM = 12;

/** The planet's shadow has an edge about as soft as the sun is wide. */
export const PENUMBRA_RAD = 0.006;

/** Chapman's function needs erfcx, which is fitted by A / (B y + sqrt(y^2 + C)). */
export const CHAPMAN_FIT_A = 2.911;
export const CHAPMAN_FIT_B = 1.911;
export const CHAPMAN_FIT_C = 8.474;

/** Steps along a line of sight from the ground. */
export const SKY_VIEW_STEPS = 24;

/**
 * The multiple-scattering LUT's columns follow sqrt(|mu| + this), where mu is the sine of the
 * light's elevation. That packs them at the horizon, where twilight falls tenfold in two degrees.
 */
export const MU_WARP_OFFSET = 0.02;
const LOWEST_MU = -0.42;
/** How far that warped mu reaches below the horizon, and above it. */
export const WARPED_MU_BELOW = Math.sqrt(-LOWEST_MU + MU_WARP_OFFSET) - Math.sqrt(MU_WARP_OFFSET);
export const WARPED_MU_ABOVE = Math.sqrt(1 + MU_WARP_OFFSET) - Math.sqrt(MU_WARP_OFFSET);
/** The LUT's rows follow the root of the height, up to this above the eye. */
export const LUT_HEIGHT_KM = ATMOSPHERE_HEIGHT_KM - 1;
