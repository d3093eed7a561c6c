// Makes move-ordering weights: train_ordering FILE SEED SAMPLES [all]
// They are for the shape that it was compiled for, or with `all` for every board.
//
// Each round gathers samples from searches that the last round's network orders, and then fits a
// new network to all the samples so far. The positions come from seeded random play.
#include <deque>
#include <filesystem>
#include <future>
#include <span>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "solver/search/with_traits.hpp"
#include "tools/learner.hpp"
#include "tools/tool.hpp"
#include "util/file.hpp"
#include "util/quantities.hpp"

namespace connectk::tools {
namespace {

constexpr auto unit = CONNECTK_HAS_AVX2 ? VectorUnit::avx2 : VectorUnit::none;

// Both parities of each side, which is what changes the game most.
const std::vector<Shape>& varied_shapes() {
  static const std::vector<Shape> shapes{
      {6, 6, 4}, {7, 6, 4}, {8, 6, 4}, {9, 6, 4}, {6, 7, 4}, {7, 7, 4}, {8, 7, 4},  {5, 8, 4},
      {6, 8, 4}, {7, 8, 4}, {5, 9, 4}, {6, 9, 4}, {8, 5, 4}, {9, 5, 4}, {10, 4, 4}, {5, 11, 4},
      {7, 6, 5}, {8, 6, 5}, {7, 7, 5}, {8, 7, 5}, {9, 5, 5}, {9, 6, 5}, {7, 8, 5},  {9, 6, 6}};
  return shapes;
}

template <class S, template <class> class Features>
std::string train(const std::vector<Shape>& shapes, std::uint64_t seed, std::int64_t total,
                  float rate) {
  // Fixed, so that the weights do not depend on the number of cores.
  constexpr int samplers = 2;
  constexpr int epochs = 6;
  const std::deque<S> all_traits(shapes.begin(), shapes.end());
  Random seeds(seed);
  std::vector<Sample<S>> samples;
  std::optional<typename Features<S>::Network> network;
  for (const int percent : {15, 85}) {
    const auto gather = [&](Random random) {
      std::vector<Sample<S>> part;
      for (const S& traits : all_traits) {
        const auto ordering =
            network ? solver::Ordering<S>(traits, *network) : solver::Ordering<S>(traits);
        const std::size_t count = total * percent / 100 / samplers / shapes.size();
        std::ranges::move(Sampler<S>(traits, ordering, random.next()).gather(count),
                          std::back_inserter(part));
      }
      return part;
    };
    std::array<std::future<std::vector<Sample<S>>>, samplers> parts;
    for (auto& part : parts) part = std::async(std::launch::async, gather, Random(seeds.next()));
    for (auto& part : parts) std::ranges::move(part.get(), std::back_inserter(samples));

    Learner<S, Features<S>> learner(Features<S>::count(all_traits.front()), seeds.next());
    const double regret = learner.fit(samples, epochs, rate);
    fmt::print(stderr, "{} samples, regret {:.3f}\n", samples.size(), regret);
    network = learner.network();
  }
  return network ? network->bytes() : "";
}

std::string train_for_one_shape(std::uint64_t seed, std::int64_t samples) {
  using Trained = Geometry<CONNECTK_TRAINED_SHAPE>;
  using S = solver::SearchTraits<Trained, solver::fact_words_for<Trained>(), unit>;
  return train<S, solver::CellFeatures>({Trained().shape()}, seed, samples, 0.02F);
}

std::string train_for_all(std::uint64_t seed, std::int64_t samples) {
  using S = solver::SearchTraits<AnyGeometry<1>, 4, unit>;
  return train<S, solver::LineFeatures>(varied_shapes(), seed, samples, 0.007F);
}

}  // namespace

void run(std::span<const std::string_view> arguments) {
  const bool for_all = arguments.size() == 4 && arguments[3] == "all";
  if (arguments.size() != 3 && !for_all) {
    throw Error("usage: train_ordering FILE SEED SAMPLES [all]");
  }
  const std::filesystem::path path(arguments[0]);
  const std::uint64_t seed = parse_seed(arguments[1]);
  const std::int64_t samples = parse_integer(arguments[2], 100, 1'000'000'000);
  if (best_vector_unit() != unit) {
    throw Error("training needs a processor with AVX2", Error::Kind::failure);
  }
  // A bad path is refused before the long work, and old weights are kept until after it.
  File file(path, File::Mode::append);
  const std::string bytes = (for_all ? train_for_all : train_for_one_shape)(seed, samples);
  file.truncate(0);
  file.write(bytes);
}

}  // namespace connectk::tools
