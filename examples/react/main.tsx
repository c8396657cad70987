import { Canvas } from "@react-three/fiber";
import { StrictMode, useRef, useState, type ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { AgXToneMapping, type Mesh } from "three";
import { SkyDirector, useStage } from "sky-director/react";
import { sunset } from "../sunset.js";

function Knot(): ReactNode {
  const mesh = useRef<Mesh>(null);
  useStage((t) => mesh.current?.rotation.set(0, t / 2, 0));
  return (
    <mesh ref={mesh} position-y={1.6} castShadow>
      <torusKnotGeometry args={[0.8, 0.28, 160, 32]} />
      <meshStandardMaterial metalness={1} roughness={0.15} />
    </mesh>
  );
}

function App(): ReactNode {
  const [time, setTime] = useState(4);
  return (
    <>
      <Canvas
        shadows="percentage"
        frameloop="demand"
        gl={{ toneMapping: AgXToneMapping }}
        camera={{ position: [0, 1.6, 8], rotation: [0.1, 0, 0], fov: 45, far: 30_000 }}
      >
        {/* Leave out time, and the film plays by itself. */}
        <SkyDirector timeline={sunset} time={time}>
          <Knot />
        </SkyDirector>
        <mesh rotation-x={-Math.PI / 2} receiveShadow>
          <circleGeometry args={[20_000, 48]} />
          <meshStandardMaterial color="#6b6557" />
        </mesh>
      </Canvas>
      <input
        type="range"
        aria-label="Film time"
        max={sunset.duration}
        step="any"
        value={time}
        onChange={(event) => setTime(event.target.valueAsNumber)}
      />
      <output>{time.toFixed(1)} s</output>
    </>
  );
}

createRoot(document.querySelector("main")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
