import type { Shop } from "../shop";
import type { ServiceDescription } from "./description";

/** An outside service as the shop holds it. It has an adapter once it is connected. */
export type Service<Adapter = unknown> = ServiceDescription & { adapter: Adapter | undefined };

/** A typed token for one kind of service. The feature that needs that kind defines it, beside its interface. */
export interface Port<Adapter = unknown> {
  services(shop: Shop): Service<Adapter>[];
  /** The connected adapter, for a kind of which the shop has one. */
  of(shop: Shop): Adapter | undefined;
}

export function definePort<Adapter>(): Port<Adapter> {
  const port: Port<Adapter> = {
    services: (shop) => shop.services.filter((service): service is Service<Adapter> => service.port === port),
    of: (shop) => port.services(shop).find(({ adapter }) => adapter)?.adapter,
  };
  return port;
}
