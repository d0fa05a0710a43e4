// The owner's list of agents' stores, with what each has sold.

export { getListedStore, type ListedStore, listStores } from "./list-stores";
