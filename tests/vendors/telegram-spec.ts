interface Field {
  name: string;
  types: string[];
  required: boolean;
}

/** The Bot API's reference as data. It is not OpenAPI, and holds no length limits. */
export interface TelegramSpec {
  methods: Record<string, { fields?: Field[] }>;
  types: Record<string, { fields?: Field[]; subtypes?: string[] }>;
}

declare module "vitest" {
  interface ProvidedContext {
    /** Null unless `VENDOR_SPECS_DIR` is set. */
    telegramSpec: TelegramSpec | null;
  }
}

const SCALARS: Record<string, (value: unknown) => boolean> = {
  String: (value) => typeof value === "string",
  Boolean: (value) => typeof value === "boolean",
  Integer: Number.isSafeInteger,
  Float: Number.isFinite,
};

/** Each way in which a call departs from the spec. Calls to other services and downloads have none. */
export function telegramMisfits(spec: TelegramSpec, { url, body }: { url: string; body: string }): string[] {
  const method = url.match(/\/bot\d+:[\w-]+\/(\w+)$/)?.[1];
  if (!method) return [];
  if (!spec.methods[method]) return [`${method} is unknown`];
  return checkFields(spec, spec.methods[method].fields ?? [], JSON.parse(body || "{}"), method);
}

function checkFields(spec: TelegramSpec, fields: Field[], given: object, path: string): string[] {
  const missing = fields.filter(({ name, required }) => required && !(name in given));
  return [
    ...missing.map(({ name }) => `${path}.${name} is missing`),
    ...Object.entries(given).flatMap(([name, value]) => {
      const field = fields.find((known) => known.name === name);
      return field ? checkAny(spec, field.types, value, `${path}.${name}`) : [`${path}.${name} is unknown`];
    }),
  ];
}

function checkAny(spec: TelegramSpec, types: string[], value: unknown, path: string): string[] {
  const tries = types.map((type) => check(spec, type, value, path));
  return tries.some((misfits) => misfits.length === 0) ? [] : tries.flat();
}

function check(spec: TelegramSpec, type: string, value: unknown, path: string): string[] {
  const wrongType = [`${path} is not ${type}`];
  if (SCALARS[type]) return SCALARS[type](value) ? [] : wrongType;
  const itemType = type.match(/^Array of (.+)/)?.[1];
  if (itemType)
    return Array.isArray(value) ? value.flatMap((item) => check(spec, itemType, item, path)) : wrongType;
  if (typeof value !== "object" || value === null) return wrongType;
  const { fields = [], subtypes } = spec.types[type] ?? {};
  return subtypes ? checkAny(spec, subtypes, value, path) : checkFields(spec, fields, value, path);
}
