import { createHash } from "node:crypto";
import { html, raw } from "hono/html";
import type { ApiDocument } from "../document";
import { type Field, fieldTable, type Html, prose, type Schema, shape } from "./fields";
import { styles } from "./styles";

type Content = { content?: Record<string, { schema?: Schema }> };

interface Operation {
  operationId: string;
  tags: string[];
  summary: string;
  description?: string;
  parameters?: (Field & { in: string })[];
  requestBody?: Content & { description?: string };
  responses: Record<string, Content>;
}

type Call = Operation & { method: string; path: string };

const parameterHeadings = { query: "Query", header: "Headers" };

const stylesHash = createHash("sha256").update(styles).digest("base64");

/** The page's content security policy. It has no script or form, and its stylesheet is allowed by hash. */
export const referencePolicy = `default-src 'none'; style-src 'sha256-${stylesHash}'; img-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'`;

/** The OpenAPI document as one page with no script. */
export function referencePage({ info, paths = {}, components }: ApiDocument): Html {
  const calls = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods as Record<string, Operation>).map(
      ([method, operation]): Call => ({ ...operation, method: method.toUpperCase(), path }),
    ),
  );
  const groups = [...new Set(calls.flatMap(({ tags }) => tags))].map((tag) => ({
    tag,
    members: calls.filter(({ tags }) => tags.includes(tag)),
  }));
  const shapes = Object.entries((components?.schemas ?? {}) as Record<string, Schema>);
  return html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <link rel="icon" href="/favicon.svg" type="image/svg+xml">
  <title>${info.title}</title>
  <style>${raw(styles)}</style>
</head>
<body><main>
  <h1>${info.title}</h1>
  <p>Every path starts with <code>/api</code>. Programs can read this page as <a href="/api/openapi.json">OpenAPI 3.1</a>.</p>
  ${paragraphs(info.description)}
  <h2>Calls</h2>
  <nav aria-label="Calls">${groups.map(({ tag, members }) => contents(tag, members))}</nav>
  ${groups.map(({ tag, members }) => html`<h2>${tag}</h2>${members.map(callArticle)}`)}
  <h2>Shapes</h2>
  ${shapes.map(([name, schema]) => html`<article id="shape-${name}"><h3>${name}</h3>${shape(schema)}</article>`)}
</main></body>
</html>`;
}

function contents(tag: string, calls: Call[]): Html {
  const links = calls.map(
    ({ operationId, method, path }) =>
      html`<li><a href="#${operationId}"><code>${method} ${path}</code></a></li>`,
  );
  return html`<section><h3>${tag}</h3><ul>${links}</ul></section>`;
}

function callArticle(call: Call): Html {
  const parameters = Object.entries(parameterHeadings).map(([place, heading]) => {
    const fields = call.parameters?.filter((parameter) => parameter.in === place) ?? [];
    return fields.length > 0 && html`<h4>${heading}</h4>${fieldTable(fields)}`;
  });
  const upload = call.requestBody?.description;
  return html`<article id="${call.operationId}">
    <h3><code><b>${call.method}</b> ${call.path}</code></h3>
    <p>${prose(call.summary)}.</p>
    ${paragraphs(call.description)}
    ${parameters}
    ${upload ? html`<h4>Body</h4>${paragraphs(upload)}` : section("Body", call.requestBody)}
    ${section("Answer", call.responses[200])}
    ${section("Messages", call.responses[101])}
    ${section("When refused", call.responses["4XX"])}
  </article>`;
}

function section(heading: string, { content = {} }: Content = {}): Html[] {
  return Object.values(content).map(({ schema = {} }) => html`<h4>${heading}</h4>${shape(schema)}`);
}

function paragraphs(text = ""): Html[] {
  return text.split("\n\n").map((paragraph) => html`<p>${prose(paragraph)}</p>`);
}
