import type { Services } from "#domain/core/shop";
import type { Fetch } from "../worker/providers/http";
import type { Settings } from "./env";

/** An adapter for each outside service whose key is set. */
export function connectServices(_settings: Settings, _fetch: Fetch): Services {
  return {};
}
