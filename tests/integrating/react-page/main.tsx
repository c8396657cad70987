import { Canvas } from "@react-three/fiber";
import { StrictMode, useEffect } from "react";
import { createRoot } from "react-dom/client";
import { parseTimeline } from "sky-director";
import { SkyDirector, useSky, useStage } from "sky-director/react";

const timelineOf = (color) =>
  parseTimeline({
    version: 1,
    fps: 24,
    duration: 100,
    acts: [{ name: color, start: 0, sky: { zenithColor: color, horizonColor: color } }],
  });
const timelines = { red: timelineOf("#c00"), blue: timelineOf("#00c") };
const root = createRoot(document.querySelector("main"));
const seen = { mounts: 0 };
window.seen = seen;

function Spy() {
  const Sky = useSky();
  useEffect(() => {
    seen.mounts++;
  }, []);
  useStage((t) => Object.assign(seen, { t, act: Sky.report(t).act }));
  return null;
}

/** Renders the page again: with a timeline by name, or with no sky. */
window.show = (name, props) =>
  root.render(
    <StrictMode>
      <Canvas frameloop="demand" onCreated={({ scene }) => (window.scene = scene)}>
        {name && (
          <SkyDirector timeline={timelines[name]} {...props}>
            <Spy />
          </SkyDirector>
        )}
      </Canvas>
    </StrictMode>,
  );
