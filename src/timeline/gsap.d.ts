// gsap's engine without its CSS plugin. The package types this path, but with no exports.
declare module "gsap/gsap-core.js" {
  export const gsap: typeof import("gsap").gsap;
}

declare module "gsap/CustomEase.js" {
  export { CustomEase } from "gsap/CustomEase";
}

declare module "gsap/EasePack.js" {
  export * from "gsap/EasePack";
}
