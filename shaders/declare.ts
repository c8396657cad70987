// Writes GLSL declarations from TypeScript, for what both languages must agree on. A shader
// takes one with a quoted #include of the module whose default export it is.

/** `const float` declarations. */
export function declareFloats(constants: Readonly<Record<string, number>>): string {
  return Object.entries(constants)
    .map(([name, value]) => `const float ${name} = ${value.toExponential()};\n`)
    .join("");
}

/** `const int` declarations. */
export function declareInts(constants: Readonly<Record<string, number>>): string {
  return Object.entries(constants)
    .map(([name, value]) => `const int ${name} = ${value};\n`)
    .join("");
}

export const FLOATS_IN = { float: 1, vec2: 2, vec3: 3, mat3: 9 } as const;

/** The fields of a struct, with their GLSL types. */
export type Fields = Readonly<Record<string, keyof typeof FLOATS_IN>>;

/** A struct that travels to the GPU as consecutive floats, four to a vec4. */
export interface PackedStruct<Struct extends Fields = Fields> {
  name: string;
  fields: Struct;
  /** The float at which each field begins. */
  offsets: Record<keyof Struct, number>;
  /** The first float after it. */
  end: number;
}

/** Lays a struct's fields end to end, from the float `start`. */
export function packStruct<const Struct extends Fields>(
  name: string,
  fields: Struct,
  start = 0,
): PackedStruct<Struct> {
  const offsets = {} as Record<keyof Struct, number>;
  let end = start;
  for (const field in fields) {
    offsets[field] = end;
    end += FLOATS_IN[fields[field]];
  }
  return { name, fields, offsets, end };
}

export function declareStruct({ name, fields }: PackedStruct): string {
  const members = Object.entries(fields).map(([field, type]) => `${type} ${field};`);
  return `struct ${name} { ${members.join(" ")} };\n`;
}

/** A GLSL expression that reads the struct out of the vec4 array named `array`. */
export function unpackStruct({ name, fields, offsets }: PackedStruct, array: string): string {
  const floatAt = (offset: number): string => `${array}[${offset >> 2}].${"xyzw"[offset & 3]}`;
  const members = Object.entries(fields).map(([field, type]) => {
    const floats = Array.from({ length: FLOATS_IN[type] }, (_, i) => floatAt(offsets[field] + i));
    return `${type}(${floats.join()})`;
  });
  return `${name}(${members.join()})`;
}
