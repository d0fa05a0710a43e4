import { takeSupplierWebhook } from "#domain/fulfilment/delivery/take-webhook";
import type { Webhook } from "../webhook";

export const supplierWebhooks: Webhook[] = [
  {
    name: "datamart",
    summary: "DataMart reports on an order, signed in X-DataMart-Signature",
    handle: (shop, call) => takeSupplierWebhook(shop, "datamart", call),
  },
  {
    name: "hubnet",
    summary: "Hubnet prompts a look-up, at the secret address that it was given with the order",
    handle: (shop, call) => takeSupplierWebhook(shop, "hubnet", call),
  },
];
