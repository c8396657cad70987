import { AgXToneMapping, DirectionalLight, PMREMGenerator, Scene } from "three";
import { Sky } from "three/addons/objects/Sky.js";
import { sunDirectionAt } from "../scene.js";

/** three rounds a cube up to 256 pixels. Only overriding a private method gives a smaller one. */
class AnySizeGenerator extends PMREMGenerator {
  _setSize(size) {
    this._cubeSize = size;
  }
}

/**
 * three's own sky, filtered into an environment for every frame or only for the first. Its flat
 * clouds are off, since it is compared with our clear sky.
 */
export function skyJs({ cubeSize, filtersOnce = false } = {}) {
  return ({ renderer, scene, render }) => {
    const sky = new Sky();
    const { cloudCoverage, showSunDisc, sunPosition } = sky.material.uniforms;
    sky.scale.setScalar(10_000);
    cloudCoverage.value = 0;
    const sunLight = new DirectionalLight();
    scene.add(sunLight);
    renderer.toneMapping = AgXToneMapping;
    renderer.toneMappingExposure = 0.3;

    const generator = cubeSize ? new AnySizeGenerator(renderer) : new PMREMGenerator(renderer);
    const skyAlone = new Scene();
    let environment;

    function filterEnvironment() {
      environment?.dispose();
      skyAlone.add(sky);
      showSunDisc.value = false;
      environment = generator.fromScene(skyAlone, 0, 0.1, 100, { size: cubeSize });
      showSunDisc.value = true;
      scene.add(sky);
      scene.environment = environment.texture;
    }

    return (frame) => {
      sunDirectionAt(frame, sunPosition.value);
      sunLight.position.copy(sunPosition.value);
      if (!filtersOnce || !environment) {
        filterEnvironment();
      }
      render();
    };
  };
}
