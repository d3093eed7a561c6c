// What long solves have proven, kept in a folder so that they can go on after any interruption.
// The file is text: a header with the version and the shape, and then a record a line,
//
//   POSITION LOWER UPPER NODES CHECKSUM
//
// The position is a FEN's board, in which `n` is a frozen column's neutral cell. The bounds are for
// the side to move, and are facts about the shape whatever search found them. NODES is what they
// cost, or 0 if a user asked for them. A torn or damaged line is dropped, and only costs that work.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include <connectk/solver.hpp>

#include "util/platform.hpp"

namespace connectk::solver {

// Several threads may use one at once.
class Journal {
 public:
  struct Record {
    Bounds bounds;
    std::uint64_t nodes = 0;
  };
  using Records = std::map<std::string, Record>;

  // Beyond this many records that nobody asked for, the cheaper half is dropped: about 5 MB.
  static constexpr std::size_t usual_capacity = 1 << 16;

  // Starts the journal if it is missing. Throws an Error if it is for another shape, or if another
  // process has it open. Within a process, all who open a folder share one Journal.
  static std::shared_ptr<Journal> open(const std::filesystem::path& folder, Shape shape);
  Journal(const std::filesystem::path& folder, Shape shape, std::size_t capacity = usual_capacity);

  // The shape of the journal in a folder, if it has one.
  static std::optional<Shape> shape_in(const std::filesystem::path& folder);

  // A position or its mirror image, whichever the records are filed under.
  static std::string key_of(Shape shape, const std::function<char(Cell)>& letter_at);
  static std::string key_of(const Game& game);

  // The lines that were dropped on opening or merging.
  int damaged() const { return damaged_; }

  Records records() const;
  Bounds bounds(const Game& game) const;

  // A search reports only proofs that took this many nodes.
  std::uint64_t least_nodes() const { return least_nodes_.load(std::memory_order_relaxed); }

  // It is called from helper threads, so it leaves a failure to write for check() to throw.
  void add(const std::string& key, Record record) noexcept;
  void add(const Game& game, Bounds bounds);
  void check() const;

  // Takes in the journal of another folder, which may still be in use.
  void merge(const std::filesystem::path& folder);

 private:
  using Clock = std::chrono::steady_clock;

  void load(const std::filesystem::path& path);
  bool remember(const std::string& key, Record record);
  std::string line_of(const std::string& key, Record record) const;
  void rewrite();

  Shape shape_;
  std::size_t capacity_;
  std::filesystem::path path_;
  File lock_;
  std::unique_ptr<File> file_;
  Clock::time_point synced_ = Clock::now();
  Records records_;
  std::size_t unasked_ = 0;
  int damaged_ = 0;
  std::atomic<std::uint64_t> least_nodes_ = 1 << 13;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
  mutable std::mutex mutex_;
};

}  // namespace connectk::solver
