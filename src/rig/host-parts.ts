import type { CellAnchor } from "./cell/anchor.js";
import type { Part, RigContext } from "./part.js";

/** Builds something that a host has put in the sky: a mesh in the cell, or a skybox. */
export type PartFactory = (context: RigContext, anchor: CellAnchor) => Part;

/** What a host has put in one sky. Each is built anew on each rig, and so outlasts a timeline. */
export class HostParts {
  readonly #factories: PartFactory[] = [];
  /** The mounted rig's, in the same order. */
  #parts: Part[] = [];
  #build: ((factory: PartFactory) => Part) | undefined;

  get parts(): readonly Part[] {
    return this.#parts;
  }

  /** It shows from the next tick. Returns the function that removes it. */
  add(factory: PartFactory): () => void {
    if (this.#build) {
      this.#parts.push(this.#build(factory));
    }
    this.#factories.push(factory);
    return () => {
      const index = this.#factories.indexOf(factory);
      if (index < 0) {
        return;
      }
      this.#factories.splice(index, 1);
      const [part] = this.#parts.splice(index, 1);
      part?.dispose?.();
    };
  }

  /** The one part that stands for them all on a rig. */
  asPart(context: RigContext, anchor: CellAnchor): Part {
    const build = (factory: PartFactory): Part => factory(context, anchor);
    return {
      mount: () => {
        this.#build = build;
        this.#parts = this.#factories.map(build);
      },
      tick: (moment) => {
        for (let i = 0; i < this.#parts.length; i++) {
          this.#parts[i].tick?.(moment);
        }
      },
      beforeDraw: (camera, nesting) => {
        for (const part of this.#parts) {
          part.beforeDraw?.(camera, nesting);
        }
      },
      drawPanorama: (panorama) => {
        for (const part of this.#parts) {
          part.drawPanorama?.(panorama);
        }
      },
      dispose: () => {
        // A rig that was never mounted owns none of them.
        if (this.#build !== build) {
          return;
        }
        for (const part of this.#parts.splice(0)) {
          part.dispose?.();
        }
        this.#build = undefined;
      },
    };
  }
}
