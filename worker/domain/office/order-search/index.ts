// The admin's list of all orders.

export { listAllOrders } from "./list-all-orders";
