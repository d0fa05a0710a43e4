// SMS and e-mail to users.

export { costlyCharacters, smsParts, toLongGsm } from "./gsm";
export { guestRejectionSmsWrites, sendGuestLinkSms, sendGuestRejectionSms } from "./guest-sms";
export { decisionEncoding, purchaseSmsJob, reversalSmsJob, topUpSmsJob } from "./jobs";
export { completionSmsWrites, sendCompletionSms, sendPurchaseSms } from "./order-sms";
export { emailPort, isAboutAccount, type Mailer, type SendAnswer, type SmsGateway, smsPort } from "./ports";
export { pruneSends } from "./prune";
export { sendLinkBySms, sendsSms } from "./request-link";
export {
  codeChannels,
  requestResetCode,
  resetCodeChat,
  resetCodeChatJob,
  resetCodeRequested,
  sendResetCodeSms,
} from "./reset-code";
export { requestReset, resetEmailJob, sendResetEmail } from "./reset-email";
export { smsPrice, smsPriceWrites } from "./sms-price";
export { getMessageSetup, type SmsOccasion, setSmsSettings, smsOccasions } from "./sms-settings";
export { smsSentOn, transmitSms } from "./sms-totals";
export { sendReversalSms, sendTopUpSms } from "./top-up-sms";
export {
  countWelcomes,
  sendWelcomeSms,
  sendWelcomeTexts,
  toWelcomes,
  type Welcomes,
  welcomeReads,
} from "./welcome-sms";
