import type { JobHandlers } from "#domain/kernel/outbox/run-jobs";
import { jobHandlers } from "#domain/registry";
import { botJobHandlers } from "../bot/jobs";

export const allJobHandlers: JobHandlers = { ...jobHandlers, ...botJobHandlers };
