// Imports run one way: server → {web, bot, api, objects, providers} → domain → values.
const DOORS = "web|bot|worker/api";
const MIDDLE = `${DOORS}|worker/objects|worker/providers`;
const DEPLOYED = "^(server|web|bot|worker)/";

const rules = [
  {
    name: "values-stand-alone",
    comment: "Values run in the browser too, so they know no other layer, database or runtime.",
    from: { path: "^worker/values/" },
    to: {
      path: `^(${MIDDLE}|worker/domain)/|node_modules/(drizzle-orm|hono|grammy|zod)/|^cloudflare:`,
    },
  },
  {
    name: "values-need-no-node",
    from: { path: "^worker/values/" },
    to: { dependencyTypes: ["core"] },
  },
  {
    name: "domain-knows-only-values",
    comment: "The domain declares the ports that it needs, and server/ supplies them.",
    from: { path: "^worker/domain/" },
    to: { path: `^(${MIDDLE})/` },
  },
  {
    name: "middle-layers-stay-apart",
    comment: "What two of them share belongs in the domain or in values.",
    from: { path: `^(${MIDDLE})/` },
    to: { path: `^(${MIDDLE})/`, pathNot: "^$1/" },
  },
  {
    name: "nothing-imports-server",
    from: { path: "^(web|bot|worker)/" },
    to: { path: "^server/" },
  },
  {
    name: "doors-hold-no-sql",
    comment: "A door calls a domain function, which decides permission and price.",
    from: { path: `^(${DOORS})/` },
    to: { path: "node_modules/drizzle-orm/" },
  },
  {
    name: "local-code-is-never-deployed",
    from: { path: DEPLOYED },
    to: { path: "^(sandbox|cli|bin|tests)/" },
  },
  {
    name: "no-circular-files",
    from: {},
    to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
  },
  {
    name: "no-circular-features",
    comment: "Orders knows wallet, so wallet knows nothing of orders.",
    scope: "folder",
    from: { path: "^worker/domain/[^/]+$" },
    to: { circular: true },
  },
  {
    name: "every-import-resolves",
    comment: "The other rules cannot see an import that does not resolve.",
    from: {},
    to: { couldNotResolve: true, pathNot: "^(cloudflare|virtual):" },
  },
];

module.exports = {
  forbidden: rules.map((rule) => ({ severity: "error", ...rule })),
  options: {
    exclude: "\\.test\\.tsx?$|^(build|dist|test-results|\\.[^/]+)/",
    doNotFollow: "node_modules",
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default", "types"],
    },
  },
};
