// Bundles the extension, and gathers the licences of the packages that go into the bundle.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["src/extension.js"],
  outfile: "dist/extension.cjs",
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});

const inputs = Object.keys(metafile.inputs);
const packages = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
const licences = ["../..", ...packages].flatMap((folder) => {
  const owner = folder === "../.." ? "rhaid" : folder.split("node_modules/").at(-1);
  const names = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
  return names.map((name) => `${owner}\n\n${readFileSync(`${folder}/${name}`, "utf8")}`);
});
writeFileSync("dist/LICENSES.txt", licences.join("\n\n----------\n\n"));
