export { buildIfStale as default } from "../../cli/checkout/build-if-stale";
