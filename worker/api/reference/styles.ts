/** The reference is served outside Remix, so it carries its own few rules, in the shop's colours. */
export const styles = `
:root { color-scheme: light dark; --page: #f4f6f7; --surface: #fff; --line: #e0e6e8; --ink: #111f24; --muted: #55656c; --accent: #0a6a63 }
@media (prefers-color-scheme: dark) {
  :root { --page: #0b1215; --surface: #141e22; --line: #27353b; --ink: #e9f0f2; --muted: #9aacb3; --accent: #52d1c1 }
}
body { margin: 0 auto; padding: 1rem; max-width: 56rem; background: var(--page); color: var(--ink); font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
a, b { color: var(--accent) }
code { font: 0.9em ui-monospace, Menlo, Consolas, monospace }
h2 { margin-top: 2.5rem }
h3 { margin: 0; font-size: 1.1rem }
h4 { margin: 1rem 0 0.25rem; font-size: 0.8rem; text-transform: uppercase; letter-spacing: 0.04em }
h4, small, i { color: var(--muted); font-style: normal }
p, dl, dd { margin: 0.4rem 0 }
nav { columns: 16rem }
nav section { break-inside: avoid }
nav ul { margin: 0; padding: 0; list-style: none }
nav a { display: block; padding: 0.2rem 0; text-decoration: none }
article { margin: 1rem 0; padding: 1rem; border: 1px solid var(--line); border-radius: 1rem; background: var(--surface) }
dl div { padding: 0.35rem 0; border-top: 1px solid var(--line) }
dd { margin: 0; font-size: 0.9rem }
dd i { margin-right: 0.5rem }
@media (min-width: 40rem) { dl div { display: grid; grid-template-columns: 17rem 1fr; gap: 1rem; align-items: baseline } }
`;
