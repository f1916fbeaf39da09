import js from "@eslint/js";

export default [
  { ignores: ["dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
];
