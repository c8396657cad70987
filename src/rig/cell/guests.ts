import type { Part, Stagecraft } from "../part.js";
import type { Anchor } from "./anchor.js";

/**
 * Something that a host puts in the sky. It is built anew on each rig, and so outlasts a change of
 * timeline.
 */
export type Guest = (craft: Stagecraft, anchor: Anchor) => Part;

/** Builds what a timeline asks of a layer that the rig does not know: its skyboxes. */
export type Residents = (craft: Stagecraft, anchor: Anchor) => Promise<Part[]>;

/** The guests of one sky. */
export class Guests {
  readonly residents: Residents;
  readonly #guests: Guest[] = [];
  /** The mounted rig's, in the same order. */
  #parts: Part[] = [];
  #build: ((guest: Guest) => Part) | undefined;

  constructor(residents: Residents) {
    this.residents = residents;
  }

  get parts(): readonly Part[] {
    return this.#parts;
  }

  /** It shows from the next tick. Returns the function that removes it. */
  invite(guest: Guest): () => void {
    if (this.#build) {
      this.#parts.push(this.#build(guest));
    }
    this.#guests.push(guest);
    return () => {
      const index = this.#guests.indexOf(guest);
      if (index < 0) {
        return;
      }
      this.#guests.splice(index, 1);
      this.#parts.splice(index, 1)[0]?.dispose();
    };
  }

  /** The part that stands for all the guests on one rig. */
  partOn(craft: Stagecraft, anchor: Anchor): Part {
    const build = (guest: Guest): Part => guest(craft, anchor);
    return {
      mount: () => {
        this.#build = build;
        this.#parts = this.#guests.map(build);
      },
      tick: (moment) => {
        for (let i = 0; i < this.#parts.length; i++) {
          this.#parts[i].tick?.(moment);
        }
      },
      beforeDraw: (camera, depth) => {
        for (let i = 0; i < this.#parts.length; i++) {
          this.#parts[i].beforeDraw?.(camera, depth);
        }
      },
      paintPanorama: (panorama) => {
        for (let i = 0; i < this.#parts.length; i++) {
          this.#parts[i].paintPanorama?.(panorama);
        }
      },
      dispose: () => {
        if (this.#build !== build) {
          return;
        }
        for (const part of this.#parts.splice(0)) {
          part.dispose();
        }
        this.#build = undefined;
      },
    };
  }
}
