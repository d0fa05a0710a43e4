// One day's money, account by account, and whatever about it does not match.

export { type DayClose, getDayClose } from "./close-day";
export type { Mismatch } from "./mismatches";
export type { MomoDay } from "./momo-day";
export type { PaystackDay } from "./paystack-day";
export type { SupplierDay } from "./supplier-day";
