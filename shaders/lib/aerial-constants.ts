import {
  MIE_SCALE_HEIGHT_KM,
  RAYLEIGH_SCALE_HEIGHT_KM,
} from "../../src/model/atmosphere/constants.js";
import { declareFloats } from "../declare.js";

export default declareFloats({
  SKY_RAYLEIGH_SCALE_HEIGHT_M: 1000 * RAYLEIGH_SCALE_HEIGHT_KM,
  SKY_MIE_SCALE_HEIGHT_M: 1000 * MIE_SCALE_HEIGHT_KM,
});
