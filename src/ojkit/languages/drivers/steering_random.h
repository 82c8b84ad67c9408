// What a steered generator gets for <random>: the real header, and then steered forms of its
// engines, its uniform distributions and `shuffle`, under the same names.
#include_next <random>

#ifndef OJKIT_STEERING_RANDOM_H
#define OJKIT_STEERING_RANDOM_H

namespace ojkit {

template <class Standard> struct Engine : Standard {
    typedef typename Standard::result_type result_type;
    typedef typename Raw<result_type>::Number Number;

    // Most such engines get a seed later, or are members of objects that come and go.
    Engine() { Standard::seed(ojkit_entropy()); }
    explicit Engine(result_type own) { seed(own); }
    explicit Engine(std::seed_seq &own) { seed(own); }

    void seed(result_type own = 0) { Standard::seed(static_cast<result_type>(ojkit_seed_for(own))); }
    void seed(std::seed_seq &own) { seed(Standard(own)()); }

    Number operator()() {
        return static_cast<Number>(ojkit_is_steered() ? ojkit_raw(Standard::min(), Standard::max()) : Standard::operator()());
    }
};

// The engine that does the work when the generator is not steered.
template <class Standard> Standard &unsteered(Engine<Standard> &engine) { return engine; }
template <class Other> Other &unsteered(Other &engine) { return engine; }

}

namespace std {

// It mostly gives a seed, which is no draw.
struct ojkit_random_device {
    typedef unsigned result_type;

    ojkit_random_device() {}
    explicit ojkit_random_device(const string &) {}

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return ~0u; }
    double entropy() const { return 0; }
    result_type operator()() { return ojkit_entropy(); }
};

template <class Integer = int> struct ojkit_uniform_int_distribution : uniform_int_distribution<Integer> {
    typedef uniform_int_distribution<Integer> Standard;
    typedef typename Standard::param_type param_type;

    ojkit_uniform_int_distribution() {}
    explicit ojkit_uniform_int_distribution(Integer low) : Standard(low) {}
    explicit ojkit_uniform_int_distribution(Integer low, Integer high) : Standard(low, high) {}
    explicit ojkit_uniform_int_distribution(const param_type &range) : Standard(range) {}

    template <class Engine> Integer operator()(Engine &engine) { return (*this)(engine, this->param()); }

    template <class Engine> Integer operator()(Engine &engine, const param_type &range) {
        if (!ojkit_is_steered()) return Standard::operator()(ojkit::unsteered(engine), range);
        return ojkit::integer(range.a(), range.b());
    }
};

template <class Float = double> struct ojkit_uniform_real_distribution : uniform_real_distribution<Float> {
    typedef uniform_real_distribution<Float> Standard;
    typedef typename Standard::param_type param_type;

    ojkit_uniform_real_distribution() {}
    explicit ojkit_uniform_real_distribution(Float low) : Standard(low) {}
    explicit ojkit_uniform_real_distribution(Float low, Float high) : Standard(low, high) {}
    explicit ojkit_uniform_real_distribution(const param_type &range) : Standard(range) {}

    template <class Engine> Float operator()(Engine &engine) { return (*this)(engine, this->param()); }

    template <class Engine> Float operator()(Engine &engine, const param_type &range) {
        if (!ojkit_is_steered()) return Standard::operator()(ojkit::unsteered(engine), range);
        // A float may round up to the bound, which is left out.
        const Float value = static_cast<Float>(ojkit_real(range.a(), range.b()));
        return value < range.b() ? value : std::nextafter(range.b(), range.a());
    }
};

template <class Iterator, class Standard> void shuffle(Iterator first, Iterator last, ojkit::Engine<Standard> &engine) {
    if (!ojkit_is_steered()) return shuffle(first, last, ojkit::unsteered(engine));
    ojkit::shuffle(first, last);
}

template <class Iterator, class Standard> void shuffle(Iterator first, Iterator last, ojkit::Engine<Standard> &&engine) {
    std::shuffle(first, last, engine);
}

// The other distributions get their fractions from `generate_canonical`, so each of those is one draw.
#define OJKIT_STEER(Standard) \
    typedef ojkit::Engine<Standard> ojkit_##Standard; \
    template <> inline double generate_canonical<double, 53, ojkit_##Standard>(ojkit_##Standard &engine) { \
        return ojkit_is_steered() ? ojkit_real(0, 1) : generate_canonical<double, 53, Standard>(engine); \
    }
OJKIT_STEER(mt19937)
OJKIT_STEER(mt19937_64)
OJKIT_STEER(minstd_rand0)
OJKIT_STEER(minstd_rand)
OJKIT_STEER(ranlux24)
OJKIT_STEER(ranlux48)
OJKIT_STEER(knuth_b)
// This is another name for one of the above, so it has its `generate_canonical` already.
typedef ojkit::Engine<default_random_engine> ojkit_default_random_engine;

}

#define mt19937 ojkit_mt19937
#define mt19937_64 ojkit_mt19937_64
#define minstd_rand0 ojkit_minstd_rand0
#define minstd_rand ojkit_minstd_rand
#define ranlux24 ojkit_ranlux24
#define ranlux48 ojkit_ranlux48
#define knuth_b ojkit_knuth_b
#define default_random_engine ojkit_default_random_engine
#define random_device ojkit_random_device
#define uniform_int_distribution ojkit_uniform_int_distribution
#define uniform_real_distribution ojkit_uniform_real_distribution

#endif
