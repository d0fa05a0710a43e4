import { readFileSync } from "node:fs";
import { type Schema, Validator } from "@cfworker/json-schema";
import { parse } from "yaml";

interface Operation {
  parameters?: { in: string; name: string; required?: boolean; schema: Schema }[];
  requestBody?: { content: Record<string, { schema: Schema }> };
}

export interface OpenApi {
  servers: { url: string }[];
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

/** HTTP's own, which no description lists as parameters. */
const commonHeaders = ["authorization", "content-type", "user-agent"];

export function readOpenApi(path: string): OpenApi {
  const text = readFileSync(path, "utf8");
  return path.endsWith(".json") ? JSON.parse(text) : parse(text);
}

/** Each way in which a request departs from the description of an API that takes a bearer token. */
export async function misfits(spec: OpenApi, request: Request): Promise<string[]> {
  const url = new URL(request.url);
  if (!spec.servers.some((server) => server.url === url.origin)) return [`unknown server ${url.origin}`];
  const { template = "", values = {} } = findPath(spec, url.pathname) ?? {};
  const found = spec.paths[template]?.[request.method.toLowerCase()];
  if (!found) return [`unknown call ${request.method} ${url.pathname}`];

  const operation = resolve(spec, { parameters: found.parameters, requestBody: found.requestBody });
  const headers = [...request.headers].filter(([name]) => !commonHeaders.includes(name));
  return [
    ...(/^Bearer \S+$/.test(request.headers.get("Authorization") ?? "") ? [] : ["no bearer token"]),
    ...parameterMisfits(operation, "path", values),
    ...parameterMisfits(operation, "query", Object.fromEntries(url.searchParams)),
    ...parameterMisfits(operation, "header", Object.fromEntries(headers)),
    ...bodyMisfits(operation, request.headers.get("Content-Type") ?? "", await request.text()),
  ];
}

function findPath(spec: OpenApi, path: string): { template: string; values: object } | undefined {
  for (const template of path in spec.paths ? [path] : Object.keys(spec.paths)) {
    const match = new RegExp(`^${template.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`).exec(path);
    if (match) return { template, values: { ...match.groups } };
  }
  return undefined;
}

/** Inlines references, and closes each object that lists its fields: a vendor would ignore a misspelt one. */
function resolve(spec: OpenApi, operation: Operation): Operation {
  function visit(node: unknown, isPart: boolean): unknown {
    if (Array.isArray(node)) return node.map((item) => visit(item, isPart));
    if (typeof node !== "object" || node === null) return node;
    if ("$ref" in node) {
      const names = String(node.$ref).split("/").slice(1);
      return visit(
        names.reduce<object>((parent, name) => Reflect.get(parent, name), spec),
        isPart,
      );
    }
    const copy = Object.fromEntries(
      Object.entries(node).map(([key, value]) => [key, visit(value, key === "allOf")]),
    );
    return !isPart && (copy.properties || copy.allOf) ? { unevaluatedProperties: false, ...copy } : copy;
  }
  return visit(operation, false) as Operation;
}

function parameterMisfits({ parameters = [] }: Operation, place: string, values: object): string[] {
  const here = parameters
    .filter((parameter) => parameter.in === place)
    .map((one) => (place === "header" ? { ...one, name: one.name.toLowerCase() } : one));
  // A parameter travels as text, so digits are read as the integer that its schema asks for.
  const typed = Object.entries(values).map(([name, value]) => {
    const isInteger = here.find((one) => one.name === name)?.schema.type === "integer" && /^\d+$/.test(value);
    return [name, isInteger ? Number(value) : value];
  });
  return check(place, Object.fromEntries(typed), {
    properties: Object.fromEntries(here.map(({ name, schema }) => [name, schema])),
    required: here.filter(({ required }) => required).map(({ name }) => name),
    additionalProperties: false,
  });
}

function bodyMisfits({ requestBody }: Operation, type: string, text: string): string[] {
  if (!requestBody) return text === "" ? [] : ["a body where none is taken"];
  const schema = requestBody.content[type]?.schema;
  return schema ? check("body", JSON.parse(text), schema) : [`unknown content type "${type}"`];
}

function check(place: string, value: unknown, schema: Schema): string[] {
  const { errors } = new Validator(schema, "2020-12", false).validate(value);
  return errors.map(({ error }) => `${place}: ${error}`);
}
