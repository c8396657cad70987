import { PLANET_RADIUS_KM } from "../../src/model/atmosphere/constants.js";
import { CIRRUS_HEIGHT_M } from "../../src/model/deck.js";
import { declareFloats } from "../declare.js";

/** The clouds' pattern repeats after this, at a scale of 1. */
export const CLOUD_PERIOD_M = 32_768;

export default declareFloats({
  CLOUD_PERIOD_M,
  CIRRUS_HEIGHT_M,
  PLANET_RADIUS_M: 1000 * PLANET_RADIUS_KM,
});
