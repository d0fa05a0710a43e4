// SMS and e-mail to users.

export { guestRejectionSmsWrites, sendGuestLinkSms, sendGuestRejectionSms } from "./guest-sms";
export { decisionEncoding, purchaseSmsJob, reversalSmsJob, topUpSmsJob } from "./jobs";
export { completionSmsWrites, sendCompletionSms, sendPurchaseSms } from "./order-sms";
export { emailPort, type Mailer, type SendAnswer, type SmsGateway, smsPort } from "./ports";
export { pruneSends } from "./prune";
export { sendLinkBySms, sendsSms } from "./request-link";
export { requestReset, resetEmailJob, sendResetEmail } from "./reset-email";
export { getMessageSetup, type SmsOccasion, setSmsSettings, smsOccasions } from "./sms-settings";
export { sendReversalSms, sendTopUpSms } from "./top-up-sms";
