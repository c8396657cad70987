import { MathUtils, Vector3 } from "three";
import type { Animal, LegPair } from "./animals.js";
import { Loft, type Knot } from "./loft.js";

const ACROSS = new Vector3(0, 0, 1);
/** The share of a stride for which a foot is on the ground. */
const DUTY_FACTOR = 0.6;
/** How far the body rises and falls, as a share of the stride. */
const BOB_PER_STRIDE = 0.014;
/** How high a foot is lifted, as a share of the hip's height. */
const LIFT_PER_HEIGHT = 0.11;
/** The neck's bend is spread over this many vertebrae. */
const NECK_VERTEBRAE = 2.5;

const LEGS = 4;
const LEG_KNOTS = 7;
const CREST_RINGS = 8;
/** The tubes of the loft. */
const SPINE_TUBE = 0;
const FIRST_LEG_TUBE = 1;
const CREST_TUBE = FIRST_LEG_TUBE + LEGS;

/** How an animal stands at one moment. */
export interface Stance {
  /** Feet stay planted because they follow the distance and not the clock. */
  walkedM: number;
  /** 1 with its head down. */
  grazing: number;
  /** A clock for what is never still: the tail and the neck. */
  idleS: number;
}

const knotsOf = (count: number): Knot[] => Array.from({ length: count }, () => [0, 0, 0, 0, 0]);

function setKnot(
  knot: Knot,
  x: number,
  y: number,
  z: number,
  radius: number,
  across: number,
): void {
  knot[0] = x;
  knot[1] = y;
  knot[2] = z;
  knot[3] = radius;
  knot[4] = across;
}

/** One animal's skin, which `pose` lays over its spine and legs. */
export class Body {
  readonly geometry: Loft;
  readonly #animal: Animal;
  readonly #spine: Knot[];
  readonly #crest: Knot[];
  readonly #leg = knotsOf(LEG_KNOTS);

  constructor(animal: Animal, isDraft: boolean) {
    this.#animal = animal;
    this.#spine = knotsOf(animal.spine.length);
    this.#crest = knotsOf(animal.crest?.length ?? 0);
    const vertebrae = animal.spine.length;
    const spineRings = isDraft ? vertebrae + 2 : 3 * vertebrae;
    const rings = [spineRings, ...Array<number>(LEGS).fill(isDraft ? 9 : 15)];
    if (animal.crest) {
      rings.push(CREST_RINGS);
    }
    this.geometry = new Loft(rings, isDraft ? 5 : 10);
  }

  pose(stance: Stance): void {
    const { spine, crest, legs, stride } = this.#animal;
    const strides = stance.walkedM / stride;
    const bob = BOB_PER_STRIDE * stride * Math.cos(4 * Math.PI * strides);
    this.#bendSpine(spine, this.#spine, stance, bob, 0);
    this.geometry.shape(SPINE_TUBE, this.#spine, ACROSS);
    for (let i = 0; i < LEGS; i++) {
      const pair = legs[Math.floor(i / 2)];
      const isRight = i % 2 === 1;
      // The right leg of a pair is half a stride from the left.
      const cycle = strides + pair.phase + (isRight ? 0.5 : 0);
      this.#bendLeg(pair, cycle, isRight ? 0.5 : -0.5, bob);
      this.geometry.shape(FIRST_LEG_TUBE + i, this.#leg, ACROSS);
    }
    if (crest) {
      this.#bendSpine(crest, this.#crest, stance, bob, spine.length);
      this.geometry.shape(CREST_TUBE, this.#crest, ACROSS);
    }
  }

  /** Lowers the neck and swings the tail. `first` is the place of `atRest[0]` along the spine. */
  #bendSpine(
    atRest: Animal["spine"],
    out: Knot[],
    { walkedM, grazing, idleS }: Stance,
    bob: number,
    first: number,
  ): void {
    const { spine, shoulder, grazingDipRad, stride } = this.#animal;
    const [pivotX, pivotY] = spine[shoulder];
    const tailTipX = spine[0][0];
    const strideRad = (2 * Math.PI * walkedM) / stride;
    const idleNodRad = 0.04 * Math.sin(0.8 * idleS);
    const stepNodRad = 0.03 * Math.sin(2 * strideRad);
    const dipRad = grazingDipRad * grazing + idleNodRad + stepNodRad;
    for (let i = 0; i < atRest.length; i++) {
      const [x, y, depth, width] = atRest[i];
      const turn = dipRad * MathUtils.clamp((first + i - shoulder) / NECK_VERTEBRAE, 0, 1);
      const turnedX = pivotX + (x - pivotX) * Math.cos(turn) + (y - pivotY) * Math.sin(turn);
      const turnedY = pivotY + (y - pivotY) * Math.cos(turn) - (x - pivotX) * Math.sin(turn);
      // A wave runs down the tail, and grows towards its tip.
      const alongTail = Math.min(0, x) / tailTipX;
      const wave = Math.sin(strideRad + 0.9 * idleS - 3 * alongTail);
      const swing = alongTail * alongTail * tailTipX * wave;
      setKnot(out[i], turnedX, turnedY + bob + 0.035 * swing, 0.1 * swing, depth, width);
    }
  }

  /** Sets the knots of one leg. `cycle` counts its strides, and `side` is -0.5 or 0.5. */
  #bendLeg(pair: LegPair, cycle: number, side: number, bob: number): void {
    const { x: hipX, y: hipHeight, gauge, radii, bend, ankleHeight, lengthRatio } = pair;
    const phase = cycle - Math.floor(cycle);
    // The foot moves back steadily while it is planted, and then swings forwards.
    const swing = Math.max(0, (phase - DUTY_FACTOR) / (1 - DUTY_FACTOR));
    const ahead = swing > 0 ? MathUtils.smoothstep(swing, 0, 1) - 0.5 : 0.5 - phase / DUTY_FACTOR;
    const travel = this.#animal.stride * DUTY_FACTOR;
    const footX = hipX + travel * ahead;
    const lift = Math.sin(Math.PI * swing);
    const footY = LIFT_PER_HEIGHT * hipHeight * lift;

    // The foot trails as it lifts, and the knee takes up whatever length the leg has to spare.
    const ankleLean = 0.5 * lift - 0.3 * bend - (0.25 * (footX - hipX)) / travel;
    const ankleX = footX + ankleHeight * ankleLean;
    const ankleY = footY + ankleHeight;
    const hipY = hipHeight + bob;
    const span = Math.hypot(ankleX - hipX, hipY - ankleY);
    const length = lengthRatio * (hipHeight - ankleHeight);
    const slack = bend * Math.sqrt(Math.max(0.002, (length / span) ** 2 - 1)) * 0.5;
    const kneeX = (hipX + ankleX) / 2 + slack * (hipY - ankleY);
    const kneeY = (hipY + ankleY) / 2 + slack * (ankleX - hipX);

    const [thigh, knee, ankle] = radii;
    const shin = knee + ankle;
    const z = side * gauge;
    const leg = this.#leg;
    setKnot(leg[0], hipX, hipY + 0.5 * thigh, 0.55 * z, 0.6 * thigh, 0.3 * thigh);
    setKnot(leg[1], (2 * hipX + kneeX) / 3, (2 * hipY + kneeY) / 3, z, thigh, 0.6 * thigh);
    setKnot(leg[2], kneeX, kneeY, z, knee, 0.85 * knee);
    setKnot(leg[3], (kneeX + ankleX) / 2, (kneeY + ankleY) / 2, z, 0.5 * shin, 0.45 * shin);
    setKnot(leg[4], ankleX, ankleY, z, ankle, ankle);
    setKnot(leg[5], footX, footY + 0.35 * ankleHeight, z, 1.1 * ankle, 1.1 * ankle);
    setKnot(leg[6], footX + 0.1 * ankleHeight, footY, z, 1.4 * ankle, 1.3 * ankle);
  }
}
