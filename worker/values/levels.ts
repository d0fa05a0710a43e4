export const levels = ["Customer", "Agent", "SuperAgent", "Admin"] as const;
export type Level = (typeof levels)[number];

export const levelLabels: Record<Level, string> = {
  Customer: "Customer",
  Agent: "Agent",
  SuperAgent: "Super Agent",
  Admin: "Admin",
};

export const userStatuses = ["Active", "Banned"] as const;
export type UserStatus = (typeof userStatuses)[number];
