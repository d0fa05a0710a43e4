/** `accounts` is the catalog and the four sign-ins; `history` adds some weeks of trade. */
export type DemoSize = "accounts" | "history";

export const DEMO_PASSWORD = "demo-password";

export const DEMO_ACCOUNTS = [
  { label: "Admin", level: "Admin", username: "demo-admin", phone: "0240000000" },
  { label: "Customer", level: "Customer", username: "demo-customer", phone: "0240000001" },
  { label: "Agent", level: "Agent", username: "demo-agent", phone: "0240000002" },
  { label: "Super Agent", level: "SuperAgent", username: "demo-super-agent", phone: "0240000003" },
] as const;

/** Only the `history` demo has this one. */
export const DEMO_STAFF = {
  label: "Staff",
  level: "Admin",
  username: "demo-staff",
  phone: "0240000004",
} as const;

/** The Agent's, in the `history` demo. The Super Agent has none, so that a newcomer can open one. */
export const DEMO_STORE = { name: "Sunrise Data Corner", slug: "sunrise-data-corner" } as const;

/** Above Telegram's 52 bits, so that with a real token no real person's chat is a demo account's. */
export function demoChatId(phone: string): number {
  return 2 ** 52 + Number(phone);
}
