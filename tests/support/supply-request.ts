import type { SupplyRequest } from "#domain/fulfilment/suppliers";

export const bundle: SupplyRequest = {
  reference: "ABCD2345-1",
  network: "MTN",
  offer: "2GB",
  sizeMb: 2000,
  receiver: "0240000001",
};
