"""Usage: driver.py check|stdin|function FILE [ARGUMENT...]

Imports next to nothing, because it starts once per case.
"""
import sys


def load(path: str) -> object:
    with open(path, "rb") as file:
        data = file.read()
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError:
        text = data.decode("cp949", "replace")
    return compile(text.lstrip("\ufeff"), path, "exec")


def argument(line: str) -> object:
    values = [int(word) for word in line.split()]
    if len(values) == 1:
        return values[0]
    columns = values[1]
    return [values[at : at + columns] for at in range(2, len(values), columns)]


def report(kind: type, error: BaseException, frames: object) -> None:
    """Prints a traceback without the driver's own frames."""
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    sys.__excepthook__(kind, error.with_traceback(frames), frames)
    if kind is RecursionError:
        __import__("os")._exit(1)  # freeing a million frames in good order takes seconds


def main(mode: str, path: str, *words: str) -> None:
    sys.excepthook = report
    code = load(path)
    if mode == "check":
        sys.stdout.write(sys.executable or "")
        return
    arguments = [argument(line) for line in sys.stdin] if mode == "function" else []
    module = type(sys)("__main__" if mode == "stdin" else "solution")
    module.__file__ = path
    # The solution takes the driver's place; this reference keeps the driver's globals alive.
    sys.modules["ojkit_driver"] = sys.modules["__main__"]
    sys.modules[module.__name__] = module
    sys.argv = [path, *words] if mode == "stdin" else [path]
    sys.path[0] = path.rpartition("/")[0]
    sys.setrecursionlimit(1 << 20)
    exec(code, vars(module))
    if mode == "function":
        result = module.solution(*arguments)
        if isinstance(result, float) and result.is_integer():
            result = int(result)
        with open(words[-1], "w") as file:
            print(repr(result) if isinstance(result, str) else result, file=file)


main(*sys.argv[1:])
