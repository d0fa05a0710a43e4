// Whether a number is new to MTN's list of receivers, which can hold its bundle up for days.

export { checkNumbers, type NumberReport } from "./check-numbers";
export { addNumberCheck, quoteWithNumberCheck } from "./previews";
export { pruneNumberChecks } from "./prune";
export {
  getLotNewNumberWait,
  getOrderNewNumberWait,
  type NewNumberWait,
  newNumberWaitOf,
  wasNewNumber,
} from "./waiting-orders";
