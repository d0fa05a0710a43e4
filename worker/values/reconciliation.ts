import { formatDateTime } from "./dates";

export const reconcilePath = "/admin/reconcile";

/** Follows the word "since". Zero stands for data in which no money had ever moved. */
export function describeSince(since: number): string {
  return since === 0 ? "the shop opened" : formatDateTime(since);
}
