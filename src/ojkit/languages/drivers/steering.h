/* Comes before the first line of a generator in C or C++, and hands its draws to steering.cpp.
 *
 * This file has `rand`, and what the hooks in <random> and in testlib.h call. It includes little,
 * since every name of the standard library may clash with one of the generator's.
 */
#ifndef OJKIT_STEERING_H
#define OJKIT_STEERING_H

#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Whether the plan has strategies. Without any, the generator draws its own numbers. */
int ojkit_is_steered(void);
/* The seed to use in place of the generator's own. Equal seeds stay equal. */
unsigned long long ojkit_seed_for(unsigned long long own);
/* A number that follows from the plan's seed, and is no draw. */
unsigned ojkit_entropy(void);

/* Each of the following is a draw, or several, at the site that calls it. */

/* A `weight` above 0 makes high values likelier at random, as in testlib's `wnext`. */
long long ojkit_signed(long long low, long long high, int weight);
unsigned long long ojkit_unsigned(unsigned long long low, unsigned long long high);
/* From `low` up to below `high`. */
double ojkit_real(double low, double high);
/* So many different values. The next call overwrites them. */
const long long *ojkit_distinct(long long count, long long low, long long high);
/* A shuffle of so many items: for each place in turn, the place to swap it with. */
const long long *ojkit_swaps(long long count);

/* What an engine or `rand` gives. It is a draw that `ojkit_remainder` may take back. */
unsigned long long ojkit_raw(unsigned long long low, unsigned long long high);
/* `raw % modulus`. If `raw` is the latest draw, a draw below the modulus takes its place. */
unsigned long long ojkit_remainder(unsigned long long raw, unsigned long long modulus);

#ifdef __cplusplus
}

#include <cstdlib>
#include <type_traits>
#include <utility>

namespace ojkit {

template <class Integer> Integer integer(Integer low, Integer high) {
    if (std::is_signed<Integer>::value) return static_cast<Integer>(ojkit_signed(low, high, 0));
    return static_cast<Integer>(ojkit_unsigned(low, high));
}

template <class Iterator> void shuffle(Iterator first, Iterator last) {
    const long long count = last - first;
    const long long *const swaps = ojkit_swaps(count);
    for (long long at = 0; at < count; at++) {
        using std::swap;
        if (swaps[at] != at) swap(*(first + at), *(first + swaps[at]));
    }
}

// `Raw<Integer>::Number` is what an engine or `rand` returns.
#ifdef OJKIT_SEES_REMAINDERS
template <class Integer> struct Raw {
    // An enumeration can have a `%` of its own, and is still an integer to `printf`.
    enum Number : Integer {};

    // Only for a temporary: a number that has a name may be used again.
    template <class Modulus, class = typename std::enable_if<
        (std::is_integral<Modulus>::value || std::is_enum<Modulus>::value) && sizeof(Modulus) <= 8>::type>
    friend auto operator%(Number &&raw, Modulus modulus) -> decltype(Integer() % +modulus) {
        const Integer plain = raw;
        if (modulus <= 0) return plain % +modulus;
        return static_cast<decltype(plain % +modulus)>(ojkit_remainder(plain, modulus));
    }
};
#else
template <class Integer> struct Raw { typedef Integer Number; };
#endif

}

typedef ojkit::Raw<int>::Number ojkit_rand_result;
#else
typedef int ojkit_rand_result;
#endif

static int ojkit_is_seeded;

static __inline void ojkit_srand(unsigned own) {
    ojkit_is_seeded = 1;
    srand((unsigned)ojkit_seed_for(own));
}

static __inline ojkit_rand_result ojkit_rand(void) {
    if (ojkit_is_steered()) return (ojkit_rand_result)ojkit_raw(0, RAND_MAX);
    if (!ojkit_is_seeded) ojkit_srand(1);
    return (ojkit_rand_result)rand();
}

#ifdef __cplusplus
namespace std {
using ::ojkit_rand;
using ::ojkit_srand;
}
#endif

#define rand ojkit_rand
#define srand ojkit_srand

#endif
