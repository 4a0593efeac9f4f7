// Writes protobuf, for ONNX files made in place. It runs in Node and in browsers.

export function varint(number) {
  const rest = BigInt.asUintN(64, BigInt(number));
  return rest < 128n ? [Number(rest)] : [Number(rest % 128n) + 128, ...varint(rest / 128n)];
}

/** A field: a whole number, text, or the parts of a message. */
export function field(number, value) {
  if (typeof value === "number") return [...varint(number * 8), ...varint(value)];
  const bytes = typeof value === "string" ? [...new TextEncoder().encode(value)] : value.flat();
  return [...varint(number * 8 + 2), ...varint(bytes.length), ...bytes];
}

export const floats = (values) => [...new Uint8Array(Float32Array.from(values).buffer)];

/** An ONNX input or output: float32 rows of this width. */
export function port(name, width) {
  const shape = field(2, [field(1, []), field(1, [field(1, width)])]);
  return [field(1, name), field(2, [field(1, [field(1, 1), shape])])];
}
