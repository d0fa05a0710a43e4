import { messageHandlers } from "../messages/handlers";
import type { JobHandlers } from "../outbox/run-jobs";
import { checkPaymentJob, confirmPaymentJob } from "../payments/sweep-payments";

/** What runs each kind of job. */
export const jobHandlers: JobHandlers = {
  ...messageHandlers,
  check_payment: checkPaymentJob,
  confirm_payment: confirmPaymentJob,
};
