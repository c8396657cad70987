// Holds every WebGL2 context of this page to what a phone can do. It is a setup file.

const TEXTURE_UNITS = 16;
const MISSING_EXTENSIONS = ["OES_texture_float_linear", "EXT_float_blend"];
const DRAW_CALLS = [
  "drawArrays",
  "drawElements",
  "drawArraysInstanced",
  "drawElementsInstanced",
  "drawRangeElements",
];

const GL = WebGL2RenderingContext;
const UNIT_LIMITS = new Map([
  [GL.MAX_TEXTURE_IMAGE_UNITS, TEXTURE_UNITS],
  [GL.MAX_VERTEX_TEXTURE_IMAGE_UNITS, TEXTURE_UNITS],
  [GL.MAX_COMBINED_TEXTURE_IMAGE_UNITS, TEXTURE_UNITS],
]);
const SAMPLER_TYPES = new Set(
  Object.keys(GL)
    .filter((name) => /SAMPLER_(2D|3D|CUBE)/.test(name))
    .map((name) => GL[name]),
);

/** `replacement` is given the context, the real call, and its arguments. */
function replace(name, replacement) {
  const real = GL.prototype[name];
  GL.prototype[name] = function (...args) {
    return replacement(this, () => real.apply(this, args), ...args);
  };
}

replace("getParameter", (_, real, name) => UNIT_LIMITS.get(name) ?? real());
replace("getExtension", (_, real, name) => (MISSING_EXTENSIONS.includes(name) ? null : real()));
replace("getSupportedExtensions", (_, real) =>
  real()?.filter((name) => !MISSING_EXTENSIONS.includes(name)),
);

function countSamplers(gl, program) {
  let count = 0;
  for (let i = 0; i < gl.getProgramParameter(program, GL.ACTIVE_UNIFORMS); i++) {
    const { type, size } = gl.getActiveUniform(program, i);
    count += SAMPLER_TYPES.has(type) ? size : 0;
  }
  return count;
}

const linkFailures = new WeakMap();

replace("linkProgram", (gl, link, program) => {
  link();
  linkFailures.delete(program);
  const samplers = countSamplers(gl, program);
  if (samplers <= TEXTURE_UNITS) {
    return;
  }
  linkFailures.set(program, `It needs ${samplers} texture units, of ${TEXTURE_UNITS}.`);
  // With a shader that was never compiled, the driver itself fails the link.
  const [shader] = gl.getAttachedShaders(program);
  const blank = gl.createShader(gl.getShaderParameter(shader, GL.SHADER_TYPE));
  gl.detachShader(program, shader);
  gl.attachShader(program, blank);
  link();
});
replace("getProgramInfoLog", (_, real, program) => linkFailures.get(program) ?? real());

/** Asking is slow, and three never changes the format of a framebuffer. */
const floatFramebuffers = new WeakMap();

function isDrawingToFloats(gl) {
  const framebuffer = gl.getParameter(GL.DRAW_FRAMEBUFFER_BINDING);
  if (framebuffer && !floatFramebuffers.has(framebuffer)) {
    const ask = (name) =>
      gl.getFramebufferAttachmentParameter(GL.DRAW_FRAMEBUFFER, GL.COLOR_ATTACHMENT0, name);
    const hasColor = ask(GL.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) !== GL.NONE;
    floatFramebuffers.set(framebuffer, hasColor && ask(GL.FRAMEBUFFER_ATTACHMENT_RED_SIZE) === 32);
  }
  return floatFramebuffers.get(framebuffer);
}

// A browser turns EXT_float_blend on unasked, so hiding it is not enough. A phone would skip the
// draw in silence, which a test could miss.
for (const name of DRAW_CALLS) {
  replace(name, (gl, draw) => {
    if (gl.isEnabled(GL.BLEND) && isDrawingToFloats(gl)) {
      throw new Error("A phone cannot blend into a 32-bit float target.");
    }
    draw();
  });
}
