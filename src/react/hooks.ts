import { createContext, useContext, useLayoutEffect, useRef } from "react";
import type { Stage } from "../director/stage.js";
import type { Sky } from "../rig/sky.js";

export interface Company {
  Sky: Sky;
  /** The director's stages, which children join and leave. */
  stages: Stage[];
}

export const CompanyContext = createContext<Company | undefined>(undefined);

function useCompany(hook: string): Company {
  const company = useContext(CompanyContext);
  if (!company) {
    throw new Error(`${hook} works only in a child of <SkyDirector>.`);
  }
  return company;
}

/**
 * The sky of the nearest `<SkyDirector>`. Its pure functions work at once, before it is attached.
 */
export const useSky = (): Sky => useCompany("useSky").Sky;

/**
 * Calls `tick` with the film's time in every frame, after the camera has moved and before the sky.
 */
export function useStage(tick: Stage["tick"]): void {
  const { stages } = useCompany("useStage");
  const latest = useRef(tick);
  useLayoutEffect(() => void (latest.current = tick));
  useLayoutEffect(() => {
    const stage: Stage = { name: "useStage", tick: (t, dt, frame) => latest.current(t, dt, frame) };
    stages.push(stage);
    return () => void stages.splice(stages.indexOf(stage), 1);
  }, [stages]);
}
