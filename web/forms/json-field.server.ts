import { z } from "zod";
import { refuseLargeJson } from "#values/body-limits";
import { parseJson } from "#values/json";

/** A field that holds JSON. Pipe it into the schema of its content. */
export const jsonField = z.string().transform((text, { addIssue }) => {
  const tooLarge = refuseLargeJson(text);
  if (!tooLarge) return parseJson(text);
  addIssue(tooLarge.message);
  return z.NEVER;
});
