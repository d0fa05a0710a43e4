// How the business is doing: a period against the one before, and the agents behind it.

export type { BestAgent, QuietAgent } from "./agents";
export type { Figures } from "./figures";
export { getOverview, type Overview } from "./get-overview";
