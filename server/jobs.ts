import type { JobHandlers } from "#domain/outbox/run-jobs";
import { jobHandlers } from "#domain/work/handlers";

export const allJobHandlers: JobHandlers = jobHandlers;
