import js from "@eslint/js";
import typescript from "typescript-eslint";

// The type checker finds undefined names, and knows the browser's and Node's.
export default [{ ignores: ["dist", "src/engine"] }, js.configs.recommended, ...typescript.configs.recommended, { rules: { "no-undef": "off" } }];
