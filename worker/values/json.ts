/** Undefined when it is not JSON, which leaves the refusal to the schema that reads it. Bytes are UTF-8. */
export function parseJson(source: string | Uint8Array): unknown {
  try {
    return JSON.parse(typeof source === "string" ? source : new TextDecoder().decode(source));
  } catch {
    return undefined;
  }
}
