// Makes the move-ordering weights for one shape: train_ordering FILE SEED SAMPLES
//
// Each round gathers samples from searches that the last round's network orders, and then fits a
// new network to all the samples so far. The positions come from seeded random play.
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

using Trained = Geometry<CONNECTK_TRAINED_SHAPE>;
constexpr int fact_words = solver::fact_words_for<Trained>();

template <class S>
solver::Network train(std::uint64_t seed, std::int64_t total) {
  // Fixed, so that the weights do not depend on the number of cores.
  constexpr int samplers = 2;
  constexpr int epochs = 6;
  const S traits(Trained().shape());
  Random seeds(seed);
  std::vector<Sample<S>> samples;
  std::optional<solver::Network> network;
  for (const int percent : {15, 85}) {
    const solver::Ordering<S> ordering(traits, network);
    std::array<std::future<std::vector<Sample<S>>>, samplers> parts;
    for (auto& part : parts) {
      part = std::async(std::launch::async, [&, part_seed = seeds.next()] {
        return Sampler<S>(traits, ordering, part_seed).gather(total * percent / 100 / samplers);
      });
    }
    for (auto& part : parts) std::ranges::move(part.get(), std::back_inserter(samples));

    Learner<S> learner(traits, seeds.next());
    const double regret = learner.fit(samples, epochs);
    fmt::print(stderr, "{} samples, regret {:.3f}\n", samples.size(), regret);
    network = learner.network();
  }
  return std::move(network).value_or(solver::Network({}));
}

}  // namespace

void run(std::span<const std::string_view> arguments) {
  if (arguments.size() != 3) throw Error("usage: train_ordering FILE SEED SAMPLES");
  const std::filesystem::path path(arguments[0]);
  const std::uint64_t seed = parse_seed(arguments[1]);
  const std::int64_t samples = parse_integer(arguments[2], 100, 1'000'000'000);
  constexpr auto unit = CONNECTK_HAS_AVX2 ? VectorUnit::avx2 : VectorUnit::none;
  if (best_vector_unit() != unit) {
    throw Error("training needs a processor with AVX2", Error::Kind::failure);
  }
  // A bad path is refused before the long work, and old weights are kept until after it.
  File file(path, File::Mode::append);
  const std::string bytes =
      train<solver::SearchTraits<Trained, fact_words, unit>>(seed, samples).bytes();
  file.truncate(0);
  file.write(bytes);
}

}  // namespace connectk::tools
