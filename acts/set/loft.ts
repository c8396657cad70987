import { BufferAttribute, BufferGeometry, MathUtils, Vector3 } from "three";

/** A point on a tube's axis, and its two radii there: in the plane of its bends, and across it. */
export type Knot = [x: number, y: number, z: number, radius: number, radiusAcross: number];

/** Places in a knot. */
export const Y = 1;
export const RADIUS = 3;
const RADIUS_ACROSS = 4;

/** The step along a tube, as a share of it, over which its direction is measured. */
const TANGENT_STEP = 0.01;
/** How far an end bulges, in radii. */
const CAP_BULGE = 0.4;

// Scratch space, since animals are shaped in every tick.
const centre = new Vector3();
const tangent = new Vector3();
const sideways = new Vector3();
const upwards = new Vector3();
const point = new Vector3();
const scratchKnot: Knot = [0, 0, 0, 0, 0];

/** A Catmull-Rom curve through the knots, at `share` from 0 to 1. The next call overwrites it. */
function curveAt(knots: readonly Knot[], share: number): Knot {
  const last = knots.length - 1;
  const i = MathUtils.clamp(Math.floor(share * last), 0, last - 1);
  const u = share * last - i;
  for (let n = 0; n < scratchKnot.length; n++) {
    const p1 = knots[i][n];
    const p2 = knots[i + 1][n];
    const p0 = i > 0 ? knots[i - 1][n] : 2 * p1 - p2;
    const p3 = i + 1 < last ? knots[i + 2][n] : 2 * p2 - p1;
    const linear = p2 - p0;
    const quadratic = 2 * p0 - 5 * p1 + 4 * p2 - p3;
    const cubic = 3 * (p1 - p2) + p3 - p0;
    scratchKnot[n] = p1 + 0.5 * u * (linear + u * (quadratic + u * cubic));
  }
  return scratchKnot;
}

/** -1 for the ring that closes a tube's start, 1 for the one that closes its end, and else 0. */
function capDirection(ring: number, rings: number): number {
  if (ring === 0) {
    return -1;
  }
  return ring === rings - 1 ? 1 : 0;
}

/**
 * Closed tubes in one geometry: the logs, bodies, legs and wings of the set. `uv` runs round each
 * and along it.
 */
export class Loft extends BufferGeometry {
  readonly #sides: number;
  readonly #sines: Float64Array;
  readonly #cosines: Float64Array;
  readonly #tubes: { firstVertex: number; rings: number }[] = [];

  constructor(ringsOfEachTube: readonly number[], sides: number) {
    super();
    this.#sides = sides;
    // The seam's vertex is there twice, with two values of `uv`.
    const ringVertices = sides + 1;
    const angles = Float64Array.from({ length: ringVertices }, (_, i) => (2 * Math.PI * i) / sides);
    this.#sines = angles.map(Math.sin);
    this.#cosines = angles.map(Math.cos);

    const index: number[] = [];
    const uv: number[] = [];
    let vertex = 0;
    for (const rings of ringsOfEachTube) {
      this.#tubes.push({ firstVertex: vertex, rings });
      for (let ring = 0; ring < rings; ring++) {
        for (let side = 0; side <= sides; side++) {
          uv.push(side / sides, ring / (rings - 1));
          if (ring > 0 && side > 0) {
            const behind = vertex - ringVertices;
            index.push(behind - 1, behind, vertex, behind - 1, vertex, vertex - 1);
          }
          vertex++;
        }
      }
    }
    this.setIndex(index).setAttribute("uv", new BufferAttribute(Float32Array.from(uv), 2));
    for (const name of ["position", "normal"]) {
      this.setAttribute(name, new BufferAttribute(new Float32Array(3 * vertex), 3));
    }
  }

  /** Lays one tube along `knots`. `across` is a direction that it never runs in. */
  shape(
    tube: number,
    knots: readonly Knot[],
    across: Vector3,
    radiusScaleAt?: (angle: number, share: number) => number,
  ): void {
    const { firstVertex, rings } = this.#tubes[tube];
    const { position, normal } = this.attributes;
    let offset = 3 * firstVertex;
    for (let ring = 0; ring < rings; ring++) {
      const cap = capDirection(ring, rings);
      const share = MathUtils.clamp((ring - 1) / (rings - 3), 0, 1);
      tangent.fromArray(curveAt(knots, share + TANGENT_STEP));
      const knot = curveAt(knots, share);
      const radius = knot[RADIUS];
      const radiusAcross = knot[RADIUS_ACROSS];
      centre.fromArray(knot);
      tangent.sub(centre).normalize();
      upwards.crossVectors(tangent, across).normalize();
      sideways.crossVectors(upwards, tangent);
      centre.addScaledVector(tangent, CAP_BULGE * cap * Math.min(radius, radiusAcross));

      for (let side = 0; side <= this.#sides; side++) {
        const angle = (2 * Math.PI * (side % this.#sides)) / this.#sides;
        const scale = cap === 0 ? (radiusScaleAt?.(angle, share) ?? 1) : 0;
        const sine = this.#sines[side];
        const cosine = this.#cosines[side];
        point
          .copy(centre)
          .addScaledVector(upwards, scale * sine * radius)
          .addScaledVector(sideways, scale * cosine * radiusAcross)
          .toArray(position.array, offset);
        if (cap === 0) {
          // An ellipse's normal has its radii swapped.
          point.copy(upwards).multiplyScalar(sine * radiusAcross);
          point.addScaledVector(sideways, cosine * radius);
        } else {
          point.copy(tangent).multiplyScalar(cap);
        }
        point.toArray(normal.array, offset);
        offset += 3;
      }
    }
    position.needsUpdate = true;
    normal.needsUpdate = true;
  }
}
