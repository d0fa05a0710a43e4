// Who may hear of which change, on an open page or socket.

export { adminTopicNews, afterNews, type Listener, listenerOf, maySee } from "./audience";
export { type PageChange, type PageMessage, pageMessage } from "./page-message";
export { specialPricesToTell } from "./special-prices";
export { topicsOf, topicsOfTables } from "./topics";
