// Run by Node. It writes built/: the typesetter, the font's rarer ranges, and MathJax's licence.

import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const RANGES = "node_modules/@mathjax/mathjax-newcm-font/mjs/svg/dynamic";

buildSync({
  entryPoints: ["typesetter.js"],
  outfile: "built/typesetter.js",
  bundle: true,
  minify: true,
  format: "iife",
});
mkdirSync("built/ranges");
for (const name of readdirSync(RANGES).filter((name) => name.endsWith(".js"))) {
  // The typesetter hands a range what it would import.
  const source = readFileSync(`${RANGES}/${name}`, "utf8").replace(/^import .*$/gm, "");
  writeFileSync(`built/ranges/${name}`, source);
}
copyFileSync("node_modules/@mathjax/src/LICENSE", "built/LICENSE");
