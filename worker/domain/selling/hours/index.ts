// When the shop and each network are open.

export * from "./closure";
export { getOpeningHours, hoursChanged, setClosedNow, setOpeningHours } from "./edit-hours";
