import { z } from "@hono/zod-openapi";
import { getListedStore, listStores } from "#domain/office/stores";
import {
  getOwnStore,
  getStorefront,
  getStoreRules,
  restoreStore,
  saveStore,
  setStoreRules,
  suspendStore,
} from "#domain/selling/stores";
import { assert } from "#values/assert";
import { mapOk } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import {
  listedStoreJson,
  ownStoreJson,
  storefrontJson,
  storeInput,
  storeSettingsJson,
  toListedStoreJson,
  toOwnStoreJson,
  toStorefrontJson,
  toStoreSettingsJson,
} from "../json/store";
import { listAnswer, listQuery, pageRequest } from "../lists";

export const storeEndpoints: Endpoint[] = [
  endpoint("get", "/store", {
    summary: "The store of the Agent or Super Agent who asks",
    access: "user",
    answer: ownStoreJson,
    async handle({ shop, user }) {
      const own = await getOwnStore(shop, user);
      return own.ok ? toOwnStoreJson(own.value) : own;
    },
  }),
  endpoint("put", "/store", {
    summary: "Open or change an Agent's or Super Agent's store; a field that is left out stays as it is",
    access: "user",
    refusesKeys: true,
    body: storeInput,
    answer: ownStoreJson,
    async handle({ shop, user, body: { logo, open, ...edit } }) {
      const saved = await saveStore(shop, user, { ...edit, logo: logo === null ? "" : logo, isOpen: open });
      return saved.ok ? toOwnStoreJson(saved.value) : saved;
    },
  }),
  endpoint("get", "/store/{slug}", {
    summary: "A store and its prices, as a guest sees them",
    access: "anyone",
    answer: storefrontJson,
    handle: async ({ shop, param }) =>
      mapOk(await getStorefront(shop, param("slug")), ({ store, products }) => {
        assert(store, "a link leads to an agent's store");
        return toStorefrontJson(store, products);
      }),
  }),
  endpoint("get", "/admin/stores", {
    summary: "Every store with its sales, newest first",
    access: "admin",
    query: listQuery,
    answer: z.array(listedStoreJson),
    handle: async ({ c, shop, user, query }) =>
      listAnswer(c, await listStores(shop, user, pageRequest(query)), toListedStoreJson),
  }),
  endpoint("put", "/admin/stores/{id}/suspend", {
    summary: "Stop a store's sales and freeze its agent's earnings",
    access: "admin",
    body: z.object({ reason: z.string().describe("The agent sees it.") }),
    answer: listedStoreJson,
    async handle({ shop, user, param, body }) {
      const saved = await suspendStore(shop, user, param("id"), body.reason);
      return saved.ok ? mapOk(await getListedStore(shop, user, saved.value.id), toListedStoreJson) : saved;
    },
  }),
  endpoint("put", "/admin/stores/{id}/restore", {
    summary: "Lift a store's suspension",
    access: "admin",
    answer: listedStoreJson,
    async handle({ shop, user, param }) {
      const saved = await restoreStore(shop, user, param("id"));
      return saved.ok ? mapOk(await getListedStore(shop, user, saved.value.id), toListedStoreJson) : saved;
    },
  }),
  endpoint("get", "/admin/store-settings", {
    summary: "The settings of guests, stores and earnings",
    access: "admin",
    answer: storeSettingsJson,
    handle: async ({ shop, user }) => mapOk(await getStoreRules(shop, user), toStoreSettingsJson),
  }),
  endpoint("put", "/admin/store-settings", {
    summary: "Change any of the settings of guests, stores and earnings",
    access: "admin",
    body: storeSettingsJson.partial(),
    answer: storeSettingsJson,
    handle: async ({ shop, user, body }) => mapOk(await setStoreRules(shop, user, body), toStoreSettingsJson),
  }),
];
