import { Hono } from "hono";
import { mbPerGb, sizeOfOffer } from "#values/sizes";
import type { Surroundings } from "../stand-in";
import { OrderBook } from "./order-book";
import { type SupplierStandIn, supplierStandIn } from "./order-book-page";

/** It assumes the worst of an undocumented service: it buys a repeated reference again, and echoes all it is sent. */
export function supplyStandIn(around: Surroundings): SupplierStandIn {
  const book = new OrderBook(around);
  const api = new Hono().post("/:call{buy-[a-z]+}", async (c) => {
    if (!around.account.admits(c.req.header("Authorization"), "Bearer "))
      return c.json({ message: "Wrong key" }, 401);
    if (book.countCall()?.isOver) return c.json({ message: "Too many requests" }, 429);
    if (book.failsPurchases) return c.json({ message: "Something went wrong" }, 500);
    const { apiData = {} } = await c.req.json();
    const { receiver, offer, reference, network, items } = apiData;
    if (
      !receiver ||
      !offer ||
      !reference ||
      !network ||
      c.req.param("call") !== (items ? "buy-afa" : "buy-outside")
    ) {
      return c.json({ message: "A field is missing", apiData }, 400);
    }
    if (around.faults.strikes("refuse")) return c.json({ message: "Out of stock", apiData }, 400);
    const cost = book.prices.of(network, sizeOfOffer(offer) ?? mbPerGb);
    if (cost === undefined) return c.json({ message: "No such offer", apiData }, 400);
    if (cost > book.balancePesewas) return c.json({ message: "Insufficient balance" }, 400);
    book.buy({ reference, receiver, network, offer }, cost);
    return book.worded({ message: "Order received", apiData });
  });
  return supplierStandIn("Supply service", around, book, api);
}
