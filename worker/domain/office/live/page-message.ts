import type { Shop } from "#domain/kernel";
import { countWaitingWork, type WaitingWork } from "#domain/office/dashboard";
import type { Topic } from "#values/live";
import type { Listener } from "./audience";

export interface PageChange {
  topics: Topic[];
  /** True when changes are frequent, so that the page should refetch less often. */
  isStream: boolean;
}

/** The only message that the shop's own pages get. It holds no records: a page refetches what it shows. */
export interface PageMessage {
  event: "changed";
  data: PageChange & {
    /** For the admin area's navigation, so that its counts stay current on a page that does not refetch. */
    work?: WaitingWork;
  };
}

export async function pageMessage(shop: Shop, listener: Listener, change: PageChange): Promise<PageMessage> {
  const work = listener.area === "admin" ? await countWaitingWork(shop, listener) : undefined;
  return { event: "changed", data: { ...change, ...(work?.ok && { work: work.value }) } };
}
