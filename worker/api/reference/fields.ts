import { html } from "hono/html";

export type Html = ReturnType<typeof html>;

/** As much of JSON Schema as the reference shows. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  format?: string;
  description?: string;
  enum?: unknown[];
  default?: unknown;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
}

export interface Field {
  name: string;
  schema: Schema;
  required?: boolean;
}

/** Renders a schema as a table of its fields, or by its name when it has one. */
export function shape(schema: Schema): Html {
  if (schema.allOf) return html`${schema.allOf.map(shape)}`;
  if (schema.items?.properties) return html`<p>A list of:</p>${shape(schema.items)}`;
  return schema.properties ? fieldTable(fieldsOf(schema)) : html`<p>${typeName(schema)}</p>`;
}

export function fieldTable(fields: Field[]): Html {
  const rows = fields.map(({ name, schema, required }) => {
    const byDefault = schema.default ? ` Default: \`${schema.default}\`.` : "";
    return html`<div><dt><code>${name}</code>${!required && html` <small>optional</small>`}</dt>
      <dd><i>${typeName(schema)}</i> ${prose((schema.description ?? "") + byDefault)}</dd></div>`;
  });
  return html`<dl>${rows}</dl>`;
}

/** Renders text whose only markup is `code` in backticks. */
export function prose(text: string): Html {
  return html`${text.split("`").map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}`;
}

function fieldsOf({ properties = {}, required = [] }: Schema, prefix = ""): Field[] {
  return Object.entries(properties).flatMap(([name, schema]) => [
    { name: prefix + name, schema, required: required.includes(name) },
    ...fieldsOf(schema.items ?? schema, `${prefix}${name}${schema.items ? "[]" : ""}.`),
  ]);
}

function typeName(schema: Schema): Html {
  const name = schema.$ref?.split("/").at(-1);
  if (name) return html`<a href="#shape-${name}">${name}</a>`;
  if (schema.items) return html`list of ${typeName(schema.items)}`;
  if (schema.enum) return html`${schema.enum.map((value) => JSON.stringify(value)).join(" | ")}`;
  const parts = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  const joint = schema.allOf ? " and " : " or ";
  if (parts) return html`${parts.map((part, index) => html`${index > 0 && joint}${typeName(part)}`)}`;
  return html`${schema.format ?? [schema.type ?? "any"].flat().join(" or ")}`;
}
