import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

// Paths are from the repository's root, where .ci/web runs this.
export default [
  { ignores: ["target/", "editors/", "**/node_modules/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error", "no-eval": "error" } },
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["web/**/*.ts"] })),
  { files: ["tests/**", "web/*.js"], languageOptions: { globals: globals.node } },
  // These run in Node.js, and hand functions to the browser.
  { files: ["web/tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["src/html/scripts/**", "web/match/**", "web/playground/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text: build elements instead.",
        })),
      ],
    },
  },
  {
    // src/html/bundle.rs joins these modules, and knows only the plainest imports and exports.
    files: ["web/match/**"],
    ignores: ["web/match/index.js", "web/match/types.js"],
    rules: {
      "no-restricted-syntax": [
        "error",
        ...[
          "ImportDefaultSpecifier, ImportNamespaceSpecifier, ImportExpression, ImportDeclaration[specifiers.length=0]",
          "ExportDefaultDeclaration, ExportAllDeclaration, ExportSpecifier",
          "ExportNamedDeclaration > VariableDeclaration[kind!=const]",
        ].map((selector) => ({ selector, message: "Use `import { name }`, and `export` before a declaration." })),
      ],
    },
  },
];
