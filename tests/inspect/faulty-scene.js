import * as THREE from "three";
import { airChunk, airUniforms } from "sky-director";

// A sound set. Each act is named after the one thing that is done to it.

function spot(alphaAt) {
  const data = new Uint8Array(4 * 64 * 64).map((_, i) =>
    i % 4 < 3 ? 255 : 255 * alphaAt(Math.hypot(((i >> 2) % 64) - 31.5, (i >> 8) - 31.5) / 32),
  );
  return Object.assign(new THREE.DataTexture(data, 64, 64), {
    magFilter: THREE.LinearFilter,
    needsUpdate: true,
  });
}

function upsideDown(texture) {
  const { data, width, height } = texture.image;
  const rows = data.slice();
  for (let y = 0; y < height; y++) {
    data.set(rows.subarray(4 * width * y, 4 * width * (y + 1)), 4 * width * (height - 1 - y));
  }
  return texture;
}

const shaded = (fragmentShader, uniforms) =>
  new THREE.ShaderMaterial({
    uniforms,
    fragmentShader,
    vertexShader:
      "varying vec3 v; void main() { v = (modelViewMatrix * vec4(position, 1.0)).xyz; gl_Position = projectionMatrix * vec4(v, 1.0); }",
  });

export default function build({ scene, Sky }) {
  const props = [];
  const add = (acts, name, object, position, scale = 1) => {
    Object.assign(object, { name }).position.set(...position);
    object.scale.setScalar(scale);
    scene.add(object);
    props.push([acts, object]);
    return object;
  };
  const box = (material) => new THREE.Mesh(new THREE.BoxGeometry(), material);
  const sprite = (map) => new THREE.Sprite(new THREE.SpriteMaterial({ map, depthWrite: false }));
  const soft = spot((radius) => Math.max(0, 1 - radius) ** 1.5);
  const dark = new THREE.MeshStandardMaterial({ color: "#333" });

  add(
    /./,
    "ground",
    new THREE.Mesh(
      new THREE.CircleGeometry(9000).rotateX(-Math.PI / 2),
      new THREE.MeshStandardMaterial({ color: "#555" }),
    ),
    [0, 0, 0],
  );
  add(/^(?!empty|sea)/, "crate", box(dark), [-3, 1.5, 0], 3);
  add(
    /sea/,
    "sea",
    new THREE.Mesh(new THREE.PlaneGeometry(5000, 5000).rotateX(-Math.PI / 2), dark),
    [0, 0.5, 0],
  ).userData.skyRole = "content";
  add(/^veiled/, "tower", box(dark), [40, 20, -150], 40);
  add(
    /unveiled/,
    "bare tower",
    box(new THREE.MeshStandardMaterial({ color: "#333", fog: false })),
    [40, 20, -150],
    40,
  );
  add(
    /own haze/,
    "shaded tower",
    box(
      shaded(
        `${airChunk}\nvarying vec3 v; void main() { gl_FragColor = vec4(skyApplyAir(vec3(0.01), v), 1.0); }`,
        { ...airUniforms },
      ),
    ),
    [40, 20, -150],
    40,
  );
  add(/soft puff/, "puff", sprite(soft), [-1.5, 4, -4], 5);
  add(/crisp puff/, "disc", sprite(spot((radius) => Number(radius < 0.9))), [3, 4, -4], 4);
  add(/cut puff/, "sunken puff", sprite(soft), [2, 0, 0], 5);
  add(
    /own dome/,
    "sky dome",
    new THREE.Mesh(
      new THREE.SphereGeometry(900),
      new THREE.MeshBasicMaterial({ color: "#c33", side: THREE.BackSide, fog: false }),
    ),
    [0, 0, 0],
  );
  add(
    /nan/,
    "bad lamp",
    box(
      shaded(
        "uniform float zero; void main() { gl_FragColor = vec4(zero / zero, 1.0 / zero, 0.0, 1.0); }",
        { zero: { value: 0 } },
      ),
    ),
    [2, 1, 0],
    0.2,
  );

  const own = scene.environment;
  const baked = {
    "own bake": Sky.bakeEquirect(),
    "upside down": upsideDown(Sky.bakeEquirect()),
    "with disc": Sky.bakeEquirect({ discs: true }),
    "other sky": Sky.bakeEquirect(),
  };
  baked["other sky"].image.data.forEach(
    (value, i, data) => (data[i] = i % 4 === 0 ? 0.9 : value / 4),
  );
  return {
    name: "set",
    tick(t) {
      const { act } = Sky.report(t);
      for (const [acts, object] of props) {
        object.visible = acts.test(act);
      }
      scene.environment = baked[act] ?? own;
      scene.environmentIntensity = act === "black mirror" ? 0 : 1;
    },
  };
}
