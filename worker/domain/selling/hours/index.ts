// When the shop and each network are open.

export {
  type Closure,
  closureAt,
  getClosure,
  hoursWarnings,
  type OpeningHours,
  openingHours,
  refusalOf,
  refuseIfClosed,
  usualShift,
} from "./closure";
export { getOpeningHours, hoursChanged, setClosedNow, setOpeningHours } from "./edit-hours";
