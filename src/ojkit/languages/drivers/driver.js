// Usage: driver.js FILE [RESULT_FILE]. Without RESULT_FILE it only checks the syntax.
"use strict";
const fs = require("fs");
const [path, resultPath] = process.argv.slice(2);
const { parse, stringify } = JSON;

// Compiled apart from this file, so the solution is not strict and may have implicit globals.
const source = fs.readFileSync(path, "utf8").replace(/^\uFEFF/, "").replace(/^#!/, "//");
const compile = (/** @type {string} */ text) =>
  require("vm").compileFunction(text, ["require", "module", "exports"], { filename: path });

/** An integer that no Number can hold becomes a BigInt. @param {string} line */
function argument(line) {
  if (!/\d{16}/.test(line)) return parse(line);
  const isInexact = (/** @type {string} */ word) => /^-?\d+$/.test(word) && BigInt(word) !== BigInt(Number(word));
  const marked = line.replace(/"(?:[^"\\]+|\\.)*"|[-+.\deE]+/g, (word) => (isInexact(word) ? `{"big":"${word}"}` : word));
  return parse(marked, (_, value) => (value.big && typeof value === "object" ? BigInt(value.big) : value));
}

/** @param {unknown} value @returns {string} */
function json(value, depth = 0) {
  if (depth > 64) return "[]"; // too deep to be read, or an array that holds itself
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `[${Array.from(value, (item) => json(item, depth + 1)).join()}]`;
  }
  if (value === undefined || value === null) return "null";
  if (typeof value === "string") return stringify(value);
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) return String(BigInt(value));
  if (typeof value === "object" || typeof value === "function") {
    return stringify({ object: require("util").inspect(value, { breakLength: Infinity }) });
  }
  return String(value);
}

if (resultPath === undefined) {
  try {
    compile(source);
  } catch (error) {
    console.error(error.stack.split("\n    at ")[0]);
    process.exitCode = 1;
  }
} else {
  const micros = () => Number(process.hrtime.bigint() / 1000n);
  const started = micros();
  const args = fs.readFileSync(0, "utf8").split("\n").slice(0, -1).map(argument);
  const called = micros();
  const own = { exports: {} };
  const load = compile(`${source}\n;return solution`);
  const result = load(require("module").createRequire(path), own, own.exports)(...args);
  const returned = micros();
  fs.writeFileSync(resultPath, `${json(result)}\n`);
  fs.appendFileSync(resultPath, `${called - started + micros() - returned}\n`);
}
