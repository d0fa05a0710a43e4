import { z } from "@hono/zod-openapi";
import { maxNoteLength, noteKinds, type Problem, problemStatuses } from "#domain/selling/problems";

export const problemHeading = {
  reference: z.string().describe("The order's."),
  status: z.enum(problemStatuses),
};

export const problemJson = z
  .object({
    ...problemHeading,
    notes: z
      .array(z.object({ kind: z.enum(noteKinds), message: z.string(), createdAt: z.string() }))
      .describe("Oldest first. `reported` and `added` are the buyer's, and the rest the shop's."),
  })
  .openapi("Problem");

export const messageField = z.string().describe(`At most ${maxNoteLength} characters.`);

export function toProblemJson({ orderReference, status, notes }: Problem): z.input<typeof problemJson> {
  return {
    reference: orderReference,
    status,
    notes: notes.map(({ kind, text, createdAt }) => ({
      kind,
      message: text,
      createdAt: new Date(createdAt).toISOString(),
    })),
  };
}
