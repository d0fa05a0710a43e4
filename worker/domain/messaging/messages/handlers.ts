import type { JobHandlers } from "#domain/kernel/outbox/run-jobs";
import { completionSms, purchaseSms } from "./order-sms";
import { pacedSms } from "./pace-sms";
import { sendResetEmail } from "./reset-email";
import { sendReversalSms } from "./reversal-sms";
import { topUpSms } from "./top-up-sms";

export const messageHandlers: JobHandlers = {
  sms_purchase: pacedSms(purchaseSms),
  sms_completion: pacedSms(completionSms),
  sms_top_up: pacedSms(topUpSms),
  sms_top_up_reversed: sendReversalSms,
  email_reset: sendResetEmail,
};
