import type { Sandbox } from "../../sandbox/sandbox";

/** Most tests follow an order step by step, so DataMart delivers on a later tick and states no rate limit. */
export function quietenSuppliers({ datamart }: Sandbox): void {
  datamart.completesAtOnce = false;
  datamart.callsAMinute = undefined;
}
