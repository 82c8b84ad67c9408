// Calls a function-style C++ solution. The solution's macros and globals may take any ordinary
// name, so all logic stands before it, under prefixed names, and few headers are included.
// If stdin starts with '?', it describes the function instead, before any of the solution's code runs.
#ifndef __cpp_if_constexpr
#error "calling a C++ function needs C++17"
#endif
#include <stdio.h>
#include <type_traits>

#define OJKIT_QUOTE(text) #text
#define OJKIT_SYMBOL(prefix, name) __asm__(OJKIT_QUOTE(prefix) name)
extern "C" void ojkit_exit(int) OJKIT_SYMBOL(__USER_LABEL_PREFIX__, "_exit");

#ifdef _WIN32
extern "C" long ojkit_clock() OJKIT_SYMBOL(__USER_LABEL_PREFIX__, "clock"); // wall time there, in ms
static long long ojkit_micros() { return ojkit_clock() * 1000LL; }
static int ojkit_get() { return getchar(); }
static void ojkit_put(char letter, FILE *file) { putc(letter, file); }
#else
extern "C" int ojkit_clock_gettime(int, long *) OJKIT_SYMBOL(__USER_LABEL_PREFIX__, "clock_gettime");
static long long ojkit_micros() {
    long now[2] = {};
    ojkit_clock_gettime(0, now);
    return now[0] * 1000000 + now[1] / 1000;
}
static int ojkit_get() { return getchar_unlocked(); }
static void ojkit_put(char letter, FILE *file) { putc_unlocked(letter, file); }
#endif

static const char *ojkit_result_path;
static int ojkit_next = getchar();
static void ojkit_start();
static const bool ojkit_described = ojkit_next == '?' && (ojkit_start(), true);

int main(int count, char **words) {
    ojkit_result_path = words[count - 1];
    ojkit_start();
}

static int ojkit_take() {
    const int taken = ojkit_next;
    ojkit_next = ojkit_get();
    return taken;
}

template <class T, class = void> constexpr bool ojkit_is_string = false;
template <class T> constexpr bool ojkit_is_string<T, std::void_t<decltype(&T::c_str)>> = true;
template <class T, class = void> constexpr bool ojkit_is_array = false;
template <class T> constexpr bool ojkit_is_array<T, std::void_t<decltype(T().push_back(*T().begin()))>> = true;

template <class T> void ojkit_describe() {
    if constexpr (std::is_same_v<T, bool>) printf(" bool");
    else if constexpr (std::is_same_v<T, char>) printf(" char");
    else if constexpr (std::is_integral_v<T>) printf(" %c%d", T(-1) < 0 ? 'i' : 'u', sizeof(T) < 8 ? 8 * int(sizeof(T)) : 64);
    else if constexpr (std::is_floating_point_v<T>) printf(" double");
    else if constexpr (ojkit_is_string<T>) printf(" string");
    else if constexpr (ojkit_is_array<T>) ojkit_describe<typename T::value_type>(), printf("[]");
    else printf(" ?");
}

template <class Add> void ojkit_read_string(Add add) {
    for (ojkit_take(); ojkit_next != '"' && ojkit_next != EOF;) {
        unsigned code = ojkit_take();
        if (code == '\\' && ojkit_next == 'u') {
            if (scanf("%4x", &code) != 1) break;
            ojkit_take();
            if (code >= 0x80) add('\xc2'); // a control character, in UTF-8
        } else if (code == '\\' && (code = ojkit_take()) == 'n') {
            code = '\n';
        }
        add(char(code));
    }
    ojkit_take();
}

// The harness has made sure that the text fits the type.
template <class T> void ojkit_read(T &value) {
    if constexpr (std::is_same_v<T, char>) {
        ojkit_read_string([&](char letter) { value = letter; });
    } else if constexpr (ojkit_is_string<T>) {
        ojkit_read_string([&](char letter) { value.push_back(letter); });
    } else if constexpr (ojkit_is_array<T>) {
        for (ojkit_take(); ojkit_next != ']' && ojkit_next != EOF;) {
            typename T::value_type item{};
            ojkit_read(item);
            value.push_back(static_cast<decltype(item) &&>(item));
            if (ojkit_next == ',') ojkit_take();
        }
        ojkit_take();
    } else if constexpr (std::is_arithmetic_v<T>) {
        char word[64] = {};
        for (int at = 0; at < 63 && ojkit_next > ' ' && ojkit_next != ',' && ojkit_next != ']'; at++) word[at] = ojkit_take();
        if constexpr (std::is_floating_point_v<T>) {
            double number = 0;
            sscanf(word, "%lf", &number);
            value = number;
        } else {
            unsigned long long size = *word == 't';
            for (const char *digit = word + (*word == '-'); *digit >= '0' && *digit <= '9'; digit++) size = 10 * size + (*digit - '0');
            value = *word == '-' ? T(-(long long)(size - 1) - 1) : T(size);
        }
    }
}

[[maybe_unused]] static void ojkit_write_string(FILE *file, const char *letters, size_t count) {
    fputc('"', file);
    for (const char *letter = letters; letter < letters + count; letter++) {
        if (*letter == '"' || *letter == '\\' || (unsigned char)*letter < ' ') fprintf(file, "\\u%04x", *letter);
        else ojkit_put(*letter, file);
    }
    fputc('"', file);
}

template <class T> void ojkit_write(FILE *file, const T &value) {
    if constexpr (std::is_same_v<T, bool>) fputs(value ? "true" : "false", file);
    else if constexpr (std::is_same_v<T, char>) ojkit_write_string(file, &value, 1);
    else if constexpr (std::is_convertible_v<T, const char *>) ojkit_write_string(file, value, __builtin_strlen(value));
    else if constexpr (ojkit_is_string<T>) ojkit_write_string(file, value.data(), value.size());
    else if constexpr (std::is_integral_v<T> && std::is_signed_v<T>) fprintf(file, "%lld", (long long)value);
    else if constexpr (std::is_integral_v<T>) fprintf(file, "%llu", (unsigned long long)value);
    else if constexpr (std::is_convertible_v<T, long double>) fprintf(file, "%.19Lg", (long double)value);
    else {
        const char *separator = "";
        fputc('[', file);
        for (const typename T::value_type &item : value) {
            fputs(separator, file);
            ojkit_write(file, item);
            separator = ",";
        }
        fputc(']', file);
    }
}

template <class... Parameters, class Function>
void ojkit_call(Function function, std::decay_t<Parameters>... arguments) {
    using Result = std::decay_t<decltype(function(static_cast<Parameters &&>(arguments)...))>;
    if (ojkit_next == '?') {
        (ojkit_describe<Result>(), ..., ojkit_describe<std::decay_t<Parameters>>());
        fflush(stdout);
        ojkit_exit(0);
    }
    const long long started = ojkit_micros();
    ((ojkit_read(arguments), ojkit_take()), ...);
    const long long called = ojkit_micros();
    const Result result = function(static_cast<Parameters &&>(arguments)...);
    const long long returned = ojkit_micros();
    FILE *file = fopen(ojkit_result_path, "w");
    ojkit_write(file, result);
    fflush(file);
    fprintf(file, "\n%lld\n", called - started + ojkit_micros() - returned);
    fclose(file);
}

template <class Result, class... Parameters, class Function>
void ojkit_deduce(Result (*)(Parameters...), Function function) {
    ojkit_call<Parameters...>(function, std::decay_t<Parameters>()...);
}

#define main ojkit_unused_main
#include "ojkit_solution.cpp"

static void ojkit_start() {
    ojkit_deduce(OJKIT_FUNCTION_TYPE, [](auto &&...ojkit_arguments) {
        return solution(static_cast<decltype(ojkit_arguments)>(ojkit_arguments)...);
    });
}
