// What an agent has sold, in her store and from her wallet: her profit and her customers.

export type { Customer } from "./best-customers";
export { changedSalesWrites, placedSalesWrites } from "./count-sales";
export type { ByChannel, Figures } from "./figures";
export { byChannel } from "./figures";
export { getOwnSales, getSalesToday, type OwnSales, salesOnDay } from "./own-sales";
export { listStoreSales, type StoreSale, storeSalesWhere, toStoreSale } from "./store-sales";
