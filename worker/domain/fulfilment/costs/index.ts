// What suppliers sell and charge, set against the shop's own bundles, costs and prices.

export { type ChargeReview, type CostChange, readChargeReviews } from "./charge-review";
export { chargeWrites } from "./record-charge";
export { reviewCharges, reviewChargesWrites } from "./report-charges";
export { dismissCharges, updateCosts } from "./settle-charges";
export { getSupplierPrices, type PriceRow, type SupplierPrices } from "./supplier-prices";
export { getRouteRanges, type RouteRange } from "./what-is-sold";
