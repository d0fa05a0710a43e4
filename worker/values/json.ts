/** Returns undefined for invalid JSON, which the caller's schema then refuses. Bytes are read as UTF-8. */
export function parseJson(source: string | Uint8Array): unknown {
  try {
    return JSON.parse(typeof source === "string" ? source : new TextDecoder().decode(source));
  } catch {
    return undefined;
  }
}
