"""Usage: driver.py check|stdin|function ROLE FILE COPY [ARGUMENT...]

Runs COPY, which goes by the name of the user's FILE in messages. A solution or a reference takes
itself to lie in the folder in which it runs, as on a judge.

Imports next to nothing, because it starts once per case. A generator's stdin holds its plan for
steering.py. With --ojkit-serve as its only argument it is a fork server; see process/unix/warm.rs.
"""
from __future__ import annotations

import _thread
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from threading import ExceptHookArgs
    from types import CodeType, ModuleType, TracebackType

# What a server imports ahead of its forks, if the file or one beside it could be using them.
COMMON = "bisect collections copy decimal fractions functools heapq itertools math random re string typing"
FRAMES_SHOWN = 20
ADVICE = """The recursion limit is %d, as it would be on a judge. If the recursion does end, raise it:
import sys; sys.setrecursionlimit(10**6)"""
# python.rs looks for its first words. See python/cpython#112215.
FIXED_DEPTH = (
    "Python 3.12 and 3.13 end a recursion through @cache or other C code after at most 3,300 calls, whatever the "
    "recursion limit. Keep the results in a dict, or name Python 3.14 or your judge's version in PYTHON."
)


def load(path: str, copy: str) -> CodeType:
    with open(copy, "rb") as file:
        data = file.read()
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError:
        text = data.decode("cp949", "replace")
    return compile(text.lstrip("\ufeff"), path, "exec", dont_inherit=True)


def report(kind: type[BaseException], error: BaseException, frames: TracebackType | None) -> None:
    """Prints the end of a traceback, without the driver's own frames."""
    chain = []
    while frames:
        if frames.tb_frame.f_globals is not globals():
            chain.append(frames)
        frames = frames.tb_next
    frames = chain[-FRAMES_SHOWN:][0] if chain else None
    sys.__excepthook__(kind, error.with_traceback(frames), frames)
    if kind is RecursionError:
        is_below_the_limit = len(chain) < sys.getrecursionlimit() - 50
        if is_below_the_limit and (3, 12) <= sys.version_info < (3, 14):
            print(FIXED_DEPTH, file=sys.stderr)
        elif sys.getrecursionlimit() < 10**6:
            print(ADVICE % (sys.getrecursionlimit() // 10 * 10), file=sys.stderr)
        leave(1)  # freeing a million frames in good order takes seconds


def report_in_thread(failure: ExceptHookArgs) -> None:
    if failure.exc_value is not None and not issubclass(failure.exc_type, SystemExit):
        report(failure.exc_type, failure.exc_value, failure.exc_traceback)


def leave(status: int) -> None:
    for stream in sys.stdout, sys.stderr, sys.__stdout__:
        try:
            if stream is not None:
                stream.flush()
        except (AttributeError, ValueError):
            pass  # the solution has closed or replaced it
    os._exit(status)


def plain(value: object) -> object:
    """What stands in JSON for a value that it has no form for."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__float__") and not isinstance(value, complex):
        whole = int(value)  # type: ignore[call-overload]  # Decimal and Fraction have one too
        return whole if value == whole else float(value)
    return {type(value).__name__: repr(value)}


def call(code: CodeType, module: ModuleType, result_path: str) -> None:
    """Runs the file as `module`, calls its solution, and writes the result."""
    started = time.perf_counter()
    import json

    # Python refuses to convert very long integers. That holds for the solution, but not for us.
    limit_digits = getattr(sys, "set_int_max_str_digits", lambda _: None)
    usual_digits = getattr(sys, "get_int_max_str_digits", lambda: 0)()
    limit_digits(0)
    arguments = [json.loads(line) for line in sys.stdin.buffer]
    limit_digits(usual_digits)
    passing = time.perf_counter() - started
    exec(code, vars(module))
    result = vars(module)["solution"](*arguments)
    started = time.perf_counter()
    limit_digits(0)
    try:
        text = json.dumps(result, default=plain, separators=(",", ":"))
    except (TypeError, ValueError):
        text = json.dumps({type(result).__name__: "has no form in JSON"})
    with open(result_path, "w") as file:
        print(text, file=file)
        print(int((passing + time.perf_counter() - started) * 1e6), file=file)


def run(mode: str, role: str, code: CodeType, words: list[str]) -> None:
    folder, name = os.path.split(code.co_filename)
    path = os.path.join(os.getcwd() if role in ("solution", "reference") else folder, name)
    module = type(sys)("__main__" if mode == "stdin" else "solution")
    module.__file__ = path
    # The solution takes the driver's place; this reference keeps the driver's globals alive.
    sys.modules["ojkit_driver"] = sys.modules["__main__"]
    sys.modules[module.__name__] = module
    # A solution gets back the frames that the driver takes.
    sys.setrecursionlimit(sys.getrecursionlimit() + 4 if role == "solution" else 1 << 20)
    if role == "generator":
        __import__("ojkit_steering").steer()
    sys.path[:] = [*sys.path[1:], folder]  # a heapq.py of the user's must not hide the standard one
    sys.argv = [path, *words] if mode == "stdin" else [path]
    if mode == "function":
        call(code, module, words[-1])
    else:
        exec(code, vars(module))


def freeze() -> None:
    """Hides all present objects from the collector, which in a child would copy their pages."""
    import gc

    getattr(gc, "freeze", gc.collect)()


def reopen(descriptor: int, path: str, mode: int) -> None:
    """Points a descriptor at a file or a named pipe, without waiting for the pipe's other end."""
    file = os.open(path, mode | os.O_NONBLOCK)
    os.set_blocking(file, True)
    os.dup2(file, descriptor)
    os.close(file)


def serve() -> list[str]:
    """Forks for each request. Returns only in a forked child, with the words of its run."""
    def send(*numbers: int) -> None:
        os.write(socket, b"".join(number.to_bytes(8, "little") for number in numbers))

    socket = os.dup(0)
    requests = open(socket, "rb")
    send(0)
    while True:
        request = requests.read(int.from_bytes(requests.read(8), "little"))
        if not request:
            os._exit(0)
        child = os.fork()
        if not child:
            break
        send(child)
        _, status, usage = os.wait4(child, 0)
        kib = usage.ru_maxrss // (1024 if sys.platform == "darwin" else 1)
        send(status, int((usage.ru_utime + usage.ru_stime) * 1e6), kib)
    os.setsid()
    requests.close()
    stdin, stdout, folder, *words = map(os.fsdecode, request.split(b"\0"))
    reopen(0, stdin, os.O_RDONLY)
    if stdout:
        reopen(1, stdout, os.O_WRONLY)
    os.chdir(folder)
    sys.stdin = open(0, encoding="utf-8", errors=sys.stdin.errors, newline="\n", closefd=False)
    sys.__stdin__ = sys.stdin  # type: ignore[misc]  # a fresh run has the same file in both
    freeze()
    return words


def warm_up(mode: str, role: str, code: CodeType) -> None:
    """Loads what every forked run is likely to need."""
    folder = os.path.dirname(code.co_filename)
    beside = {name.partition(".")[0] for name in os.listdir(folder)}
    for name in COMMON.split():
        if name in code.co_names or beside.intersection(code.co_names):
            __import__(name)
    for name in ["atexit"] + ["json"] * (mode == "function") + ["ojkit_steering"] * (role == "generator"):
        __import__(name)
    freeze()


def leave_early_if_nothing_is_left() -> None:
    """Ends a forked run without taking the interpreter apart, which would copy all its pages.
    It does so only where that changes nothing: no open file, nothing else with a __del__."""
    import atexit
    import gc

    if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
        return
    atexit._run_exitfuncs()
    if not any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects()))):
        leave(0)


def run_in_thread(mode: str, role: str, code: CodeType, words: list[str]) -> None:
    """Runs in a new thread, for a system whose main thread has a small stack. It ends as it would there."""
    import threading

    def attempt() -> None:
        threading.stack_size(usual)
        try:
            run(mode, role, code, words)
        except BaseException as error:
            errors.append(error)

    errors: list[BaseException] = []
    threading.excepthook = report_in_thread
    usual = threading.stack_size(int(os.environ["OJKIT_THREAD_STACK"]))
    thread = threading.Thread(target=attempt)
    thread.start()
    thread.join()
    if errors:
        raise errors[0]


def main(mode: str, role: str, path: str, copy: str, *words: str) -> None:
    sys.excepthook = report
    _thread._excepthook = report_in_thread  # threading takes its hook from here when it is imported
    if "threading" in sys.modules:
        vars(sys.modules["threading"])["excepthook"] = report_in_thread
    code = load(path, copy)
    start = run_in_thread if "OJKIT_THREAD_STACK" in os.environ else run
    if mode == "check":
        sys.stdout.write(sys.executable or "")
    elif words == ("--ojkit-serve",):
        warm_up(mode, role, code)
        start(mode, role, code, serve())
        leave_early_if_nothing_is_left()
    else:
        start(mode, role, code, list(words))


main(*sys.argv[1:])
