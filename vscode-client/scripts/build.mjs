// Compiles the extension and its side view into dist/.
import { build } from "esbuild";

const shared = { bundle: true, minify: true, target: "es2022", logLevel: "warning" };
await build({
  ...shared,
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  platform: "node",
  external: ["vscode"],
});
await build({ ...shared, entryPoints: ["src/view/main.ts"], outfile: "dist/view.js" });
