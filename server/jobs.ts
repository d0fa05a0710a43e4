import type { JobHandlers } from "#domain/outbox/run-jobs";
import { jobHandlers } from "#domain/work/handlers";
import { botJobHandlers } from "../bot/jobs";

export const allJobHandlers: JobHandlers = { ...jobHandlers, ...botJobHandlers };
