import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "prefer-const": "error" } },
  { files: ["public/**"], languageOptions: { globals: globals.browser } },
  { files: ["public/offline.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tests/**", "*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
