// How long each network's deliveries are taking, worked out from the shop's own recent orders.

export {
  type DeliveryNotice,
  deliveryStates,
  type NetworkNotice,
  networkNotice,
  orderNotices,
  type WaitNotice,
  waitNotices,
} from "./notices";
export { type DeliveryOutlook, getDeliveryOutlook } from "./outlook";
export { deliveryTimesNews, sweepDeliveryTimes } from "./sweep";
