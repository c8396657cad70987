import * as atmosphere from "../../src/model/atmosphere/constants.js";
import { AUREOLE_OVERHEAD, AUREOLE_ROUNDING } from "../../src/model/authored.js";
import { declareFloats } from "../declare.js";

export default declareFloats({ ...atmosphere, AUREOLE_OVERHEAD, AUREOLE_ROUNDING });
