import { html, raw } from "hono/html";

export type Html = ReturnType<typeof html>;

const STYLE = `
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; --line: #8886; --accent: #0b6b62 }
  body { max-width: 44rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere }
  header a { font-weight: 600 } a { color: light-dark(var(--accent), #6fd6c9) }
  section, article { border: 1px solid var(--line); border-radius: 12px; padding: 1rem; margin: 1rem 0 }
  h1 { font-size: 1.5rem } h2, h3 { font-size: 1.1rem; margin: 0 0 .5rem } small { opacity: .75 }
  main > h2 { margin-top: 2rem } ol { margin: 0; padding-left: 1.5rem } li + li { margin-top: .75rem }
  code { font-size: 1rem; user-select: all; white-space: nowrap }
  form { display: flex; flex-wrap: wrap; gap: .5rem; align-items: end; margin: .5rem 0 }
  label { display: grid; flex: 1 1 12rem; min-width: 0 } pre { white-space: pre-wrap; font: inherit; margin: 0 }
  button, input, select, textarea { font: inherit; min-height: 44px; padding: .4rem .8rem; box-sizing: border-box;
    border: 1px solid var(--line); border-radius: 8px; max-width: 100%; min-width: 0 }
  button { background: var(--accent); color: white; border: 0; font-weight: 600; cursor: pointer }
  button.quiet { background: none; color: inherit; border: 1px solid var(--line) }
  .check, .line { flex-basis: 100% } .check { display: flex; gap: .6rem; align-items: center; min-height: 44px }
  .check input { flex: none; min-height: 0 } summary { padding: .6rem 0; cursor: pointer } details form { margin: 1rem 0 }
  table { border-collapse: collapse; width: 100% } th, td { text-align: left; padding: .3rem .5rem .3rem 0 }`;

/** The frame of every sandbox page. Values in an `html` template are escaped. */
export function page(title: string, body: Html): Html {
  return html`<!doctype html>
    <html lang="en-GH">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="icon" href="data:," />
        <title>${title} · Sandbox</title>
        <style>${raw(STYLE)}</style>
      </head>
      <body>
        <header><a href="/">Sandbox</a> <small>Nothing here is real.</small></header>
        <main><h1>${title}</h1>${body}</main>
      </body>
    </html>`;
}
