import type { Quote } from "#domain/messaging/announcements";

export const PATH = "/admin/announcements";

export const DRAFT_FIELDS = ["audience", "text", "sms", "smsPrice"] as const;

/** The answer to Preview: what was typed, and what it comes to. */
export interface Previewed {
  draft: Record<(typeof DRAFT_FIELDS)[number], string>;
  quote: Quote & { smsCredit: number | null };
}
