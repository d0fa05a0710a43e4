import { z } from "@hono/zod-openapi";
import { refuseLargeJson } from "#values/body-limits";
import { parseJson } from "#values/json";
import { invalid, ok, type Result, refuse } from "#values/result";

/** The domain checks the range and the decimals, so that every door gives the same answer. */
export const cedis = z.number().describe("Cedis, with at most two decimals.");

/** A field that may be left out or sent as null. */
export function optional<T extends z.ZodType>(schema: T): z.ZodType<z.output<T> | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

export const expectedFee = optional(cedis).describe(
  "The card fee expected. If it is not the fee, no payment is started.",
);

/** Reads JSON whatever the Content-Type says. No body at all counts as `{}`. */
export function parseBody<T>(schema: z.ZodType<T>, text: string): Result<T> {
  const tooLarge = refuseLargeJson(text);
  if (tooLarge) return tooLarge;
  const json = parseJson(text.trim() || "{}");
  return json === undefined
    ? refuse("invalid_input", "The body is not valid JSON.")
    : parseInput(schema, json);
}

export function parseInput<T>(schema: z.ZodType<T>, input: unknown): Result<T> {
  const parsed = schema.safeParse(input, {
    error: (issue) => (issue.input === undefined ? "this is required" : undefined),
  });
  if (parsed.success) return ok(parsed.data);
  const [issue] = parsed.error.issues;
  const field = issue?.path.join(".") || "body";
  return invalid(field, `${field}: ${issue?.message}`);
}
