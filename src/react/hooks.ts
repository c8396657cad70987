import { createContext, useContext, useLayoutEffect, useRef } from "react";
import type { Stage } from "../director/stage.js";
import type { Sky } from "../rig/sky.js";

export interface SkyContextValue {
  Sky: Sky;
  /** The director's stages, which children join and leave. */
  stages: Stage[];
}

export const SkyContext = createContext<SkyContextValue | undefined>(undefined);

function useSkyContext(hook: string): SkyContextValue {
  const context = useContext(SkyContext);
  if (!context) {
    throw new Error(`${hook} works only in a child of <SkyDirector>.`);
  }
  return context;
}

/**
 * The sky of the nearest `<SkyDirector>`. Its pure functions work at once, before it is attached.
 */
export const useSky = (): Sky => useSkyContext("useSky").Sky;

/**
 * Calls `tick` with the film's time in every frame, after the camera has moved and before the sky.
 */
export function useStage(tick: Stage["tick"]): void {
  const { stages } = useSkyContext("useStage");
  const latest = useRef(tick);
  useLayoutEffect(() => {
    latest.current = tick;
  });
  useLayoutEffect(() => {
    const stage: Stage = { name: "useStage", tick: (t, dt, frame) => latest.current(t, dt, frame) };
    stages.push(stage);
    return () => {
      stages.splice(stages.indexOf(stage), 1);
    };
  }, [stages]);
}
