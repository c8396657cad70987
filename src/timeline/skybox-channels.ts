import { fraction, label } from "./spec.js";

/** The channels that an act's `sky` group has for the sky cell and for skyboxes. */
export const SKYBOX_CHANNELS = {
  cellOpacity: fraction("Fades every object of the sky cell but the moon.", 1),
  skybox: {
    name: label(
      `Which of the timeline's "skyboxes" shows. An act's blend fades from one to the next.`,
      "none",
    ),
    opacity: fraction("How far it covers the sky behind it.", 1),
  },
};
