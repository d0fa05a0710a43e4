// What an agent has sold, in her store and from her wallet: her profit and her customers.

export { changedSalesWrites, placedSalesWrites } from "./count-sales";
