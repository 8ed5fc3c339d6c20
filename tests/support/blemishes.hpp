// What goes wrong with real recordings. Each leaves a pulse from sample 1000 to 2300 in place.
#pragma once

#include <functional>

#include "sky.hpp"

namespace testing {

struct Blemish {
  const char* name;
  std::function<double(double value, int instant, int channel)> spoil;
};

inline constexpr double stored_as_zero = -100;  // by Sky::stored() with its defaults

inline bool within(int t, int first, int length) { return t >= first && t < first + length; }

inline const std::vector<Blemish> common_blemishes{
    {"a hot channel", [](double v, int, int c) { return c == 7 ? 30 * v : v; }},
    {"a channel that is NaN for a while",
     [](double v, int t, int c) { return c == 7 && within(t, 900, 700) ? NAN : v; }},
    {"400 spectra of zeros",
     [](double v, int t, int) { return within(t, 2400, 400) ? stored_as_zero : v; }},
    {"a slow drift", [](double v, int t, int) { return v + std::sin(t / 500.0) + t / 1000.0; }},
};

inline const std::vector<Blemish> other_blemishes{
    {"none", [](double v, int, int) { return v; }},
    {"dead, constant and infinite channels",
     [](double v, int, int c) {
       const double stuck[] = {stored_as_zero, 5, INFINITY, NAN};
       return c < 4 ? stuck[c] : v;
     }},
    {"a channel that is hot for a while",
     [](double v, int t, int c) { return c == 7 && within(t, 900, 500) ? 30 * v : v; }},
    {"a transmitter", [](double v, int t, int c) { return c == 9 && t % 900 < 20 ? v + 40 : v; }},
    {"half of the band drops out",
     [](double v, int t, int c) { return c < 16 && within(t, 2500, 700) ? stored_as_zero : v; }},
    {"blank at both ends",
     [](double v, int t, int) { return t < 900 || t >= 2500 ? stored_as_zero : v; }},
    {"a frozen spectrum", [](double v, int t, int c) { return within(t, 2400, 1300) ? c % 5 : v; }},
    {"lost packets", [](double v, int t, int) { return t % 37 == 0 ? stored_as_zero : v; }},
    {"lost packets in parts of the band",
     [](double v, int t, int c) {
       return course::scramble(t / 8 * 100 + c / 16) % 20 == 0 ? stored_as_zero : v;
     }},
    {"a steep bandpass",
     [](double v, int, int c) { return (v + 100) * std::pow(1.1, c % 64) - 100; }},
    {"a steep drift", [](double v, int t, int) { return v + 10 * std::sin(t / 900.0); }},
    {"a small step in the baseline", [](double v, int t, int) { return t < 2900 ? v : v + 0.8; }},
    {"a large step in the baseline", [](double v, int t, int) { return t < 2900 ? v : v - 20; }},
    {"a step in the gain", [](double v, int t, int) { return t < 2900 ? v : 2 * v + 100; }},
    {"dips",
     [](double v, int t, int) { return within(t, 2900, 300) || within(t, 3210, 32) ? v - 5 : v; }},
};

}  // namespace testing
