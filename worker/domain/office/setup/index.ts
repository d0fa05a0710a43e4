// The dashboard's list that leads a new shop to its first delivered order.

export { getSetup, hideSetup, type Setup } from "./get-setup";
export { routeToSuppliers } from "./propose-routes";
export { isSettingUp, setupList } from "./state";
export type { SetupStep } from "./steps";
