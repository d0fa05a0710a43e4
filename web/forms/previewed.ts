import type { FormValues } from "./failure";

/** What a `Preview` sends as `previewed`: the fields that it was made from, and what they held. */
export function previewStamp(source: FormValues): string {
  // A browser sends a line break as CRLF, and gives it to scripts as LF.
  return JSON.stringify(
    Object.entries(source).map(([name, text]) => [name, text.replaceAll("\r", "").trim()]),
  );
}

/** Whether these fields still hold what the form's `Preview` was made from. An action saves only if they do. */
export function isPreviewed(values: Record<string, unknown>, names: readonly string[]): boolean {
  const typed = Object.fromEntries(names.map((name) => [name, String(values[name] ?? "")]));
  return values.previewed === previewStamp(typed);
}
