import { MathUtils, Vector3 } from "three";
import type { Animal, Leg } from "./animals.js";
import { Loft, type Knot } from "./loft.js";

const ACROSS = new Vector3(0, 0, 1);
/** The share of a stride for which a foot is on the ground. */
const STANCE = 0.6;

/** How an animal stands at one moment. */
export interface Stance {
  /** Metres that it has walked. Feet stay planted because they follow this and not the clock. */
  walked: number;
  /** 1 with its head down. */
  grazing: number;
  /** Moves what is never still: the tail and the neck. */
  idle: number;
}

const knotsOf = (count: number): Knot[] => Array.from({ length: count }, () => [0, 0, 0, 0, 0]);

function put(knot: Knot, x: number, y: number, z: number, radius: number, across: number): void {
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
  readonly #leg = knotsOf(7);

  constructor(animal: Animal, isDraft: boolean) {
    this.#animal = animal;
    this.#spine = knotsOf(animal.spine.length);
    this.#crest = knotsOf(animal.crest?.length ?? 0);
    const [body, leg] = isDraft ? [animal.spine.length + 2, 9] : [3 * animal.spine.length, 15];
    this.geometry = new Loft(
      [body, leg, leg, leg, leg, ...(animal.crest ? [8] : [])],
      isDraft ? 5 : 10,
    );
  }

  pose(stance: Stance): void {
    const { spine, crest, legs, stride } = this.#animal;
    const cycle = stance.walked / stride;
    const bob = 0.014 * stride * Math.cos(4 * Math.PI * cycle);
    this.#bend(spine, this.#spine, stance, bob, 0);
    this.geometry.shape(0, this.#spine, ACROSS);
    for (let i = 0; i < 4; i++) {
      this.#step(
        1 + i,
        legs[i >> 1],
        cycle + legs[i >> 1].phase + 0.5 * (i & 1),
        i & 1 ? 0.5 : -0.5,
        bob,
      );
    }
    if (!crest) {
      return;
    }
    this.#bend(crest, this.#crest, stance, bob, spine.length);
    this.geometry.shape(5, this.#crest, ACROSS);
  }

  /** `first` is the place of `rest[0]` along the spine. */
  #bend(
    rest: Animal["spine"],
    out: Knot[],
    { walked, grazing, idle }: Stance,
    bob: number,
    first: number,
  ): void {
    const { spine, shoulder, stoop, stride } = this.#animal;
    const [pivotX, pivotY] = spine[shoulder];
    const beat = (2 * Math.PI * walked) / stride;
    const lowered = stoop * grazing + 0.04 * Math.sin(0.8 * idle) + 0.03 * Math.sin(2 * beat);
    for (let i = 0; i < rest.length; i++) {
      const [x, y, depth, width] = rest[i];
      const turn = lowered * MathUtils.clamp((first + i - shoulder) / 2.5, 0, 1);
      const tail = Math.min(0, x) / spine[0][0];
      const lash = tail * tail * spine[0][0] * Math.sin(beat + 0.9 * idle - 3 * tail);
      put(
        out[i],
        pivotX + (x - pivotX) * Math.cos(turn) + (y - pivotY) * Math.sin(turn),
        pivotY + (y - pivotY) * Math.cos(turn) - (x - pivotX) * Math.sin(turn) + bob + 0.035 * lash,
        0.1 * lash,
        depth,
        width,
      );
    }
  }

  #step(
    tube: number,
    { x, y, gauge, girths, bend, heel, spare }: Leg,
    cycle: number,
    side: number,
    bob: number,
  ): void {
    const within = cycle - Math.floor(cycle);
    const swing = Math.max(0, (within - STANCE) / (1 - STANCE));
    const reach = this.#animal.stride * STANCE;
    const footX =
      x + reach * (swing > 0 ? MathUtils.smoothstep(swing, 0, 1) - 0.5 : 0.5 - within / STANCE);
    const lifted = Math.sin(Math.PI * swing);
    const footY = 0.11 * y * lifted;
    // The foot trails as it lifts, and the knee takes up whatever length the leg has to spare.
    const ankleX = footX + heel * (0.5 * lifted - 0.3 * bend - (0.25 * (footX - x)) / reach);
    const ankleY = footY + heel;
    const hipY = y + bob;
    const span = Math.hypot(ankleX - x, hipY - ankleY);
    const slack = bend * Math.sqrt(Math.max(0.002, ((spare * (y - heel)) / span) ** 2 - 1)) * 0.5;
    const kneeX = (x + ankleX) / 2 + slack * (hipY - ankleY);
    const kneeY = (hipY + ankleY) / 2 + slack * (ankleX - x);
    const [thigh, knee, ankle] = girths;
    const z = side * gauge;
    const leg = this.#leg;
    put(leg[0], x, hipY + 0.5 * thigh, 0.55 * z, 0.6 * thigh, 0.3 * thigh);
    put(leg[1], (2 * x + kneeX) / 3, (2 * hipY + kneeY) / 3, z, thigh, 0.6 * thigh);
    put(leg[2], kneeX, kneeY, z, knee, 0.85 * knee);
    put(
      leg[3],
      (kneeX + ankleX) / 2,
      (kneeY + ankleY) / 2,
      z,
      0.5 * (knee + ankle),
      0.45 * (knee + ankle),
    );
    put(leg[4], ankleX, ankleY, z, ankle, ankle);
    put(leg[5], footX, footY + 0.35 * heel, z, 1.1 * ankle, 1.1 * ankle);
    put(leg[6], footX + 0.1 * heel, footY, z, 1.4 * ankle, 1.3 * ankle);
    this.geometry.shape(tube, leg, ACROSS);
  }
}
