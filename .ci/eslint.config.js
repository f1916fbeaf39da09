import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "**/node_modules/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error", "no-eval": "error" } },
  { files: ["tests/**", ".ci/**"], languageOptions: { globals: globals.node } },
  {
    // A page joins these into one scope, so it is tsc that checks their names.
    files: ["src/html/scripts/**"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-undef": "off",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text: build elements instead.",
        })),
      ],
    },
  },
];
