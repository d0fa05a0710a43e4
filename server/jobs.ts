import type { JobHandler } from "#domain/kernel";
import { jobHandlers } from "#domain/registry";
import { botJobHandlers } from "../bot/jobs";

export const allJobHandlers: JobHandler[] = [...jobHandlers, ...botJobHandlers];
