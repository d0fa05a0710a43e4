import { expect, type MockInstance, vi } from "vitest";
import { type NumberCheck, supplierOf } from "#domain/fulfilment/suppliers";
import type { Shop } from "#domain/kernel";

function spyOnDataMart(shop: Shop): MockInstance<NumberCheck["check"]> {
  return vi.spyOn(supplierOf(shop, "datamart").numberCheck, "check");
}

/** The next preview gives up waiting for DataMart, whose reply comes only when the test calls `answer`. */
export function slowNumberCheck(shop: Shop, asked = spyOnDataMart(shop)) {
  const called = Promise.withResolvers<void>();
  const reply = Promise.withResolvers<{ isListed: Map<string, boolean> }>();
  asked.mockImplementationOnce(() => {
    called.resolve();
    return reply.promise;
  });
  let goingOn: Promise<void>;
  vi.spyOn(shop, "waitAtMost").mockImplementationOnce((ms, work) => {
    expect(ms).toBeLessThan(1000);
    goingOn = work;
    return called.promise;
  });
  return {
    /** Whether each number is listed. */
    answer(isListed: Record<string, boolean>): Promise<void> {
      reply.resolve({ isListed: new Map(Object.entries(isListed)) });
      return goingOn;
    },
  };
}
