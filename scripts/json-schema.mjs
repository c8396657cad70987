import { toJSONSchema } from "zod/mini";
import { timelineModules } from "./timeline-modules.mjs";

const { actFileSchema, EASE_NAMES, NOTES, timelineSchema } = timelineModules;

const triple = (items) => ({ type: "array", items, minItems: 3, maxItems: 3 });

const colorOf = (maximum) => ({
  anyOf: [
    { type: "string", pattern: "^\\s*(#([\\da-fA-F]{3}){1,2}|[\\d.]+\\s*[kK])\\s*$" },
    triple({ type: "number", minimum: 0, maximum }),
  ],
});

const VALUE_SCHEMAS = {
  number: { type: "number" },
  flag: { type: "boolean" },
  date: { type: "string" },
  vector: triple({ type: "number" }),
  color: colorOf(),
};

const keyListOf = (value) => ({
  type: "array",
  minItems: 1,
  items: {
    type: "object",
    required: ["value"],
    additionalProperties: false,
    properties: {
      t: {
        type: ["number", "string"],
        description: "Seconds, a timecode, or a cue or act name with an offset.",
      },
      day: {
        type: "number",
        minimum: 0,
        maximum: 1,
        description: "A day fraction, in place of `t`.",
      },
      value,
      ease: {
        type: "string",
        examples: EASE_NAMES,
        description: "The way into this key. Default: linear.",
      },
    },
  },
});

const KEY_LIST_SCHEMAS = Object.fromEntries(
  Object.entries(VALUE_SCHEMAS).map(([kind, value]) => [`${kind}Keys`, keyListOf(value)]),
);

/** Gives a node its description, and a channel the forms that zod leaves to the compiler. */
function override({ zodSchema, jsonSchema }) {
  const { doc, spec } = NOTES.get(zodSchema) ?? {};
  if (doc) {
    jsonSchema.description = doc;
  }
  if (!spec) {
    return;
  }
  const constant = {
    ...VALUE_SCHEMAS,
    number: { type: "number", minimum: spec.min, maximum: spec.max },
    color: colorOf(spec.max),
  }[spec.kind];
  Object.assign(jsonSchema, {
    default: spec.default,
    anyOf: [constant, { const: "auto" }, { $ref: `#/definitions/${spec.kind}Keys` }],
  });
}

const jsonSchemaOf = (schema) => ({
  ...toJSONSchema(schema, { io: "input", target: "draft-7", unrepresentable: "any", override }),
  definitions: KEY_LIST_SCHEMAS,
  allowComments: true,
  allowTrailingCommas: true,
});

/** For editors. */
export const JSON_SCHEMAS = {
  timeline: jsonSchemaOf(timelineSchema),
  act: jsonSchemaOf(actFileSchema),
};
