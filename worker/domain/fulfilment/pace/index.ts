// When each call to a supplier is made, and which runner makes it.

export { Dispatcher } from "./dispatcher";
export { LocalLanes, laneSlots } from "./lanes";
export { getPaceLimits, type PaceLimits, setPaceLimits } from "./owners-limits";
export { Pacer, type PacerStatus } from "./pacer";
export type { EndedTurn, Turn } from "./turn";
