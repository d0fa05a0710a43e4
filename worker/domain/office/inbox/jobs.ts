import { defineJob } from "#domain/kernel/outbox/job";
import { botLane } from "#domain/messaging/telegram/jobs";
import { minuteMs } from "#values/dates";

// Each of these opens an alert, and its payload is the alert's subject.
export const lotAlertJob = defineJob("alert_lot", botLane);
export const topUpAlertJob = defineJob("alert_top_up", botLane);
export const problemAlertJob = defineJob("alert_problem", botLane);
export const incidentAlertJob = defineJob("alert_concern", botLane);
export const failureAlertJob = defineJob("alert_failure", botLane);
/** The wait lets the payer's claim, or a late message, settle it without an admin. */
export const momoAlertJob = defineJob("alert_momo", { ...botLane, afterMs: 3 * minuteMs });

/** The payload is the id of the admin whose chat is behind. */
export const showAlertsJob = defineJob("show_alerts", { lane: "telegram", isSingle: true });

export const supportReplyJob = defineJob<{ chatId: number; text: string }>("support_reply", {
  lane: "telegram",
  encode: ({ chatId, text }) => ({ subject: String(chatId), secret: text }),
  decode: ({ subject, secret }) => ({ chatId: Number(subject), text: secret }),
});
