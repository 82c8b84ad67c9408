// Usage: driver.js FILE [RESULT_FILE]. With FILE alone it only checks the syntax.
// OJKIT_MODULE names an ES module to call in place of FILE.
"use strict";
const fs = require("fs");
const vm = require("vm");
const [path, resultPath] = process.argv.slice(2);
const { stringify } = JSON;
const { isArray } = Array;

/**
 * What the solution gets as `require`.
 * @typedef {(name: string) => unknown} Require
 * @typedef {(...args: unknown[]) => unknown} Solution
 */

// Compiled apart from this file, so the solution is not strict and may have implicit globals.
const source = fs.readFileSync(path, "utf8").replace(/^\uFEFF/, "").replace(/^#!/, "//");

/**
 * Compiles a text as the body of a CommonJS module.
 * @param {string} text
 * @param {import("vm").Context} [parsingContext]
 */
function compile(text, parsingContext) {
  return vm.compileFunction(text, ["require", "module", "exports"], { filename: path, parsingContext });
}

/**
 * Reads one argument. An integer that no Number can hold becomes a BigInt.
 * @param {string} line
 * @param {JSON["parse"]} parse
 * @returns {unknown}
 */
function argument(line, parse) {
  if (!/\d{16}/.test(line)) return parse(line);
  const isInexact = (/** @type {string} */ word) =>
    /^-?\d+$/.test(word) && (word.length > 300 || BigInt(word) !== BigInt(Number(word)));
  const marked = line.replace(/"(?:[^"\\]+|\\.)*"|[-+.\deE]+/g, (word) => (isInexact(word) ? `{"big":"${word}"}` : word));
  return parse(marked, (_, value) => (value.big && typeof value === "object" ? BigInt(value.big) : value));
}

/**
 * A result as JSON. Uses no method of Array.prototype, which the solution may have changed.
 * @param {unknown} value
 * @returns {string}
 */
function json(value, depth = 0) {
  if (depth > 64) return "[]"; // too deep to be read, or an array that holds itself
  if (isArray(value) || ArrayBuffer.isView(value)) {
    const array = /** @type {ArrayLike<unknown>} */ (value);
    let items = "";
    for (let at = 0; at < array.length; at++) items += (at > 0 ? "," : "") + json(array[at], depth + 1);
    return `[${items}]`;
  }
  if (value === undefined || value === null) return "null";
  if (typeof value === "string") return stringify(value);
  if (typeof value === "number" && Number.isInteger(value) && !Number.isSafeInteger(value)) {
    return String(BigInt(value));
  }
  if (typeof value === "object" || typeof value === "function") {
    return stringify({ object: require("util").inspect(value, { breakLength: Infinity }) });
  }
  return String(value);
}

/**
 * Runs the file as a CommonJS module, and gives its solution.
 * @param {Require} ownRequire
 * @param {import("vm").Context} [context]
 * @returns {Solution}
 */
function load(ownRequire, context) {
  const own = context ? vm.runInContext("({ exports: {} })", context) : { exports: {} };
  return compile(`${source}\n;return solution`, context)(ownRequire, own, own.exports);
}

/**
 * Imports an ES module, and calls its solution.
 * @param {string} file
 * @param {string} output
 */
async function callModule(file, output) {
  const exported = await import(require("url").pathToFileURL(file).href);
  const solution = exported.ojkitSolution || exported.solution || exported.default;
  if (!solution) throw new Error("a module that imports a file of yours must export its solution");
  call(0, output, () => solution);
}

/**
 * Calls the solution on the arguments in `input`, and writes the result to `output`.
 * @param {number | string} input A file or its descriptor.
 * @param {string} output
 * @param {() => Solution} loadSolution
 * @param {import("vm").Context} [context] The arguments are made in it, so that `instanceof Array` holds.
 */
function call(input, output, loadSolution, context) {
  const micros = () => Number(process.hrtime.bigint() / 1000n);
  const started = micros();
  /** @type {JSON} */
  const { parse } = context ? vm.runInContext("JSON", context) : JSON;
  const args = fs.readFileSync(input, "utf8").split("\n").slice(0, -1).map((line) => argument(line, parse));
  const called = micros();
  const result = loadSolution()(...args);
  const returned = micros();
  const file = fs.openSync(output, "w");
  fs.writeSync(file, `${json(result)}\n`);
  fs.writeSync(file, `${called - started + micros() - returned}\n`);
  fs.closeSync(file);
}

function checkSyntax() {
  try {
    compile(source);
  } catch (error) {
    console.error(String(/** @type {SyntaxError} */ (error).stack).split("\n    at ")[0]);
    process.exitCode = 1;
  }
}

if (require.main !== module) {
  module.exports = { call, compile, load, source };
} else if (process.env.OJKIT_MODULE) {
  callModule(process.env.OJKIT_MODULE, resultPath);
} else if (resultPath !== undefined) {
  call(0, resultPath, () => load(require("module").createRequire(path)));
} else {
  checkSyntax();
}
