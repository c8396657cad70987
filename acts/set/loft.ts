import { BufferAttribute, BufferGeometry, Vector3 } from "three";

/**
 * A point on a limb's axis, and the limb's radius there: in the plane that it bends in, and across
 * that.
 */
export type Knot = [x: number, y: number, z: number, radius: number, across: number];

const [axis, ahead, sideways, upwards, point] = Array.from({ length: 5 }, () => new Vector3());
const here: Knot = [0, 0, 0, 0, 0];

/** A Catmull-Rom curve through the knots, at `share` from 0 to 1. */
function curveAt(knots: readonly Knot[], share: number): Knot {
  const last = knots.length - 1;
  const i = Math.min(last - 1, Math.max(0, Math.floor(share * last)));
  const u = share * last - i;
  for (let n = 0; n < 5; n++) {
    const b = knots[i][n];
    const c = knots[i + 1][n];
    const a = i > 0 ? knots[i - 1][n] : 2 * b - c;
    const d = i + 1 < last ? knots[i + 2][n] : 2 * c - b;
    here[n] = b + 0.5 * u * (c - a + u * (2 * a - 5 * b + 4 * c - d + u * (3 * (b - c) + d - a)));
  }
  return here;
}

/**
 * Closed tubes in one geometry: the logs, bodies, legs and wings of the set. `uv` runs round each
 * and along it.
 */
export class Loft extends BufferGeometry {
  readonly #sides: number;
  /** The sine and cosine of each side. */
  readonly #circle: Float64Array;
  readonly #tubes: { first: number; rings: number }[] = [];

  constructor(ringsOfEach: readonly number[], sides: number) {
    super();
    this.#sides = sides;
    this.#circle = Float64Array.from({ length: 2 * sides + 2 }, (_, i) =>
      (i % 2 ? Math.cos : Math.sin)((2 * Math.PI * (i >> 1)) / sides),
    );
    const index: number[] = [];
    const uv: number[] = [];
    for (const rings of ringsOfEach) {
      const first = uv.length / 2;
      this.#tubes.push({ first, rings });
      for (let ring = 0; ring < rings; ring++) {
        for (let side = 0; side <= sides; side++) {
          const at = uv.push(side / sides, ring / (rings - 1)) / 2 - 1;
          if (ring > 0 && side > 0) {
            index.push(at - sides - 2, at - sides - 1, at, at - sides - 2, at, at - 1);
          }
        }
      }
    }
    this.setIndex(index).setAttribute("uv", new BufferAttribute(Float32Array.from(uv), 2));
    for (const name of ["position", "normal"]) {
      this.setAttribute(name, new BufferAttribute(new Float32Array((uv.length / 2) * 3), 3));
    }
  }

  /**
   * Lays one tube along `knots`. `across` is a direction that it never runs in, and `rough` scales
   * its radius.
   */
  shape(
    tube: number,
    knots: readonly Knot[],
    across: Vector3,
    rough?: (angle: number, share: number) => number,
  ): void {
    const { first, rings } = this.#tubes[tube];
    const { position, normal } = this.attributes;
    for (let ring = 0, at = 3 * first; ring < rings; ring++) {
      // The first and last rings close the ends.
      const end = ring === 0 ? -1 : ring === rings - 1 ? 1 : 0;
      const share = Math.min(1, Math.max(0, (ring - 1) / (rings - 3)));
      ahead.fromArray(curveAt(knots, share + 0.01));
      axis.fromArray(curveAt(knots, share));
      upwards.crossVectors(ahead.sub(axis).normalize(), across).normalize();
      sideways.crossVectors(upwards, ahead);
      axis.addScaledVector(ahead, 0.4 * end * Math.min(here[3], here[4]));
      for (let side = 0; side <= this.#sides; side++, at += 3) {
        const angle = (2 * Math.PI * (side % this.#sides)) / this.#sides;
        const scale = end ? 0 : (rough?.(angle, share) ?? 1);
        const sine = this.#circle[2 * side];
        const cosine = this.#circle[2 * side + 1];
        point
          .copy(axis)
          .addScaledVector(upwards, scale * sine * here[3])
          .addScaledVector(sideways, scale * cosine * here[4])
          .toArray(position.array, at);
        if (end) {
          point.copy(ahead).multiplyScalar(end);
        } else {
          point
            .copy(upwards)
            .multiplyScalar(sine * here[4])
            .addScaledVector(sideways, cosine * here[3]);
        }
        point.toArray(normal.array, at);
      }
    }
    position.needsUpdate = normal.needsUpdate = true;
  }
}
