import { z } from "@hono/zod-openapi";
import { pingDatabase } from "#domain/kernel";
import { ok } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";

export const serviceEndpoints: Endpoint[] = [
  endpoint("get", "/health", {
    summary: "200 when the database answers",
    access: "anyone",
    answer: z.object({ ok: z.literal(true) }),
    async handle({ shop }) {
      await pingDatabase(shop);
      return ok({ ok: true } as const);
    },
  }),
];
