// The figures and notices on the admin's first page.

export { getStoppages, type Stoppages } from "./stoppages";
export { getToday, type Today } from "./today";
export { countWaitingWork, type WaitingWork } from "./waiting-work";
