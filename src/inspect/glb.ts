const GLB_VERSION = 2;
const HEADER_BYTES = 12;
const ALIGNMENT_BYTES = 4;

const uint32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);

const chunk = (type: string, body: Buffer): Buffer =>
  Buffer.concat([uint32(body.length), Buffer.from(type), body]);

/** A glTF document and its buffer as one binary file. The buffer's length is a multiple of 4. */
export function packGlb(document: object, data: Buffer): Buffer {
  const json = Buffer.from(JSON.stringify(document));
  const paddedJson = Buffer.alloc(Math.ceil(json.length / ALIGNMENT_BYTES) * ALIGNMENT_BYTES, " ");
  json.copy(paddedJson);
  const chunks = Buffer.concat([chunk("JSON", paddedJson), chunk("BIN\0", data)]);
  const fileBytes = HEADER_BYTES + chunks.length;
  return Buffer.concat([Buffer.from("glTF"), uint32(GLB_VERSION), uint32(fileBytes), chunks]);
}
