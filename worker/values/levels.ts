export const levels = ["Customer", "Agent", "SuperAgent", "Admin"] as const;
export type Level = (typeof levels)[number];

export const levelLabels: Record<Level, string> = {
  Customer: "Customer",
  Agent: "Agent",
  SuperAgent: "Super Agent",
  Admin: "Admin",
};

/** The level of this name, in any case, with or without the space. "SAg" is short for Super Agent. */
export function levelNamed(typed: string): Level | undefined {
  const name = typed.replace(/\s/g, "").toLowerCase();
  return name === "sag" ? "SuperAgent" : levels.find((level) => level.toLowerCase() === name);
}

export const userStatuses = ["Active", "Banned"] as const;
export type UserStatus = (typeof userStatuses)[number];

export function userStatusNamed(typed: string): UserStatus | undefined {
  return userStatuses.find((status) => status.toLowerCase() === typed.trim().toLowerCase());
}

export const staffLabel = "Staff (orders only)";

export function levelLabel(user: { level: Level; isOrdersOnly: boolean; mayViewPayments?: boolean }): string {
  if (!user.isOrdersOnly) return levelLabels[user.level];
  return user.mayViewPayments ? "Staff (orders and payments)" : staffLabel;
}

/** Whether the level resells, and so may have a store and selling prices. */
export function isAgentLevel(level: Level): boolean {
  return level === "Agent" || level === "SuperAgent";
}

/** What a list of users can be narrowed to. The last two are Active or Banned as well. */
export const userStatusFilters = [...userStatuses, "In debt", "Frozen"] as const;
export type UserStatusFilter = (typeof userStatusFilters)[number];
