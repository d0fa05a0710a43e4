import type { Shop } from "../shop";
import type { ServiceDescription } from "./description";
import type { KeyInUse } from "./key-id";

/** An outside service as the shop holds it. It has an adapter and a key once it is connected. */
export type Service<Adapter = unknown> = ServiceDescription & {
  adapter: Adapter | undefined;
  keyInUse: KeyInUse | undefined;
};

/** A typed token for one kind of service. The feature that needs that kind defines it, beside its interface. */
export interface Port<Adapter = unknown> {
  services(shop: Shop): Service<Adapter>[];
  /** The connected adapter, for a kind of which the shop has one. */
  of(shop: Shop): Adapter | undefined;
  /** The key behind that adapter, or behind the service with this name. */
  keyOf(shop: Shop, name?: string): KeyInUse | undefined;
}

/** A further port of a service, and the part of the service's adapter that serves it. */
export interface OfferedPort<Whole> {
  port: Port;
  partOf(adapter: Whole): unknown;
}

export function definePort<Adapter>(): Port<Adapter> {
  const port: Port<Adapter> = {
    services: (shop) =>
      shop.services.flatMap(byPort).filter((service): service is Service<Adapter> => service.port === port),
    of: (shop) => port.services(shop).find(({ adapter }) => adapter)?.adapter,
    keyOf: (shop, name) =>
      port.services(shop).find((service) => service.adapter && service.name === (name ?? service.name))
        ?.keyInUse,
  };
  return port;
}

export function offerPort<Whole, Part>(
  port: Port<Part>,
  partOf: (adapter: Whole) => NoInfer<Part>,
): OfferedPort<Whole> {
  return { port, partOf };
}

/** The service once for each of its ports, with the adapter for that port. */
export function byPort(service: Service): Service[] {
  const { adapter, otherPorts = [] } = service;
  const others = otherPorts.map(({ port, partOf }) => ({
    ...service,
    port,
    adapter: adapter && partOf(adapter),
  }));
  return [service, ...others];
}
