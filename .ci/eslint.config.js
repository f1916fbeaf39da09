import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "editors/", "**/node_modules/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error", "no-eval": "error" } },
  { files: ["tests/**", ".ci/**"], languageOptions: { globals: globals.node } },
  {
    files: ["src/html/scripts/**", "web/match/**"],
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
