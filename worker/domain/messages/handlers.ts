import type { JobHandlers } from "../outbox/run-jobs";
import { sendCompletionSms, sendPurchaseSms } from "./order-sms";
import { sendResetEmail } from "./reset-email";
import { sendTopUpSms } from "./top-up-sms";

export const messageHandlers: JobHandlers = {
  sms_purchase: sendPurchaseSms,
  sms_completion: sendCompletionSms,
  sms_top_up: sendTopUpSms,
  email_reset: sendResetEmail,
};
