import type { JobHandler } from "#domain/kernel/outbox";
import { jobHandlers } from "#domain/registry";
import { botJobHandlers } from "../bot/jobs";

export const allJobHandlers: JobHandler[] = [...jobHandlers, ...botJobHandlers];
