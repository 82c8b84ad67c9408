// Follows the harness's plan for a generator in C or C++, and records its draws.
//
// A draw is an integer between two bounds. A site is one call in the generator's code that draws.
// The plan gives each site a strategy, such as "always the upper bound", and may give it values to
// use first. stress/generator/plan.rs has the formats of the plan and of the record.
#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <set>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

typedef long long Value;
typedef unsigned long long Unsigned;
typedef unsigned long long SiteName;

const SiteName ANY_SITE = 0;
const int OVER_BUDGET = 3;                         // the exit status of a generator that draws on and on
const Value FRACTIONS = 1LL << 53;                 // a fraction is a draw below this, divided by it
const Unsigned FRACTION_STEP = FRACTIONS / 10000;  // what counts as 1 where a fraction is scaled to a size
const Unsigned FRACTIONS_APART = FRACTIONS / 13 * 5;  // the step of counting, where neighbours would look alike
const Value RECORD_BOUND = 1LL << 62;              // the bounds in the record lie below this

// SplitMix64.
struct Source {
    Unsigned state;

    Unsigned next() {
        Unsigned bits = state += 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return bits ^ bits >> 31;
    }
};

Unsigned hash(Unsigned first, Unsigned second) { return Source{Source{first}.next() + second}.next(); }

// ---- The plan ----

enum Kind { SIMPLEST, LOW, HIGH, ANY, NEAR, SIZE, BOUNDS, EQUAL, RISING, FALLING, COUNTING };
const char *const KIND_NAMES[] = {"simplest", "low",   "high",   "any",     "near",    "size",
                                  "bounds",   "equal", "rising", "falling", "counting"};

struct Strategy {
    Kind kind;
    Unsigned number;
};

typedef std::deque<Value> Queue;

struct Plan {
    std::string record;        // the path of the file for the record
    Unsigned seed = 0;
    Unsigned budget = 0;       // the draws after which the generator is ended
    Unsigned relax_after = 0;  // the draws after which every strategy gives way to one that lets it finish
    Unsigned recorded = 0;     // the draws that are written down
    std::unordered_map<SiteName, Strategy> strategies;
    std::unordered_map<SiteName, Queue> values;
};

std::string read_line() {
    std::string line;
    for (int byte; (byte = std::getchar()) != EOF && byte != '\n';) line += static_cast<char>(byte);
    return line;
}

Plan read_plan() {
    Plan plan;
    plan.record = read_line();
    std::istringstream numbers(read_line()), strategies(read_line()), values(read_line());
    numbers >> plan.seed >> plan.budget >> plan.relax_after >> plan.recorded;
    SiteName site;
    std::string name;
    for (Unsigned number; strategies >> site >> name >> number;) {
        const auto kind = std::find(std::begin(KIND_NAMES), std::end(KIND_NAMES), name) - KIND_NAMES;
        plan.strategies[site] = Strategy{static_cast<Kind>(kind), number};
    }
    for (Value value; values >> site >> value;) plan.values[site].push_back(value);
    return plan;
}

// ---- Sites and their strategies ----

struct Range {
    Value low, high;
    Unsigned step;  // what counts as 1 in a strategy's number
    int weight;

    Unsigned span() const { return static_cast<Unsigned>(high - low) + 1; }
    Value clamp(Value value) const { return std::min(std::max(value, low), high); }
    Value simplest() const { return clamp(0); }
    // The length of so many steps, or all the room if that is less.
    Value steps_within(Unsigned steps, Unsigned room) const { return steps > room / step ? room : steps * step; }
};

Range integers(Value low, Value high, int weight = 0) { return Range{low, high, 1, weight}; }

struct Site {
    SiteName name;
    Strategy strategy;
    Queue *queue;
    Source source;  // its own, so that it draws the same whatever the other sites do
    Unsigned draws, turns;  // a turn is a draw that the strategy has decided
    Range first_range;
    Value equal_value;
    Unsigned reached;

    Value anywhere(const Range &range) {
        if (range.weight == 0) return range.low + static_cast<Value>(source.next() % range.span());
        const double fraction = std::ldexp(static_cast<double>(source.next() >> 11), -53);
        // This is spread as the greatest of so many more fractions would be.
        const double greatest = std::pow(fraction, 1 / (std::fabs(range.weight) + 1));
        const Value offset = static_cast<Value>(greatest * static_cast<double>(range.span() - 1) + 0.5);
        return range.clamp(range.weight > 0 ? range.low + offset : range.high - offset);
    }

    Value near_zero(const Range &range, Unsigned turn) {
        // A fraction that is drawn once may be scaled to a size. One that is drawn often is a chance.
        if (range.step != 1 && turn > 0) return anywhere(range);
        const Value centre = range.simplest();
        return anywhere(integers(centre - range.steps_within(strategy.number, centre - range.low),
                                 centre + range.steps_within(strategy.number, range.high - centre)));
    }

    Value of_size(const Range &range) {
        const Value above = range.steps_within(strategy.number, range.high - range.simplest());
        reached = std::max(reached, above / range.step);
        return range.simplest() + above;
    }

    // How far a rising value has got. The product of the turn and the span would overflow.
    Value risen(const Range &range, Unsigned turn) const {
        const Unsigned length = strategy.number, at = turn % length;
        return range.span() / length * at + range.span() % length * at / length;
    }

    static Value counted(const Range &range, Unsigned turn) {
        const Unsigned step = range.step == 1 ? 1 : FRACTIONS_APART;
        return range.low + static_cast<Value>((range.simplest() - range.low + (turn + 1) * step) % range.span());
    }

    Value follow(Kind kind, const Range &range) {
        const Unsigned turn = turns++;
        switch (kind) {
        case SIMPLEST: return range.simplest();
        case LOW: return range.low;
        case HIGH: return range.high;
        case ANY: return anywhere(range);
        case NEAR: return near_zero(range, turn);
        case SIZE: return of_size(range);
        case BOUNDS: return source.next() % 16 < strategy.number ? range.high : range.low;
        case EQUAL: return range.clamp(turn == 0 ? equal_value = anywhere(range) : equal_value);
        case RISING: return range.low + risen(range, turn);
        case FALLING: return range.high - risen(range, turn);
        case COUNTING: return counted(range, turn);
        }
        std::abort();
    }

    bool has_given_value() const { return !queue->empty(); }
};

// ---- The calls that lead to a draw ----

// The compiler reports each entry into a function of the generator's, and each exit. A site is named
// after all of those calls, so that two calls of one helper are two sites.
struct Call {
    const void *function;
    Unsigned path;
    Unsigned recursive_calls;  // those within it that are still running, and that add nothing to the path
};

const unsigned DEEPEST_CALL = 64;
Call calls[DEEPEST_CALL + 1];  // the first stands for no call
unsigned depth;

Unsigned current_path() { return calls[depth].path; }

// An address in a form that is the same in every run. That of a shared library, which is far away, is 0.
Unsigned code_offset(const void *address) {
    const std::uintptr_t nearby = 1 << 26;
    const std::uintptr_t offset =
        reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(&current_path) + nearby;
    return offset < 2 * nearby ? offset : 0;
}

Unsigned extended(Unsigned path, const void *address) { return path * 1000003 + code_offset(address); }

// ---- The draws of the run ----

struct Draw {
    SiteName site;
    Value low, high, value;
};

struct Run {
    Plan plan = read_plan();
    std::deque<Site> sites;  // in the order of their first draws
    std::unordered_map<SiteName, Site *> sites_by_name;
    std::vector<Draw> draws;
    Unsigned count = 0;

    Site &site_at(const void *return_address) {
        const SiteName name = extended(current_path(), return_address) % RECORD_BOUND + 1;
        Site *&site = sites_by_name[name];
        if (!site) site = &new_site(name);
        return *site;
    }

    Site &new_site(SiteName name) {
        Site site = Site();
        site.name = name;
        site.strategy = plan.strategies[plan.strategies.count(name) ? name : ANY_SITE];
        site.queue = &plan.values[plan.values.count(name) ? name : ANY_SITE];
        site.source.state = hash(plan.seed, sites.size());
        sites.push_back(site);
        return sites.back();
    }

    Kind kind_of(const Site &site) const {
        if (plan.relax_after == 0 || count < plan.relax_after) return site.strategy.kind;
        return site.strategy.kind == SIZE ? SIMPLEST : ANY;
    }

    Value choose(Site &site, const Range &range) {
        if (!site.has_given_value()) return site.follow(kind_of(site), range);
        const Value given = site.queue->front();
        site.queue->pop_front();
        return range.clamp(given);
    }

    // Counts and records a draw, and ends the generator if that was one too many.
    Value note(Site &site, const Range &range, Value value) {
        if (site.draws++ == 0) site.first_range = range;
        if (++count <= plan.recorded) draws.push_back(Draw{site.name, range.low, range.high, value});
        if (count > plan.budget) {
            write_record();
            _Exit(OVER_BUDGET);
        }
        return value;
    }

    Value draw(Site &site, const Range &range) { return note(site, range, choose(site, range)); }

    void write_record() const {
        std::FILE *const file = std::fopen(plan.record.c_str(), "wb");
        if (!file) return;
        const char *gap = "";
        std::fprintf(file, "%llu\n", count);
        for (const Site &site : sites) {
            const Range &range = site.first_range;
            std::fprintf(file, "%s%llu %lld %lld %llu", gap, site.name, range.low, range.high, site.reached);
            gap = " ";
        }
        gap = "\n";
        for (const Draw &draw : draws) {
            std::fprintf(file, "%s%llu %lld %lld %lld", gap, draw.site, draw.low, draw.high, draw.value);
            gap = " ";
        }
        std::fclose(file);
    }
};

Run &run();

void write_record_and_crash(int number) {
    std::signal(number, SIG_DFL);
    run().write_record();
    std::raise(number);
}

Run *start() {
    Run *const started = new Run();  // never deleted, since a destructor of the generator's may draw
    std::atexit([] { run().write_record(); });
    for (int crash : {SIGABRT, SIGFPE, SIGILL, SIGSEGV}) std::signal(crash, write_record_and_crash);
#ifndef _WIN32
    for (int crash : {SIGBUS, SIGTRAP}) std::signal(crash, write_record_and_crash);
#endif
    return started;
}

// The run starts before `main`, or earlier still if a global variable of the generator's needs it.
Run &run() {
    static Run *const only = start();
    return *only;
}

const Run &started_before_main = run();

void fail(const char *why) {
    std::fprintf(stderr, "%s\n", why);
    std::exit(EXIT_FAILURE);
}

// ---- Ranges that are too wide for the record ----

// Such a range is drawn as a distance from its simplest value. A short distance stands for itself,
// and the others are spread over the rest of the room, up to the bound.
const Unsigned SHORT_DISTANCE = 1ULL << 48, LONGEST_DISTANCE = 1ULL << 56;

Unsigned spread(Unsigned distance, Unsigned room) {
    if (distance <= SHORT_DISTANCE || room <= LONGEST_DISTANCE) return distance;
    const Unsigned stride = (room - SHORT_DISTANCE) / (LONGEST_DISTANCE - SHORT_DISTANCE);
    const Unsigned strides_left = LONGEST_DISTANCE - distance;
    return strides_left == 0 ? room : room - strides_left * stride - hash(distance, 0) % stride;
}

// A value with so much room below and above the simplest, in two's complement.
Unsigned draw_wide(Site &site, Unsigned simplest, Unsigned below, Unsigned above) {
    const Value down = std::min(below, LONGEST_DISTANCE), up = std::min(above, LONGEST_DISTANCE);
    const Value distance = run().draw(site, integers(-down, up));
    return distance < 0 ? simplest - spread(-distance, below) : simplest + spread(distance, above);
}

void require_order(bool is_in_order) {
    if (!is_in_order) fail("a random number whose lower bound is above its upper bound");
}

Unsigned draw_unsigned(Site &site, Unsigned low, Unsigned high) {
    require_order(low <= high);
    if (high >= static_cast<Unsigned>(RECORD_BOUND)) return draw_wide(site, low, 0, high - low);
    return run().draw(site, integers(low, high));
}

// ---- Remainders ----

// The latest number of an engine or of `rand`, with all that it takes to undo its draw.
struct RawDraw {
    Unsigned number, most;
    Unsigned count_after;
    Site *site;
    Site site_before;
    bool was_given;
    Value given;
} latest_raw;

bool is_latest_raw(Unsigned number) {
    return latest_raw.site && latest_raw.count_after == run().count && latest_raw.number == number;
}

Site &take_back_latest_raw() {
    Run &current = run();
    Site &site = *latest_raw.site = latest_raw.site_before;
    if (latest_raw.was_given) site.queue->push_front(latest_raw.given);
    if (current.count-- <= current.plan.recorded) current.draws.pop_back();
    latest_raw.site = nullptr;
    return site;
}

// ---- Different values ----

// The values that are taken, counted from the lower bound. A set is for a few out of very many.
class Taken {
    std::vector<bool> flags;
    std::set<Unsigned> few;

public:
    Taken(Unsigned span, Unsigned count) : flags(span / 256 <= count ? span : 0) {}

    bool take_if_free(Unsigned offset) {
        if (flags.empty()) return few.insert(offset).second;
        const bool is_free = !flags[offset];
        flags[offset] = true;
        return is_free;
    }
};

// A draw of a value that is taken means the first that is free.
std::vector<Value> &draw_distinct(Site &site, Value count, const Range &range) {
    static std::vector<Value> values;
    values.clear();
    Run &current = run();
    Taken taken(range.span(), count);
    for (Unsigned first_free = 0; static_cast<Value>(values.size()) < count;) {
        const bool is_at_random = !site.has_given_value() && current.kind_of(site) == ANY;
        const Value value = current.choose(site, range);
        const bool is_free = taken.take_if_free(value - range.low);
        if (!is_free && is_at_random) continue;  // so that every order is as likely as any other
        current.note(site, range, value);
        while (!is_free && !taken.take_if_free(first_free)) first_free++;
        values.push_back(is_free ? value : range.low + static_cast<Value>(first_free));
    }
    return values;
}

}

#define CALLING_SITE run().site_at(__builtin_return_address(0))

// steering.h says what these do.
extern "C" {

int ojkit_is_steered() { return !run().plan.strategies.empty(); }

Unsigned ojkit_seed_for(Unsigned own) {
    static std::unordered_map<Unsigned, Unsigned> replacements;
    const Unsigned seed = run().plan.seed;
    const bool is_argument = own == seed && !is_latest_raw(own);
    if (!is_argument) return replacements.emplace(own, hash(seed, replacements.size())).first->second;
    // To seed with the argument again, after a draw, is to ask for the same numbers.
    static const Unsigned draws_before = run().count;
    if (run().count > draws_before) fail("it uses its seed twice");
    return seed;
}

unsigned ojkit_entropy() {
    static Source source{run().plan.seed};
    return static_cast<unsigned>(source.next());
}

Value ojkit_signed(Value low, Value high, int weight) {
    require_order(low <= high);
    const Range range = integers(low, high, weight);
    if (-RECORD_BOUND < low && high < RECORD_BOUND) return run().draw(CALLING_SITE, range);
    const Unsigned simplest = range.simplest();
    return static_cast<Value>(draw_wide(CALLING_SITE, simplest, simplest - low, high - simplest));
}

Unsigned ojkit_unsigned(Unsigned low, Unsigned high) { return draw_unsigned(CALLING_SITE, low, high); }

double ojkit_real(double low, double high) {
    require_order(low <= high);
    // The draw is counted from the place of 0.0, so that it shrinks towards that. It is never the
    // lower bound itself: generators count on a fraction not being exactly 0.0.
    const double share_below_zero = low < 0 && low < high ? std::min(low / (low - high), 1.0) : 0;
    const Value zero = std::min(static_cast<Value>(share_below_zero * FRACTIONS), FRACTIONS - 1);
    const Value drawn = run().draw(CALLING_SITE, Range{1 - zero, FRACTIONS - 1 - zero, FRACTION_STEP, 0});
    if (drawn == 0 && high > 0) return 0;
    const double value = low + (high - low) * (static_cast<double>(drawn + zero) / FRACTIONS);
    return std::min(value, std::nextafter(high, low));
}

const Value *ojkit_distinct(Value count, Value low, Value high) {
    return draw_distinct(CALLING_SITE, count, integers(low, high)).data();
}

const Value *ojkit_swaps(Value count) {
    static const Value NONE[] = {0};
    if (count <= 1) return NONE;
    std::vector<Value> &wanted = draw_distinct(CALLING_SITE, count, integers(0, count - 1));
    std::vector<Value> place_of(count), item_at(count);
    for (Value at = 0; at < count; at++) place_of[at] = item_at[at] = at;
    for (Value at = 0; at < count; at++) {
        const Value other = wanted[at] = place_of[wanted[at]];
        item_at[other] = item_at[at];
        place_of[item_at[at]] = other;
    }
    return wanted.data();
}

Unsigned ojkit_raw(Unsigned low, Unsigned high) {
    Site &site = CALLING_SITE;
    const bool is_given = site.has_given_value();
    latest_raw = RawDraw{0, high, run().count + 1, &site, site, is_given, is_given ? site.queue->front() : 0};
    // Generators count on `rand() / (float)RAND_MAX` being below 1. The lowest bits stay as they are.
    return latest_raw.number = draw_unsigned(site, low, high - (high >> 23) - 1);
}

Unsigned ojkit_remainder(Unsigned raw, Unsigned modulus) {
    if (!is_latest_raw(raw)) return raw % modulus;
    // On Windows `rand()` ends at 32,767, but a larger modulus states the problem's limit all the same.
    const Unsigned most = std::max<Unsigned>(latest_raw.most, INT32_MAX);
    return draw_unsigned(take_back_latest_raw(), 0, std::min(modulus - 1, most));
}

void __cyg_profile_func_enter(void *function, void *call_site) {
    const unsigned outer = depth;
    const auto is_same = [=](const Call &call) { return call.function == function; };
    if (outer == DEEPEST_CALL || std::any_of(calls, calls + outer + 1, is_same)) {
        calls[outer].recursive_calls++;
        return;
    }
    // The copies of an inlined function differ only in where they make this call.
    const Unsigned path = extended(extended(calls[outer].path, call_site), __builtin_return_address(0));
    calls[depth = outer + 1] = Call{function, path, 0};
}

void __cyg_profile_func_exit(void *, void *) {
    const unsigned inner = depth;
    if (calls[inner].recursive_calls > 0) calls[inner].recursive_calls--;
    else if (inner > 0) depth = inner - 1;
}

}
