import { type Level, levels } from "./levels";

/** A few paragraphs, which is seven SMS at most in plain letters. */
export const maxAnnouncementLength = 1000;

/** Enough to show the causes. */
export const maxFailuresShown = 50;

/** Whom an announcement can be for. The keys are stored, so never rename one. */
export const audiences = {
  everyone: { label: "Everyone", levels },
  customers: { label: "Customers", levels: ["Customer"] },
  agents: { label: "Agents", levels: ["Agent"] },
  superAgents: { label: "Super Agents", levels: ["SuperAgent"] },
  resellers: { label: "Agents and Super Agents", levels: ["Agent", "SuperAgent"] },
  admins: { label: "Admins and staff", levels: ["Admin"] },
} as const satisfies Record<string, { label: string; levels: readonly Level[] }>;

export type Audience = keyof typeof audiences;
export const audienceNames = Object.keys(audiences) as Audience[];

/** `plain` replaces or drops the characters that make an SMS dearer, and `exact` keeps them. */
export const smsChoices = ["none", "plain", "exact"] as const;
export type SmsChoice = (typeof smsChoices)[number];

/** The ways by which an announcement leaves the shop. */
export const channelLabels = { chat: "Telegram", sms: "SMS" } as const;
export type Channel = keyof typeof channelLabels;
