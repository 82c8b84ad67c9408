// Calls a function-style C++ solution. The solution's macros and globals may take any ordinary
// name, so all logic stands before it, under prefixed names, and only <stdio.h> is included.
#include <stdio.h>
#include <type_traits>

static const char *ojkit_result_path;
static void ojkit_run();

int main(int count, char **words) {
    ojkit_result_path = words[count - 1];
    ojkit_run();
}

static int ojkit_number() {
    int value = 0;
    return scanf("%d", &value) == 1 ? value : 0;
}

template <class Argument> void ojkit_read(Argument &argument) {
    if constexpr (std::is_integral<Argument>::value) {
        argument = ojkit_number();
    } else {
        argument.resize(ojkit_number());
        const int columns = ojkit_number();
        for (auto &row : argument) {
            row.resize(columns);
            for (auto &cell : row) cell = ojkit_number();
        }
    }
}

template <class Function, class... Arguments>
void ojkit_call(Function function, Arguments... arguments) {
    (ojkit_read(arguments), ...);
    const long double result = function(arguments...);
    FILE *file = fopen(ojkit_result_path, "w");
    fprintf(file, "%.19Lg\n", result);
    fclose(file);
}

#define main ojkit_unused_main
#include "ojkit_solution.cpp"

static void ojkit_run() {
    ojkit_call([](auto &...ojkit_arguments) { return solution(ojkit_arguments...); },
               OJKIT_ARGUMENTS);
}
