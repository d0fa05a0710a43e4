// The admin's list of all orders.

export { listAllOrders, supplierChoices } from "./list-all-orders";
export { ofAttempt, ofForeignReference } from "./supplier-reference";
