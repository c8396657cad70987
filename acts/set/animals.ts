// The shapes of the herd's two species, in metres.

/** A point of a spine that faces +X: x, y, and the body's half depth and half width there. */
type Vertebra = readonly [x: number, y: number, depth: number, width: number];

/** A left and a right leg. */
export interface LegPair {
  /** Where it joins the body. */
  x: number;
  y: number;
  /** The distance between the left leg and the right. */
  gauge: number;
  /** Radii at the joint, the knee and the ankle. */
  radii: readonly [number, number, number];
  /** 1 for a knee that points forwards, and -1 for an elbow. */
  bend: 1 | -1;
  ankleHeight: number;
  /** Its length over the height of its joint above the ankle: near 1 for a pillar. */
  lengthRatio: number;
  /** Its place in the stride, from 0 to 1. */
  phase: number;
}

export interface Animal {
  /** From the tail's tip to the snout. */
  spine: readonly Vertebra[];
  /** The neck turns about this vertebra. */
  shoulder: number;
  /** How far the neck is lowered to graze. */
  grazingDipRad: number;
  /** From the skull backwards, in the same frame. */
  crest?: readonly Vertebra[];
  /** Hind, then fore. */
  legs: readonly LegPair[];
  /** From one footfall to the same foot's next. */
  stride: number;
}

export const SAUROPOD: Animal = {
  spine: [
    [-12.5, 3.9, 0.02, 0.02],
    [-10, 3.5, 0.1, 0.08],
    [-7.4, 3.6, 0.28, 0.2],
    [-4.8, 3.95, 0.6, 0.42],
    [-2.4, 4.15, 1.15, 0.9],
    [0, 4.1, 1.6, 1.3],
    [2.2, 4.65, 1.35, 1.05],
    [3.9, 5.8, 0.82, 0.62],
    [5.3, 7.5, 0.55, 0.42],
    [6.4, 9.3, 0.38, 0.3],
    [7.2, 10.6, 0.26, 0.22],
    [7.75, 11.05, 0.3, 0.23],
    [8.2, 11, 0.24, 0.2],
    [8.6, 10.82, 0.14, 0.17],
  ],
  shoulder: 6,
  grazingDipRad: 0.55,
  legs: [
    {
      x: -2.1,
      y: 4,
      gauge: 1.5,
      radii: [0.95, 0.48, 0.36],
      bend: 1,
      ankleHeight: 0.45,
      lengthRatio: 1.012,
      phase: 0,
    },
    {
      x: 2.1,
      y: 4.1,
      gauge: 1.5,
      radii: [0.68, 0.4, 0.3],
      bend: -1,
      ankleHeight: 0.6,
      lengthRatio: 1,
      phase: 0.78,
    },
  ],
  stride: 3.1,
};

export const HADROSAUR: Animal = {
  spine: [
    [-5.4, 2.3, 0.02, 0.02],
    [-4.1, 2.35, 0.17, 0.07],
    [-2.7, 2.45, 0.4, 0.17],
    [-1.3, 2.5, 0.65, 0.34],
    [0, 2.4, 0.88, 0.55],
    [1.2, 2.1, 0.8, 0.54],
    [2.1, 2.05, 0.5, 0.36],
    [2.75, 2.35, 0.3, 0.21],
    [3.1, 2.85, 0.22, 0.16],
    [3.42, 3.12, 0.24, 0.17],
    [3.8, 3, 0.17, 0.12],
    [4.15, 2.8, 0.08, 0.13],
  ],
  shoulder: 6,
  grazingDipRad: 1.15,
  crest: [
    [3.8, 3.08, 0.06, 0.05],
    [3.45, 3.36, 0.1, 0.06],
    [3, 3.6, 0.085, 0.05],
    [2.6, 3.62, 0.06, 0.04],
  ],
  legs: [
    {
      x: -0.15,
      y: 2.45,
      gauge: 0.8,
      radii: [0.62, 0.29, 0.13],
      bend: 1,
      ankleHeight: 0.5,
      lengthRatio: 1.08,
      phase: 0,
    },
    {
      x: 1.75,
      y: 1.85,
      gauge: 0.6,
      radii: [0.25, 0.14, 0.075],
      bend: -1,
      ankleHeight: 0.3,
      lengthRatio: 1.03,
      phase: 0.72,
    },
  ],
  stride: 2.7,
};
