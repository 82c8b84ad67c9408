// Usage: driver.js FILE [RESULT_FILE | --ojkit-serve]. With FILE alone it only checks the syntax.
// With --ojkit-serve it is a warm worker; process/unix/warm.rs has the protocol.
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

/**
 * Makes the context for one case. It has JavaScript's own globals, and a console. Node's others,
 * such as `process`, the timers and `require`, could change this worker or outlast the case. Touching
 * one ends the worker, and the case then gets a fresh Node.
 * @param {string[]} nodeGlobals
 */
function newContext(nodeGlobals) {
  const globals = { console: new console.Console({ stdout: process.stdout, stderr: process.stderr }) };
  const context = vm.createContext(globals);
  for (const name of nodeGlobals) {
    // An implicit global of the solution's may have such a name.
    const set = (/** @type {unknown} */ value) => Object.defineProperty(globals, name, { value, writable: true });
    Object.defineProperty(globals, name, { get: giveUp, set, configurable: true });
  }
  return context;
}

/** @returns {never} */
function giveUp() {
  process.exit(1);
}

/**
 * Reads so many bytes from the harness, and exits if it has hung up.
 * @param {number} length
 */
function receive(length) {
  const bytes = Buffer.alloc(length);
  for (let filled = 0, more; filled < length; filled += more) {
    more = fs.readSync(0, bytes, filled, length - filled, null);
    if (more === 0) process.exit(0);
  }
  return bytes;
}

/**
 * Writes numbers to the harness, in 8 bytes each.
 * @param {number[]} numbers
 */
function send(...numbers) {
  fs.writeSync(0, new BigUint64Array(numbers.map(BigInt)));
}

async function serve() {
  /** @type {string[]} */
  const inEveryContext = vm.runInNewContext("Object.getOwnPropertyNames(globalThis)");
  const nodeGlobals = Object.getOwnPropertyNames(globalThis).filter((name) => !inEveryContext.includes(name));
  send(0);
  for (;;) {
    const [input, , output] = receive(Number(receive(8).readBigUInt64LE())).toString().split("\0");
    send(0);
    let status = 0;
    try {
      const context = newContext(nodeGlobals);
      call(input, output, () => load(giveUp, context), context);
    } catch (error) {
      console.error(error);
      status = 1;
    }
    await new Promise(setImmediate); // the solution's promises settle, and a rejected one ends Node
    send(status << 8, 0, 0);
  }
}

if (resultPath === "--ojkit-serve") {
  serve();
} else if (process.env.OJKIT_MODULE) {
  callModule(process.env.OJKIT_MODULE, resultPath);
} else if (resultPath !== undefined) {
  call(0, resultPath, () => load(require("module").createRequire(path)));
} else {
  try {
    compile(source);
  } catch (error) {
    console.error(String(/** @type {SyntaxError} */ (error).stack).split("\n    at ")[0]);
    process.exitCode = 1;
  }
}
