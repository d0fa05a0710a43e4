// Imports run one way: server → {web, bot, api, objects, providers} → domain → values.
const DOORS = "web|bot|worker/api";
const MIDDLE = `${DOORS}|worker/objects|worker/providers`;
const DEPLOYED = "^(server|web|bot|worker)/";

/** The domain's areas, lowest first. Each imports only those on the rows above its own. */
const AREAS = [["kernel"], ["people"], ["money"], ["selling"], ["fulfilment", "messaging"], ["office"]];
/** The folder of a feature. The kernel counts as one. */
const FEATURE = "^worker/domain/(kernel|[^/]+/[^/]+)/";
const INDEX = `${FEATURE}index\\.ts$`;

const rules = [
  ...AREAS.flatMap((row, height) =>
    row.map((area) => ({
      name: `${area}-imports-only-lower-areas`,
      comment: "To tell a higher area, raise an event and subscribe to it in registry.ts.",
      from: { path: `^worker/domain/${area}/` },
      to: {
        path: "^worker/domain/",
        pathNot: `^worker/domain/(${[area, ...AREAS.slice(0, height).flat()].join("|")})/`,
      },
    })),
  ),
  {
    name: "features-keep-their-insides",
    comment: "A feature's index.ts says what it offers.",
    from: { path: FEATURE, pathNot: "^worker/domain/office/" },
    to: { path: FEATURE, pathNot: ["^worker/domain/$1/", INDEX] },
  },
  {
    name: "the-office-sees-only-tables",
    comment: "The one exception: the office's read models join the tables of any feature.",
    from: { path: "^worker/domain/(office/[^/]+)/" },
    to: { path: FEATURE, pathNot: ["^worker/domain/$1/", INDEX, "/tables\\.ts$"] },
  },
  {
    name: "callers-use-what-is-offered",
    from: { path: `^(${MIDDLE}|server|cli)/|^worker/domain/registry` },
    to: { path: FEATURE, pathNot: INDEX },
  },
  {
    name: "no-feature-imports-its-own-index",
    comment: "That would be a cycle, and the order in which files load would begin to matter.",
    from: { path: FEATURE },
    to: { path: "^worker/domain/$1/index\\.ts$" },
  },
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
    name: "admin-screens-stay-in-the-admin",
    comment: "Their classes are not in the buyers' stylesheet.",
    from: { path: "^web/", pathNot: "^web/(admin/|routes/admin)" },
    to: { path: "^web/admin/" },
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
    from: { path: "^worker/domain/[^/]+/[^/]+$", pathNot: "^worker/domain/kernel/" },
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
