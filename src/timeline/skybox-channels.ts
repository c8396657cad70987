/** The channels that an act's `sky` group has for skyboxes. */
export const SKYBOX_CHANNELS = {};
