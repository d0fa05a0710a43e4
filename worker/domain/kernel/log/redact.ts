export interface LoggedError {
  name: string;
  message: string;
  stack?: string[];
  causes?: LoggedError[];
}

/** Longer text is cut off, which also bounds the work of the patterns below. */
const maxLength = 1000;
const maxFrames = 10;
const maxDepth = 3;

const redactions: [RegExp, string][] = [
  // Drizzle quotes the statement and then every value bound to it.
  [/Failed query:.*/s, "Failed query"],
  // D1, JSON.parse and outside services put the offending value in quotes, which it may itself contain.
  [/(?<!\w)["'`].*/s, "[quoted]"],
  [/\b[a-z]+:\/\/\S+/gi, "[address]"],
  [/\S+@\S+/g, "[email]"],
  // Long enough for a key or token. Names from code and SQL are spared by having no digit or capital.
  [/(?=[\w-]*[\dA-Z])[\w-]{20,}/g, "[token]"],
  [/\d(?:[ -]?\d){6,}/g, "[number]"],
];

/** Removes whatever looks like data from the text: secrets, contact details and anything quoted. */
export function redact(text: string): string {
  return redactions.reduce(
    (rest, [pattern, replacement]) => rest.replace(pattern, replacement),
    text.slice(0, maxLength),
  );
}

/** Takes only the name, message, frames and causes: other properties may hold a whole request. */
export function describeError(error: unknown, depth = 0): LoggedError {
  if (!(error instanceof Error)) {
    return { name: typeof error, message: typeof error === "string" ? redact(error) : "" };
  }
  const inner: unknown[] = error instanceof AggregateError ? error.errors : error.cause ? [error.cause] : [];
  const causes = depth < maxDepth ? inner.map((cause) => describeError(cause, depth + 1)) : [];
  // A stack begins with the message, which may have lines that look like frames.
  const stack = (error.stack ?? "").replace(error.message, "").match(/(?<=^ +at ).+:\d+:\d+\)?$/gm) ?? [];
  return {
    name: error.name,
    message: redact(error.message),
    stack: stack.slice(0, maxFrames),
    ...(causes.length > 0 && { causes }),
  };
}
