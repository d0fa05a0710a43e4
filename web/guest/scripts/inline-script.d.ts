/** A script's minified text. `inlineScripts` in vite.config.ts builds it. */
declare module "*?inline-script" {
  const text: string;
  export default text;
}
