// connectk._core. It is private: python/connectk gives it its signatures and its documentation.
#include "python/bindings/module.hpp"

#include "analysis/dataset_arrays.hpp"
#include "util/platform.hpp"

namespace connectk::python {
namespace {

std::string_view argument_for(const Remedy& remedy) {
  using enum Remedy::Setting;
  if (remedy.setting == shape) return " (see width=, height= and k=)";
  if (remedy.setting == first_column && remedy.value == "0") return " (Game takes zero_based=True)";
  if (remedy.setting == folder) return " (see out=)";
  if (remedy.setting == keep_going)
    return "\n(keep_going=True plays without those that do not load)";
  if (remedy.setting == book) return " (see book=)";
  return remedy.setting == threads ? " (try threads=1)" : "";
}

void translate(const std::exception_ptr& thrown, void* type) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    std::string message = error.what();
    for (const Remedy& remedy : error.remedies()) message += argument_for(remedy);
    PyErr_Format(static_cast<PyObject*>(type), "%s", message.c_str());
  }
}

}  // namespace
}  // namespace connectk::python

NB_MODULE(_core, module) {
  using namespace connectk::python;
  connectk::give_threads_room();
  PyObject* const error =
      PyErr_NewExceptionWithDoc("connectk.Error", "Bad input, or work that could not be finished.",
                                PyExc_ValueError, nullptr);
  module.attr("Error") = nb::handle(error);
  module.attr("NO_SCORE") = connectk::analysis::no_score;
  module.attr("VERSION") = CONNECTK_VERSION;
  nb::register_exception_translator(translate, error);
  bind_game(module);
  bind_solver(module);
  bind_env(module);
  bind_grading(module);
  bind_tournament(module);
  bind_counting(module);
}
