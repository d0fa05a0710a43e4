import { messageHandlers } from "../messages/handlers";
import type { JobHandlers } from "../outbox/run-jobs";

/** What runs each kind of job. */
export const jobHandlers: JobHandlers = {
  ...messageHandlers,
};
