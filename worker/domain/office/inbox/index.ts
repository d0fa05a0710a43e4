// What needs an admin: incidents, their remedies, and the alerts that copy them to Telegram.

export * from "./alerts/act-on-alert";
export { kindsFor } from "./alerts/kinds";
export {
  alertHandlers,
  failureAlertWrites,
  incidentAlertJob,
  lotAlertJob,
  momoAlertJob,
  payoutAlertJob,
  problemAlertJob,
  pruneAlerts,
  recoveryAlertJob,
  topUpAlertJob,
} from "./alerts/open-alerts";
export type { Alert } from "./alerts/read-alerts";
export { type BotOverview, chooseAlerts, getBotOverview } from "./alerts/recipients";
export {
  refreshAlerts,
  refreshLotAlerts,
  refreshMomoAlerts,
  refreshPayoutAlert,
  refreshProblemAlert,
  refreshRefundedProblemAlerts,
  refreshTopUpAlerts,
  showAlertsJob,
} from "./alerts/redraw";
export { showAlerts } from "./alerts/show-alerts";
export { applyRemedy } from "./apply-remedy";
export { type IncidentGroup, incidentKindsFor, type ListedIncident, listIncidents } from "./list-incidents";
export { answerSupport, awaitsSupport, supportReplyJob, writeToSupport } from "./support";
