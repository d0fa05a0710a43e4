import { z } from "@hono/zod-openapi";
import { maxNoteLength, noteKinds, type Problem, problemStatuses } from "#domain/selling/problems";
import { problemCauses } from "#values/problem-causes";
import { optional } from "../input";

export const problemHeading = {
  reference: z.string().describe("The order's."),
  status: z.enum(problemStatuses),
};

export const causeJson = z.enum(problemCauses).optional().describe("The usual cause that the buyer chose.");

export const problemJson = z
  .object({
    ...problemHeading,
    notes: z
      .array(
        z.object({ kind: z.enum(noteKinds), message: z.string(), cause: causeJson, createdAt: z.string() }),
      )
      .describe("Oldest first. `reported` and `added` are the buyer's, and the rest the shop's."),
  })
  .openapi("Problem");

export const messageField = z.string().describe(`At most ${maxNoteLength} characters.`);

export const reportBody = z.object({
  message: optional(messageField).describe("Needed unless `cause` is given and is not `other`."),
  cause: optional(z.enum(problemCauses)),
});

export function toProblemJson({ orderReference, status, notes }: Problem): z.input<typeof problemJson> {
  return {
    reference: orderReference,
    status,
    notes: notes.map(({ kind, text, cause, createdAt }) => ({
      kind,
      message: text,
      cause: cause ?? undefined,
      createdAt: new Date(createdAt).toISOString(),
    })),
  };
}
