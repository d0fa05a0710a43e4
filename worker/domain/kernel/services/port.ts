import type { Shop } from "#domain/kernel/shop";

/** An outside service that the shop can use, whether or not it is connected. */
export interface Service<Adapter = unknown> {
  /** It is stored, as a supplier's name and as the lane of the service's jobs, and so never changes. */
  name: string;
  label: string;
  port: Port<Adapter>;
  webhook: Webhook | undefined;
  /** The name of the setting that connects it. */
  enabledBy: string;
  /** Undefined until it is connected. */
  adapter: Adapter | undefined;
}

/** A call from a service to the shop. Its adapter checks and reads it. */
export interface Webhook {
  path: `/webhooks/${string}`;
  /** For the API reference. */
  summary: string;
  /** What `deploy` calls the address, if the owner has to paste it somewhere. */
  pasteAs?: string;
}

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
