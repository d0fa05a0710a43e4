/** A schema or any other part of an OpenAPI document. */
type Part = ReturnType<typeof JSON.parse>;
type Way = "request" | "response";

const lowerBounds = ["minimum", "exclusiveMinimum", "minLength", "minItems"];
const upperBounds = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"];

/** What a program written against `released` would find broken in `current`. Additions are not breaks. */
export function apiBreaks(released: Part, current: Part): string[] {
  return Object.entries(released.paths).flatMap(([path, calls]) =>
    Object.entries(calls).flatMap(([method, call]) =>
      callBreaks(`${method.toUpperCase()} ${path}`, call, current.paths[path]?.[method]),
    ),
  );

  function* eachCallBreak(at: string, was: Part, is: Part): Generator<string> {
    const ways = ({ security }: Part) =>
      (security?.length ? security : [{}]).map((way) => `${Object.keys(way)}`);
    if (!ways(is).includes("")) {
      for (const way of ways(was))
        if (!ways(is).includes(way)) yield `${at}: no longer open to ${way || "all"}`;
    }
    yield* schemaBreaks(`${at} parameters`, parametersOf(was), parametersOf(is), "request");
    if (is.requestBody?.required && !was.requestBody?.required) yield `${at} body: newly required`;
    yield* contentBreaks(`${at} body`, was.requestBody, is.requestBody, "request");
    for (const [status, reply] of Object.entries(was.responses)) {
      const now = is.responses[status];
      if (!now) yield `${at} ${status}: removed`;
      else yield* contentBreaks(`${at} ${status}`, reply, now, "response");
    }
  }

  function callBreaks(at: string, was: Part, is: Part | undefined): string[] {
    return is ? [...eachCallBreak(at, was, is)] : [`${at}: removed`];
  }

  function* contentBreaks(
    at: string,
    was: Part | undefined,
    is: Part | undefined,
    way: Way,
  ): Generator<string> {
    for (const name of Object.keys(was?.headers ?? {}))
      if (!is?.headers?.[name]) yield `${at} ${name}: removed`;
    for (const [type, { schema }] of Object.entries(was?.content ?? {})) {
      if (!is?.content?.[type]) yield `${at} ${type}: removed`;
      else yield* schemaBreaks(at, schema ?? {}, is.content[type].schema ?? {}, way);
    }
  }

  /** Each shape that was possible must still be. A reply may not take a type that it never had. */
  function* schemaBreaks(at: string, was: Part, is: Part, way: Way): Generator<string> {
    const [before, after] = [shapesOf(released, was), shapesOf(current, is)];
    const fits = (wide: Part, narrow: Part) =>
      !wide.type || wide.type === narrow.type || (wide.type === "number" && narrow.type === "integer");
    for (const shape of before) {
      const tries = after
        .filter((other) => (way === "request" ? fits(other, shape) : fits(shape, other)))
        .map((other) => [...shapeBreaks(at, shape, other, way)]);
      yield* tries.sort((a, b) => a.length - b.length)[0] ?? [`${at}: no longer ${shape.type ?? "anything"}`];
    }
    if (way === "request") return;
    for (const shape of after)
      if (!before.some((old) => fits(old, shape))) yield `${at}: may now be ${shape.type}`;
  }

  function* shapeBreaks(at: string, was: Part, is: Part, way: Way): Generator<string> {
    for (const value of was.enum ?? [])
      if (is.enum?.includes(value) === false) yield `${at}: ${value} removed`;
    for (const [name, field] of Object.entries(was.properties ?? {})) {
      if (!is.properties?.[name]) yield `${at}.${name}: removed`;
      else if (way === "response" && was.required?.includes(name) && !is.required?.includes(name))
        yield `${at}.${name}: no longer always there`;
      else yield* schemaBreaks(`${at}.${name}`, field, is.properties[name], way);
    }
    for (const inner of ["items", "additionalProperties"]) {
      if (typeof was[inner] === "object") yield* schemaBreaks(`${at}[]`, was[inner], is[inner] || {}, way);
    }
    if (way === "response") return;
    for (const name of is.required ?? [])
      if (!was.required?.includes(name)) yield `${at}.${name}: newly required`;
    const tightened = [
      ...lowerBounds.filter((bound) => is[bound] > (was[bound] ?? Number.NEGATIVE_INFINITY)),
      ...upperBounds.filter((bound) => is[bound] < (was[bound] ?? Number.POSITIVE_INFINITY)),
      ...["enum", "pattern"].filter((rule) => is[rule] && !was[rule]),
    ];
    for (const rule of tightened) yield `${at}: tighter ${rule}`;
  }
}

function parametersOf({ parameters = [] }: Part): Part {
  const nameOf = (parameter: Part): string => `${parameter.in}.${parameter.name}`;
  return {
    type: "object",
    properties: Object.fromEntries(
      parameters.map((parameter) => [nameOf(parameter), parameter.schema ?? {}]),
    ),
    required: parameters.filter(({ required }) => required).map(nameOf),
  };
}

/** The alternatives that a schema allows, each with one type and no reference at its top. */
function shapesOf(document: Part, schema: Part): Part[] {
  if (schema.$ref) return shapesOf(document, document.components.schemas[schema.$ref.split("/").at(-1)]);
  const choices = schema.anyOf ?? schema.oneOf;
  // An answer that only staff with a grant get cannot reach a program that was written before there were grants.
  if (schema["x-needs-grant"]) return [];
  if (choices) return choices.flatMap((choice) => shapesOf(document, choice));
  if (schema.allOf) {
    const merge = (a: Part, b: Part): Part => ({
      ...b,
      ...a,
      properties: { ...a.properties, ...b.properties },
      required: [...(a.required ?? []), ...(b.required ?? [])],
    });
    return schema.allOf
      .map((part) => shapesOf(document, part))
      .reduce((sofar, shapes) => sofar.flatMap((a) => shapes.map((b) => merge(a, b))));
  }
  const values = "const" in schema ? { enum: [schema.const] } : {};
  return [schema.type].flat().map((type) => ({ ...schema, ...values, type }));
}
