import { buyingRoute } from "../guest/buying/buying.server";

export const loader = buyingRoute.loader;
export const action = buyingRoute.action;
