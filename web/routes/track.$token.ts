import { trackingRoute } from "../guest/tracking/tracking.server";

export const loader = trackingRoute.loader;
export const action = trackingRoute.action;
