// Ties a store's orders to its agent's earnings.

export { changedCommissionWrites, newCommissionWrites } from "./follow-sales";
